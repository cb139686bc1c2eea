import { Refusal } from '../../shared/errors';
import type { SecretTerms } from '../policy/action';
import { takesSecret } from '../policy/risk/control';
import { matchesAny } from '../policy/text';
import { HIDDEN, maskSecrets } from '../screen/mask';
import type { Element, Screen } from '../screen/model';

/** Anything shorter turns up in ordinary text, where hiding it would give it away. */
export const SHORTEST_SECRET = 4;

export interface Secret extends SecretTerms {
  value: string;
}

/** Where a session finds the secrets that it may type and must hide. */
export interface SecretSource {
  secrets(): Secret[];
}

/** The values that one session keeps out of replies and the record: stored secrets, and what password fields hold. */
export class PrivacyFilter {
  readonly #source: SecretSource;
  /** Apps that were given or have shown such a value in this session. */
  readonly #appsTold = new Set<string | undefined>();
  /** Only grows: a secret that is removed from the vault may still be on the screen. */
  readonly #values = new Set<string>();
  readonly #fields = new Set<string>();

  constructor(source: SecretSource) {
    this.#source = source;
  }

  /** Whether the phone has been given such a value, which a video could not hide. */
  get isOnPhone(): boolean {
    return this.#appsTold.size > 0;
  }

  couldShowIn(app: string | undefined): boolean {
    return this.#appsTold.has(app) || this.terms().some(({ apps }) => app === undefined || matchesAny(apps, app));
  }

  terms(): SecretTerms[] {
    return this.#source.secrets().map(({ value: _, ...terms }) => terms);
  }

  secret(name: string): Secret {
    const secrets = this.#source.secrets();
    const secret = secrets.find((candidate) => candidate.name === name);
    if (secret) return secret;
    const names = secrets.map((each) => each.name).join(', ');
    throw new Refusal(
      'failed',
      names ? `There is no secret of that name. There are: ${names}.` : 'No secret is stored. Call ask_human.',
    );
  }

  /** Notes that a value is about to be typed into a field. */
  entrust(value: string, app: string | undefined, field: Element | undefined): void {
    this.#hide(value);
    this.#appsTold.add(app);
    if (field) this.#remember(field);
  }

  /** It also notes the password fields that the person or autofill filled, or Show password would reveal them. */
  mask(screen: Screen): Screen {
    const filled = screen.elements.filter(({ password, value }) => password && value);
    for (const field of filled) this.#remember(field);
    const masked = maskSecrets(screen, this.#longestFirst(), (element) => this.#holdsSecret(element));
    if (filled.length > 0 || masked !== screen) this.#appsTold.add(screen.state.app);
    return masked;
  }

  #remember(field: Element): void {
    for (const name of namesOf(field)) this.#fields.add(name);
  }

  /** Such a field stays masked even once edited, or one Delete would reveal the rest. */
  #holdsSecret(element: Element): boolean {
    if (element.role !== 'field' || element.password || !element.value) return false;
    return takesSecret(element) || namesOf(element).some((name) => this.#fields.has(name));
  }

  #hide(value: string): void {
    if (value.length >= SHORTEST_SECRET) this.#values.add(value);
  }

  /** One value may contain another. */
  #longestFirst(): string[] {
    for (const { value } of this.#source.secrets()) this.#hide(value);
    return [...this.#values].sort((a, b) => b.length - a.length);
  }

  /** Also finds a value as logs and URLs tend to write it. */
  scrub(text: string): string {
    const spellings = this.#longestFirst().flatMap((value) => [
      value,
      JSON.stringify(value).slice(1, -1),
      encodeURIComponent(value.toWellFormed()),
      Buffer.from(value).toString('base64').replace(/=+$/, ''),
    ]);
    return spellings.reduce((rest, spelling) => rest.replaceAll(spelling, HIDDEN), text);
  }
}

/** A field is known again by either. */
function namesOf({ app, id, identity, label }: Element): string[] {
  return [identity, JSON.stringify([app, id, label])];
}
