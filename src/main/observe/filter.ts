import { Refusal } from '../../shared/errors';
import type { SecretTerms } from '../policy/action';
import { findPrivate, type Span } from '../policy/privacy/find';
import { redact } from '../policy/privacy/redact';
import { takesSecret } from '../policy/risk/control';
import { matchesAny } from '../policy/text';
import {
  asHandle,
  codeMarker,
  HIDDEN,
  handlesIn,
  type Masked,
  maskScreen,
  type ShownText,
  textsOn,
} from '../screen/mask';
import type { Element, Screen } from '../screen/model';
import { shorten } from '../screen/wording';
import { KnownValues, type Reader, type Secret, type SecretSource, SHORTEST_SECRET } from './known-values';

type Place = NonNullable<SecretTerms['from']>;
type Finding = Span & { marker: string };

/** What to put in place of each text of a screen, for each reader. Absent where nothing changes. */
type Replacements = Record<keyof Filtered, string[] | undefined>;

/** One screen as the agent may see it, and as it may be stored. */
export interface Filtered {
  seen: Masked;
  stored: Masked;
}

/**
 * Decides what of one session may reach the agent and what may be stored. Every screen, log, argument, reason and note
 * passes it. Secrets reach neither. Codes, passwords, card numbers and the like are never stored, and reach the agent
 * only if its profile allows `private`.
 */
export class PrivacyFilter {
  readonly #known: KnownValues;
  readonly #appName: (app: string) => string;
  /** Apps that were given a secret, or have shown something private, in this session. */
  readonly #privateApps = new Set<string | undefined>();
  /** Apps that have shown something private only in text that was read from the picture. */
  readonly #drawingApps = new Set<string | undefined>();
  readonly #secretFields = new Set<string>();
  #last: { elements: Element[]; key: string; replacements: Replacements } | undefined;

  constructor(source: SecretSource, appName: (app: string) => string) {
    this.#known = new KnownValues(source);
    this.#appName = appName;
  }

  /** Whether the phone has been given a secret or has shown one, which a video could not hide. */
  get hasSecretOnPhone(): boolean {
    return this.#secretFields.size > 0;
  }

