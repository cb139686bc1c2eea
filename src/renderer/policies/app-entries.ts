import type { App } from '../../shared/device';
import { fold } from '../../shared/fold';
import { appPatternSchema } from '../../shared/profile';
import type { AppMatch } from '../../shared/requests/policies';

/** Whether a list restricts the apps in it. Only then does a name count, since any app can call itself anything. */
export type ListEffect = 'restricts' | 'allows';

export interface AppWarning {
  entry: string;
  message: string;
  /** The ids that could take the entry's place. */
  choices: string[];
}

/** The schema also takes one plain word as an id, but a person who types one means a name. */
export function looksLikeId(entry: string): boolean {
  return /[.*]/.test(entry) && appPatternSchema.safeParse(entry).success;
}

/** Commas separate entries, and so do spaces between ids. The name of a known app stays whole. */
export function splitEntries(typed: string, apps: App[]): string[] {
  if (apps.some(({ name }) => fold(name) === fold(typed))) return [typed.trim()];
  return typed.split(/[,;，；、،]/).flatMap((part) => {
    const words = part.trim().split(/\s+/);
    return words.every(looksLikeId) ? words : words.join(' ');
  });
}

/** `phones` names those whose apps are known, and is absent if there are none. */
export function warningFor(match: AppMatch, effect: ListEffect, phones: string | undefined): AppWarning | undefined {
  const { entry, byId, byName: choices } = match;
  const warn = (text: string): AppWarning => ({ entry, message: `"${entry}" ${text}`, choices });
  if (byId.length > 0) return undefined;
  if (choices.length > 1) {
    const outcome = effect === 'restricts' ? 'It covers them all, unless you choose one.' : 'Choose one.';
    return warn(`is the name of ${choices.length} apps. ${outcome}`);
  }
  if (choices.length === 1 && effect === 'restricts') return undefined;
  if (choices.length === 0 && phones) return warn(`matches no app listed by ${phones}.`);
  if (choices.length === 0 && (effect === 'restricts' || looksLikeId(entry))) return undefined;
  return warn('is a name, and only an id works here: any app can call itself anything.');
}

export function replaceEntry(entries: string[], entry: string, replacements: string[]): string[] {
  return [...new Set(entries.flatMap((other) => (other === entry ? replacements : other)))];
}
