import { PlainError } from '../../shared/errors';

const LINE_BREAKS = String.raw`\n\r\x85\u2028\u2029`;
const SPACES = String.raw`\t-\r `;
const PUNCTUATION = String.raw`\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e`;
const [START, END] = ['(?<![^])', '(?![^])'];

/** By the letter after the backslash. Its capital stands for everything else. */
const SETS: Record<string, string> = {
  d: '0-9',
  w: 'a-zA-Z0-9_',
  s: SPACES,
  h: String.raw`\t\p{Zs}\u180e`,
  v: String.raw`\v\f${LINE_BREAKS}`,
};
const POSIX: Record<string, string> = {
  Lower: 'a-z',
  Upper: 'A-Z',
  Alpha: 'a-zA-Z',
  Digit: '0-9',
  Alnum: 'a-zA-Z0-9',
  XDigit: '0-9a-fA-F',
  Punct: PUNCTUATION,
  Graph: String.raw`\x21-\x7e`,
  Print: String.raw`\x20-\x7e`,
  Blank: String.raw` \t`,
  Space: SPACES,
  Cntrl: String.raw`\x00-\x1f\x7f`,
  ASCII: String.raw`\x00-\x7f`,
};
const CONTROLS: Record<string, string> = { t: '\t', n: '\n', r: '\r', f: '\f', a: '\x07', e: '\x1b' };
const OUTSIDE_CLASSES: Record<string, string> = {
  A: START,
  G: START,
  z: END,
  Z: String.raw`(?=(?:\r\n|[${LINE_BREAKS}])?${END})`,
  b: String.raw`\b`,
  B: String.raw`\B`,
  R: String.raw`(?:\r\n|[\v\f${LINE_BREAKS}])`,
};

const hex = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;

