export type Part =
  | { kind: 'text'; text: string; quoted: boolean }
  | { kind: 'variable'; name: string; quoted: boolean }
  | { kind: 'output'; script: Script; quoted: boolean };

export type Word = Part[];

export interface Redirect {
  descriptor: number;
  operator: '<' | '>' | '>>' | '>&';
  target: Word;
}

export interface Command {
  words: Word[];
  redirects: Redirect[];
  subshell?: Script;
}

export type Script = { after: ';' | '&&' | '||'; pipeline: Command[] }[];

export class ShellSyntaxError extends Error {}

const DEEPEST_NESTING = 32;

/** The part of POSIX sh that one-line commands use: no `if`, no loops, no functions. */
class Parser {
  #at = 0;
  readonly #source: string;
  #depth: number;

  constructor(source: string, depth = 0) {
    this.#source = source;
    this.#depth = depth;
  }

  script(nested = false): Script {
    if (++this.#depth > DEEPEST_NESTING) throw new ShellSyntaxError('nested too deeply');
    const script: Script = [];
    let after: Script[number]['after'] = ';';
    for (;;) {
      this.#take(/([ \t\n]|\\\n|#[^\n]*)*/y);
      const ended = nested ? this.#take(/\)/y) : this.#at >= this.#source.length;
      if (ended && after === ';') break;
      if (ended) throw this.#unexpected();
      script.push({ after, pipeline: this.#pipeline() });
      const separator = this.#take(/&&|\|\||[;&\n]/y);
      after = separator === '&&' || separator === '||' ? separator : ';';
    }
    this.#depth -= 1;
    return script;
  }

  #pipeline(): Command[] {
    const commands = [this.#command()];
    while (this.#take(/\|(?!\|)[ \t\n]*/y)) commands.push(this.#command());
    return commands;
  }

  #command(): Command {
    const command: Command = { words: [], redirects: [], subshell: this.#take(/\(/y) ? this.script(true) : undefined };
    for (;;) {
      this.#take(/([ \t]|\\\n)*(#[^\n]*)?/y);
      const redirect = this.#redirect();
      const word = redirect ? [] : this.#word();
      if (redirect) command.redirects.push(redirect);
      else if (word.length > 0) command.words.push(word);
      else break;
    }
    const empty = command.words.length + command.redirects.length === 0 && !command.subshell;
    if (empty || this.#source[this.#at] === '(' || (command.subshell && command.words.length > 0))
      throw this.#unexpected();
    return command;
  }

  #redirect(): Redirect | undefined {
    const found = this.#take(/\d?(>>|>&|>|<)[ \t]*/y)?.trim();
    if (!found) return undefined;
    const operator = found.replace(/^\d/, '') as Redirect['operator'];
    const target = this.#word();
    if (target.length === 0) throw this.#unexpected();
    return { descriptor: operator === found ? Number(operator !== '<') : Number(found[0]), operator, target };
  }

  #word(): Word {
    const word: Word = this.#take(/~(?=[/ \t\n;&|)]|$)/y) ? [{ kind: 'variable', name: 'HOME', quoted: true }] : [];
    for (let parts = this.#wordParts(); parts; parts = this.#wordParts()) word.push(...parts);
    return word;
  }

  #wordParts(): Part[] | undefined {
    if (this.#take(/\\\n/y)) return [];
    if (this.#take(/"/y)) return this.#doubleQuoted();
    const literal = this.#take(/'[^']*'/y)?.slice(1, -1) ?? this.#take(/\\./suy)?.slice(1);
    if (literal !== undefined) return [{ kind: 'text', text: literal, quoted: true }];
    if (this.#source[this.#at] === "'") throw new ShellSyntaxError('no closing quote');
    const expansion = this.#expansion(false);
    if (expansion) return [expansion];
    const text = this.#take(/[^ \t\n;&|()<>'"\\$`]+|[$\\]/y);
    return text === undefined ? undefined : [{ kind: 'text', text, quoted: false }];
  }

  #doubleQuoted(): Part[] {
    const parts: Part[] = [{ kind: 'text', text: '', quoted: true }];
    while (!this.#take(/"/y)) {
      if (this.#take(/\\\n/y)) continue;
      const expansion = this.#expansion(true);
      const text = expansion ? '' : (this.#take(/\\[$`"\\]/y)?.slice(1) ?? this.#take(/[^"\\$`]+|[$\\]/y));
      if (text === undefined) throw new ShellSyntaxError('no closing quote');
      parts.push(expansion ?? { kind: 'text', text, quoted: true });
    }
    return parts;
  }

  #expansion(quoted: boolean): Part | undefined {
    if (this.#take(/\$\(/y)) return { kind: 'output', script: this.script(true), quoted };
    const inner = this.#take(/`[^`]*`/y)?.slice(1, -1);
    if (inner !== undefined) return { kind: 'output', script: new Parser(inner, this.#depth).script(), quoted };
    if (this.#source[this.#at] === '`') throw new ShellSyntaxError('no closing quote');
    const name = this.#take(/\$([A-Za-z_]\w*|[\d?$#@*!]|\{(\w+|\?)\})/y)?.replace(/^\$\{?|\}$/g, '');
    if (name === undefined && this.#source.startsWith('${', this.#at)) throw new ShellSyntaxError('bad substitution');
    return name === undefined ? undefined : { kind: 'variable', name, quoted };
  }

  #take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#source)?.[0];
    this.#at += found?.length ?? 0;
    return found;
  }

  #unexpected(): ShellSyntaxError {
    return new ShellSyntaxError(`syntax error: unexpected '${this.#source[this.#at] ?? 'EOF'}'`);
  }
}

export function parse(source: string): Script {
  return new Parser(source).script();
}
