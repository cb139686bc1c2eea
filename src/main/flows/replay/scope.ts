import { PlainError, Refusal } from '../../../shared/errors';
import { SECRET_PREFIX, secretVariable } from '../../../shared/flow';
import type { Env } from '../format/flow';
import { fill, isVariable, placeholdersIn, soleVariable, variablesIn } from '../format/template';
import type { Scripts } from '../script/scripts';
import { lackOf, misuseOf, secretFor } from '../variables';

const LONGEST_TEXT = 100_000;

/** `lacks` names a variable with no value that went into the text, as Maestro's "undefined". */
type Value = { text: string; lacks?: string } | { secret: string };

/** What all the scopes of one run share. */
export interface Shared {
  scripts: Scripts;
  platform: string;
  secretNames: string[];
  /** For `pasteText` and `maestro.copiedText`. Only text that an agent may see belongs here. */
  copiedText?: string;
  log(line: string): void;
}

/** The variables at one place in a run. */
export class Scope {
  readonly shared: Shared;
  readonly #values: Map<string, Value>;

  constructor(shared: Shared, values: Iterable<[string, Value]>) {
    this.shared = shared;
    this.#values = new Map(values);
  }

  /** As in Maestro, each entry is worked out in the scope outside. A plain name that is not there may be an earlier entry. */
  async with(env: Env): Promise<Scope> {
    if (env.size === 0) return this;
    const added = new Map<string, Value>();
    for (const [name, template] of env) {
      const plain = new Scope(this.shared, [...added, ...this.#values]);
      const secret = plain.secretIn(template);
      const text = secret ? '' : await plain.#fill(template, this);
      added.set(name, secret ? { secret } : { text, lacks: plain.#lackIn([template]) });
    }
    return new Scope(this.shared, [...this.#values, ...added]);
  }

  /** The name in the vault, if the template is a secret and nothing else. */
  secretIn(template: string): string | undefined {
    const name = soleVariable(template);
    const value = name === undefined ? undefined : this.#valueOf(name);
    return value && 'secret' in value ? value.secret : undefined;
  }

  /** Throws if a plain name in these has no value. */
  require(templates: string[]): void {
    const name = this.#lackIn(templates);
    if (name) throw new PlainError(`${lackOf(name).replace(/^the/, 'The')}.`);
  }

  fill(template: string): Promise<string> {
    return this.#fill(template, this);
  }

  /** Fills in every text and key of a command as it is written, but its label. */
  async fillAll(value: unknown): Promise<unknown> {
    if (typeof value === 'string') return this.fill(value);
    if (typeof value !== 'object' || value === null) return value;
    const entries: [string, unknown][] = [];
    for (const [key, inner] of Object.entries(value))
      entries.push([await this.fill(key), key === 'label' ? inner : await this.fillAll(inner)]);
    return Array.isArray(value) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
  }

  /** `file` is the script's, if it is not a placeholder. */
  async evaluate(source: string, file?: string): Promise<string> {
    const { scripts, platform, secretNames, copiedText, log } = this.shared;
    const entries = [...this.#values];
    const outcome = await scripts.evaluate({
      source,
      isFile: file !== undefined,
      values: entries.flatMap(([name, value]): [string, string][] => ('text' in value ? [[name, value.text]] : [])),
      secrets: [
        ...entries.flatMap(([name, value]) => ('secret' in value ? name : [])),
        ...secretNames.flatMap((name) => [name, secretVariable(name)]),
      ],
      platform,
      copiedText,
    });
    outcome.logs.forEach(log);
    if ('value' in outcome) return outcome.value;
    const where = file ? `The script ${file}` : 'The JavaScript';
    // A script's own words may quote the phone.
    throw new Refusal(
      'failed',
      `${where} failed${file && outcome.line ? ` on line ${outcome.line}` : ''}.`,
      outcome.error,
    );
  }

  #valueOf(name: string): Value {
    const own = name.startsWith(SECRET_PREFIX) ? undefined : this.#values.get(name);
    const secret = own ? undefined : secretFor(name, this.shared.secretNames);
    return own ?? (secret ? { secret } : { text: 'undefined', lacks: name });
  }

  #lackIn(templates: string[]): string | undefined {
    const values = templates.flatMap(variablesIn).map((name) => this.#valueOf(name));
    return values.flatMap((value) => ('lacks' in value && value.lacks) || [])[0];
  }

  /** A plain name needs no JavaScript, so most flows never start it. */
  async #fill(template: string, forScripts: Scope): Promise<string> {
    const texts: string[] = [];
    for (const inside of placeholdersIn(template))
      texts.push(isVariable(inside) ? this.#textOf(inside) : inside && (await forScripts.evaluate(inside)));
    if (texts.reduce((length, text) => length + text.length, 0) > LONGEST_TEXT)
      throw new PlainError(`A value has grown to over ${LONGEST_TEXT} characters.`);
    return fill(template, () => texts.shift() ?? '');
  }

  #textOf(name: string): string {
    const value = this.#valueOf(name);
    if ('text' in value) return value.text;
    throw new PlainError(`${misuseOf(name)}.`);
  }
}