  /** For a picture that comes with no tree. Reading it finds again what reading found, but could misspell a secret. */
  couldShowIn(app: string | undefined, isRead = false): boolean {
    if (!isRead && this.#drawingApps.has(app)) return true;
    return this.#privateApps.has(app) || this.terms().some(({ apps }) => app === undefined || matchesAny(apps, app));
  }

  /** Those of the stored secrets. */
  terms(): SecretTerms[] {
    return this.#known.typeable().flatMap(({ value: _, ...terms }) => (terms.from ? [] : terms));
  }

  /** A stored secret by its name, or a one-time code by its handle. */
  secret(name: string): Secret {
    const secret = this.#known.typeable().find((candidate) => candidate.name === name);
    if (secret) return secret;
    const names = this.terms().map((each) => each.name);
    const stored = names.length > 0 ? `There are: ${names.join(', ')}.` : 'No secret is stored. Call ask_human.';
    const message = asHandle(name)
      ? 'No code has that handle. Read it again.'
      : `There is no secret of that name. ${stored}`;
    throw new Refusal('failed', message);
  }

  /** The one-time codes whose handles stand in these texts. Only for noticing when one turns up in another app. */
  codesBehind(texts: string[]): string[] {
    const shown = ({ name, from }: Secret): boolean => !!from && texts.some((text) => text.includes(codeMarker(name)));
    return this.#known.typeable().flatMap((secret) => (shown(secret) ? secret.value : []));
  }

  /** Notes that a secret or a password is about to be typed into a field. */
  entrust(value: string, app: string | undefined, field: Element | undefined): void {
    const isKnown = this.#known.typeable().some((secret) => secret.value === value);
    // Hiding a test password such as "test" from the agent that typed it would blank "Latest news".
    if (!isKnown && !/^\p{Ll}{1,10}$/u.test(value)) this.#known.addSecret(value);
    this.#privateApps.add(app);
    if (field) this.#remember(field);
  }

  /** Notes text that the agent means for a private field, so that it is not stored if the agent repeats it. */
  neverStore(typed: string, field: Element | undefined): void {
    this.#known.addTyped(typed);
    // A shorter text cannot be searched for, so its field is masked.
    if (field && typed.length < SHORTEST_SECRET) this.#remember(field);
  }

  /** The last step for a reply, whose screen text is masked already. Hiding codes here would confirm an agent's guesses. */
  hideSecrets(text: string): string {
    this.#known.refresh();
    return this.#known.hideSecrets(text);
  }

  /** For the record, and for logs, which go to both. */
  forRecord(text: string): string {
    return redact(this.#known.hideFound(this.hideSecrets(text), 'record'));
  }

  /** What the clipboard holds, as the agent may see it. */
  clipboard(text: string, allowsPrivate: boolean): string {
    const lines = this.hideSecrets(text).split('\n');
    const found = this.#find(lines, () => ({ app: 'the clipboard', page: '' }));
    const masked = lines.map((line, at) => this.#known.hideFound(withMarkers(line, found.get(at) ?? []), 'agent'));
    return (allowsPrivate ? lines : masked).join('\n');
  }

  screen(screen: Screen, allowsPrivate: boolean): Filtered {
    this.#known.refresh();
    const reader = allowsPrivate ? 'trusted' : 'agent';
    const keyNow = (): string => `${reader} ${this.#known.version} ${this.#secretFields.size}`;
    // An action mostly starts from the screen that the last one ended on.
    if (this.#last?.elements !== screen.elements || this.#last.key !== keyNow()) {
      const replacements = this.#replacementsOn(screen, reader);
      this.#last = { elements: screen.elements, key: keyNow(), replacements };
    }
    const { seen, stored } = this.#last.replacements;
    return { seen: this.#mask(screen, seen, reader), stored: this.#mask(screen, stored, 'record') };
  }

  #replacementsOn(screen: Screen, reader: Reader): Replacements {
    const texts = textsOn(screen);
    // What the person or autofill put in a password field stays hidden after Show password.
    const passwords = screen.elements.filter(({ password, value }) => password && value);
    for (const field of passwords) this.#remember(field);
    // A password field holds bullets, which say nothing.
    const plain = texts.map(({ text, element, isValue }) => (isValue && element.password ? '' : text));
    const found = this.#find(plain, () => this.#placeOf(screen));
    const stored = this.#replace(texts, found, 'record');
    const changed = stored ? texts.filter(({ text }, at) => text !== stored[at]) : [];
    const isOnlyDrawn = changed.length > 0 && changed.every(({ element }) => element.pictured);
    if (isOnlyDrawn)
      for (const app of [screen.state.app, ...changed.map(({ element }) => element.app)]) this.#drawingApps.add(app);
    if ((stored && !isOnlyDrawn) || passwords.length > 0) this.#privateApps.add(screen.state.app);
    return { stored, seen: stored && this.#replace(texts, found, reader) };
  }

  /** What is private by its shape or its caption, for each text. */
  #find(plain: string[], from: () => Place): Map<number, Finding[]> {
    const findings = findPrivate(plain);
    const valueAt = (at: number): string =>
      plain[findings[at]?.text ?? 0]?.slice(findings[at]?.start, findings[at]?.end) ?? '';
    const found = new Map<number, Finding[]>();
    let marker = '';
    for (const [at, { text, start, end, kind, continues }] of findings.entries()) {
      if (!continues) {
        let value = valueAt(at);
        for (let next = at + 1; findings[next]?.continues; next++) value += valueAt(next);
        marker = this.#known.addFound(value, kind, from());
      }
      found.set(text, [...(found.get(text) ?? []), { start, end, marker }]);
    }
    return found;
  }

  /** A title with a number in it may hold the code itself. */
  #placeOf({ state: { app }, title, site }: Screen): Place {
    const page = site ?? (/\p{N}/u.test(title) ? '' : shorten(this.forRecord(title), 60));
    return { app: app ? this.#appName(app) : 'an unknown app', page };
  }

  #replace(texts: ShownText[], found: Map<number, Finding[]>, reader: Reader): string[] | undefined {
    // A field's own label stands between two boxes, and the keys of a keypad could spell anything.
    const spelling = texts.filter(({ element, isValue }) => isValue || element.role !== 'field');
    const markers = this.#known.piecesIn(
      spelling.map(({ text, element }) => (isKey(element) ? '\0' : text)),
      reader,
    );
    const pieces = new Map(spelling.map((shown, at) => [shown, markers[at]]));
    const replacements = texts.map((shown, at) => {
      const { text, element, isValue } = shown;
      if (isValue && element.password) return text;
      if (pieces.get(shown) || this.#known.holdsSecret(text)) return pieces.get(shown) ?? HIDDEN;
      const spans = reader === 'trusted' ? [] : (found.get(at) ?? []);
      const masked = this.#known.hideFound(withMarkers(text, spans), reader);
      return isValue && this.#isSecretField(element) && masked !== handlesIn(masked)[0] ? HIDDEN : masked;
    });
    const differs = texts.some(
      ({ text, element }, at) => text !== replacements[at] || this.#known.holdsSecret(element.id),
    );
    return differs ? replacements : undefined;
  }

  #mask(screen: Screen, replacements: string[] | undefined, reader: Reader): Masked {
    // All of a text goes with a secret, since the app may have cut or split the secret where it would not be known.
    const hide = (text: string): string =>
      this.#known.holdsSecret(text) ? HIDDEN : this.#known.hideFound(text, reader);
    return replacements ? maskScreen(screen, replacements, hide) : { screen, changed: [], hide };
  }

  #remember(field: Element): void {
    for (const name of namesOf(field)) this.#secretFields.add(name);
  }

  /** Such a field stays masked even once edited, or one Delete would reveal the rest. */
  #isSecretField(field: Element): boolean {
    return (
      takesSecret(field) || (this.#secretFields.size > 0 && namesOf(field).some((name) => this.#secretFields.has(name)))
    );
  }
}

function withMarkers(text: string, findings: Finding[]): string {
  return findings.reduceRight((rest, { start, end, marker }) => rest.slice(0, start) + marker + rest.slice(end), text);
}

function isKey({ control, role, labels }: Element): boolean {
  return control && role !== 'field' && labels.length === 1;
}

/** A field is recognized by its identity, or by its id and label, which last when it stops being a password field. */
function namesOf({ app, id, identity, label }: Element): string[] {
  return id || label ? [identity, JSON.stringify([app, id, label])] : [identity];
}
