import { DEFAULT_PROFILE, type Profile } from '../../shared/profile';
import type { SaveConflict } from '../../shared/requests/policies';
import { chaperone } from '../bridge';
import { showView } from '../store';
import { toast } from '../ui/toasts';
import { type Draft, draftOf, freeName, profileOf } from './draft';
import { beginProfile, choose, dropEdit, type Edit, useEdits } from './edits';
import { readLibrary, useLibrary } from './library';

function begin(draft: Draft, name: string, imported?: Edit['imported']): void {
  const drafts = Object.values(useEdits.getState().edits).map((edit) => edit.draft);
  const names = [...(useLibrary.getState().stored ?? []), ...drafts].map((other) => other.name);
  beginProfile({ draft: { ...draft, name: freeName(name, names) }, imported });
}

export async function newProfile(): Promise<void> {
  begin(draftOf((await chaperone.openProfile({ id: DEFAULT_PROFILE })).profile), 'New profile');
}

export function copyProfile(draft: Draft): void {
  begin(draft, `Copy of ${draft.name}`);
}

export async function importProfile(device: string | undefined): Promise<void> {
  const result = await chaperone.importProfile({ device });
  if (!result) return;
  const { profile, ...imported } = result;
  // The new profile's name must differ from those that there are, and Policies may not have been opened yet.
  await readLibrary();
  begin(draftOf(profile), profile.name, imported);
  showView('policies');
}

export async function exportProfile(profile: Profile): Promise<void> {
  const file = await chaperone.exportProfile(profile);
  if (file) toast(`Exported to ${file}`);
}

/** Saves nothing if it gives a conflict. */
export async function saveEdit(key: string, edit: Edit, anyway: boolean): Promise<SaveConflict | undefined> {
  const over = edit.revision === undefined ? undefined : { id: key, revision: edit.revision, anyway };
  const saving = await chaperone.saveProfile({ profile: profileOf(edit.draft), over });
  if ('conflict' in saving) return saving.conflict;
  await readLibrary();
  dropEdit(key);
  choose(saving.id);
  if (saving.backup) toast(`Saved. The old file is beside it, as ${saving.backup}`);
  return undefined;
}

export async function deleteProfile(id: string): Promise<void> {
  await chaperone.deleteProfile({ id });
  dropEdit(id);
  await readLibrary();
}
