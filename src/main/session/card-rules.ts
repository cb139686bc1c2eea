import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { PlainError } from '../../shared/errors';
import { profileSchema, type Rule } from '../../shared/profile';
import { describeRule } from '../../shared/rule-words';
import type { Answer, Card, SavedRule } from '../../shared/session';
import type { Journal } from '../gate/journal';
import { type LoadedProfile, loaded, type ProfileStore } from '../policy/profiles/profile-store';
import { withoutRule, withRule } from '../policy/profiles/rule-text';

interface Parts {
  store: ProfileStore;
  journal: Journal;
  profile(): LoadedProfile;
  /** Puts a profile in force, and leaves cards and grants as they are. */
  adopt(profile: LoadedProfile): void;
}

function placeOf(rule: Rule, rules: Rule[] = []): number {
  return rules.findLastIndex((other) => isDeepStrictEqual(other, rule));
}

/**
 * The rules that "Always allow" and "Never allow" save. The file and the running session each get that one rule, so
 * edits made to the file since the start are neither lost nor put in force.
 */
export class CardRules {
  readonly #parts: Parts;
  readonly #saved = new Map<string, { rule: Rule; summary: string; profile: string }>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Those that are still in force. */
  list(): SavedRule[] {
    const running = this.#parts.profile();
    return [...this.#saved]
      .filter(([, { rule, profile }]) => profile === running.id && placeOf(rule, running.profile.rules) >= 0)
      .map(([id, { summary }]) => ({ id, summary }));
  }

  /** Throws, with nothing changed, unless the card offers that rule and it is both saved and recorded. */
  save(card: Card, choice: Answer['choice']): void {
    const rule = card.rules?.[choice === 'approve' ? 'always' : 'never'];
    if (!rule) throw new PlainError('This request can be answered only for this once.');
    const running = this.#parts.profile();
    const { rules = [], appName = String } = running.profile;
    if (placeOf(rule, rules) >= 0) return;
    const summary = describeRule(rule, appName);
    const { id, name } = this.#parts.store.ownFor(running);
    const putBack = this.#parts.store.editText(id, (text, file) =>
      placeOf(rule, file.rules) < 0 ? withRule(text, rule) : text,
    );
    const text = `You added a rule to the profile ${name}: ${summary}`;
    const next = this.#record({ id, name, rules: [...rules, rule] }, text, putBack);
    for (const [key, old] of this.#saved) if (isDeepStrictEqual(old.rule, rule)) this.#saved.delete(key);
    this.#saved.set(randomUUID(), { rule, summary, profile: id });
    this.#parts.adopt(next);
  }

  undo(savedId: string): void {
    const saved = this.#saved.get(savedId);
    if (!saved || !this.list().some(({ id }) => id === savedId)) return;
    const { store } = this.#parts;
    const { id, name, profile } = this.#parts.profile();
    const putBack = store.list().some((entry) => entry.id === id)
      ? store.editText(id, (text, file) => withoutRule(text, placeOf(saved.rule, file.rules)))
      : undefined;
    const rules = profile.rules?.toSpliced(placeOf(saved.rule, profile.rules), 1) ?? [];
    const text = `You took a rule out of the profile ${name}: ${saved.summary}`;
    const next = this.#record({ id, name, rules }, text, putBack);
    this.#saved.delete(savedId);
    this.#parts.adopt(next);
  }

  #record(
    { id, ...change }: { id: string; name: string; rules: Rule[] },
    text: string,
    putBack?: () => void,
  ): LoadedProfile {
    const next = loaded(id, profileSchema.parse({ ...JSON.parse(this.#parts.profile().json), ...change }));
    const { name, hash, json } = next;
    if (this.#parts.journal.happening('profile', text, { profile: { name, hash, json } })) return next;
    putBack?.();
    throw new PlainError('The rules were not changed: the record cannot be written.');
  }
}