/** A Java pattern as one that matches only a whole text, with the flags i, s and m. Absent if Java would refuse it. */
export function translate(pattern: string): RegExp | undefined {
  try {
    return new RegExp(`^(?:${new Translator(pattern).whole()})$`, 'v');
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function unsupported(what: string): never {
  throw new PlainError(`${what} in a pattern is not supported.`);
}

function malformed(): never {
  throw new SyntaxError('Java would refuse this pattern.');
}

function isValid(source: string): boolean {
  try {
    return Boolean(new RegExp(source, 'v'));
  } catch {
    return false;
  }
}

function property(name: string): string {
  if (Object.hasOwn(POSIX, name)) return POSIX[name] ?? '';
  const bare = name.replace(/^(?:Is|(?:gc|general_category|sc|script)=)/, '');
  const titled = bare.toLowerCase().replace(/(?<=^|_)./g, (first) => first.toUpperCase());
  const forms = [bare, titled, `Script=${titled}`].map((form) => `\\p{${form}}`);
  return forms.find(isValid) ?? unsupported(`\\p{${name}}`);
}

class Translator {
  #rest: string;
  #flags = new Set('ism');
  /** The name in the result of each group that captures, by its number and by its own name. */
  readonly #groups = new Map<string, string>();
  #captures = 0;
  #atomics = 0;

  constructor(pattern: string) {
    this.#rest = pattern.replace(/\\Q(.*?)(?:\\E|$)|\\./gs, (whole, quoted?: string) =>
      quoted === undefined ? whole : [...quoted].map((each) => hex(each).replace('u', 'x')).join(''),
    );
  }

  whole(): string {
    const source = this.#alternatives();
    return this.#rest === '' ? source : malformed();
  }

  #take(start: RegExp): RegExpExecArray | undefined {
    const match = start.exec(this.#rest) ?? undefined;
    if (match) this.#rest = this.#rest.slice(match[0].length);
    return match;
  }

  #skipComments(): void {
    if (this.#flags.has('x')) this.#take(/^(?:\s|#.*)*/);
  }

  #alternatives(): string {
    let source = '';
    for (this.#skipComments(); this.#rest !== '' && !this.#rest.startsWith(')'); this.#skipComments())
      source += this.#take(/^\|/) ? '|' : this.#repeated(this.#atom());
    return source;
  }

  #repeated(atom: string): string {
    this.#skipComments();
    const [, count, mode] = (atom !== '' && this.#take(/^([*+?]|\{\d+(?:,\d*)?\})([?+]?)/)) || [];
    if (!count) return atom;
    return mode === '+' ? this.#atomic(`(?:${atom})${count}`) : `(?:${atom})${count}${mode}`;
  }

  /** A look-ahead never gives back what it has matched. */
  #atomic(source: string): string {
    const name = `a${++this.#atomics}`;
    return `(?:(?=(?<${name}>${source}))\\k<${name}>)`;
  }

  #cased(source: string): string {
    return this.#flags.has('i') ? `(?i:${source})` : source;
  }

  #atom(): string {
    const byLine = this.#flags.has('m');
    if (this.#take(/^\(/)) return this.#group();
    if (this.#take(/^\[/)) return this.#cased(this.#class());
    if (this.#take(/^\./)) return this.#flags.has('s') ? '[^]' : `[^${LINE_BREAKS}]`;
    if (this.#take(/^\^/)) return byLine ? `(?<![^${LINE_BREAKS}])` : START;
    if (this.#take(/^\$/)) return byLine ? `(?![^${LINE_BREAKS}])` : (OUTSIDE_CLASSES.Z ?? '');
    if (/^[*+?{]/.test(this.#rest)) malformed();
    const anchor = this.#take(/^\\([AGzZbBR])/)?.[1];
    if (anchor) return OUTSIDE_CLASSES[anchor] ?? '';
    return this.#cased(this.#reference() ?? this.#set() ?? hex(this.#character()));
  }

  /** A number has a second digit only if there are that many groups. */
  #reference(): string | undefined {
    const twoDigits = /^\\(\d\d)/.exec(this.#rest)?.[1] ?? '';
    const [, name, number] = this.#take(this.#groups.has(twoDigits) ? /^\\()(\d\d)/ : /^\\(?:k<(\w+)>|([1-9]))/) ?? [];
    const wanted = name || number;
    if (!wanted) return undefined;
    const group = this.#groups.get(wanted);
    if (group) return `\\k<${group}>`;
    return name ? malformed() : '[]';
  }

  #group(): string {
    const outer = new Set(this.#flags);
    const [, on = '', off = '', end] = this.#take(/^\?([idmsuxU]*)(?:-([idmsuxU]*))?([:)])/) ?? [];
    if (/[dU]/.test(on)) unsupported(`(?${on})`);
    for (const flag of on) this.#flags.add(flag);
    for (const flag of off) this.#flags.delete(flag);
    if (end === ')') return '';
    const kind = end ? '?:' : (this.#take(/^\?(?:<?[=!]|>)/)?.[0] ?? this.#capture());
    const inside = this.#alternatives();
    if (!this.#take(/^\)/)) malformed();
    this.#flags = outer;
    return kind === '?>' ? this.#atomic(inside) : `(${kind}${inside})`;
  }

  #capture(): string {
    const name = `g${++this.#captures}`;
    const own = this.#take(/^\?<([a-zA-Z][a-zA-Z\d]*)>/)?.[1];
    for (const key of [String(this.#captures), own ?? name]) this.#groups.set(key, name);
    return `?<${name}>`;
  }

  #class(): string {
    const negation = this.#take(/^\^/) ? '^' : '';
    const operands: string[] = [];
    let members = this.#take(/^\]/) ? hex(']') : '';
    for (this.#skipComments(); !this.#take(/^\]/); this.#skipComments()) {
      if (this.#take(/^&&/)) {
        operands.push(members);
        members = '';
      } else members += this.#take(/^\[/) ? this.#class() : (this.#set() ?? this.#range());
    }
    const sets = [...operands, members].filter(Boolean).map((operand) => `[${operand}]`);
    return `[${negation}${sets.join('&&')}]`;
  }

  #range(): string {
    const first = hex(this.#character());
    return this.#take(/^-(?![[\]])/) ? `${first}-${hex(this.#character())}` : first;
  }

  #set(): string | undefined {
    const [, letter, long, short] = this.#take(/^\\(?=([dwshvp]))(?:p(?:\{([^}]*)\}|(.))|[^p])/i) ?? [];
    if (!letter) return undefined;
    const members = SETS[letter.toLowerCase()] ?? property(long ?? short ?? '');
    return `[${letter === letter.toLowerCase() ? '' : '^'}${members}]`;
  }

  #character(): string {
    const units = this.#take(/^\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}|^\\u[\da-fA-F]{4}/)?.[0];
    if (units) return JSON.parse(`"${units}"`);
    const code = this.#take(/^\\x(?:([\da-fA-F]{2})|\{((?:10|[\da-fA-F])?[\da-fA-F]{1,4})\})/);
    if (code) return String.fromCodePoint(Number.parseInt(code[1] ?? code[2] ?? '', 16));
    const octal = this.#take(/^\\0([0-3]?[0-7]{1,2})/)?.[1];
    if (octal) return String.fromCharCode(Number.parseInt(octal, 8));
    const control = this.#take(/^\\c(.)/)?.[1];
    if (control) return String.fromCharCode(control.charCodeAt(0) ^ 64);
    const [, escaped, character = malformed()] = this.#take(/^(?:(\\)|(?!\\))(.)/su) ?? [];
    if (!escaped || !/[a-zA-Z\d]/.test(character)) return character;
    return CONTROLS[character] ?? (/[XN]/.test(character) ? unsupported(`\\${character}`) : malformed());
  }
}
