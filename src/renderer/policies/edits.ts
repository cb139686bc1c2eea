import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { DEFAULT_PROFILE, type ImportedProfile } from '../../shared/profile';
import { type Draft, withAllParts } from './draft';

/** Work that has not been saved. */
export interface Edit {
  draft: Draft;
  /** The file's revision when editing began. Absent for a profile that has no file yet. */
  revision?: string;
  imported?: Omit<ImportedProfile, 'profile'>;
}

interface Edits {
  /** A profile's id, or the key of a new one. */
  chosen: string;
  edits: Record<string, Edit>;
}

function migrate(stored: unknown): Edits {
  const { chosen, edits } = stored as Edits;
  const whole = Object.entries(edits).map(([key, edit]) => [key, { ...edit, draft: withAllParts(edit.draft) }]);
  return { chosen, edits: Object.fromEntries(whole) };
}

/** Kept across views and restarts. Only Save, Discard and Delete end an edit. */
export const useEdits = create<Edits>()(
  persist((): Edits => ({ chosen: DEFAULT_PROFILE, edits: {} }), { name: 'profile-edits', version: 3, migrate }),
);

export function choose(chosen: string): void {
  useEdits.setState({ chosen });
}

export function keepEdit(key: string, edit: Edit): void {
  useEdits.setState(({ edits }) => ({ edits: { ...edits, [key]: edit } }));
}

export function dropEdit(key: string): void {
  useEdits.setState(({ edits: { [key]: _, ...edits } }) => ({ edits }));
}

export function beginProfile(edit: Edit): void {
  const key = crypto.randomUUID();
  keepEdit(key, edit);
  choose(key);
}
