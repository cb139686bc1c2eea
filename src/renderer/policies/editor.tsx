import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Profile } from '../../shared/profile';
import { attempt } from '../ui/toasts';
import { exportProfile } from './actions';
import { CheckedField } from './checked-field';
import { type Draft, draftOf, isSameDraft, profileOf } from './draft';
import { dropEdit, type Edit, keepEdit } from './edits';
import { Apps, Defaults, type Form, Limits, Sites, Testing } from './form-parts';
import type { Stored } from './library';
import { BrokenNotice, ImportNotice, SessionNotice } from './notices';
import { problemsAt, problemsOf } from './problems';
import { ProfileHead } from './profile-head';
import { Rules } from './rules';
import { SaveBar } from './save-bar';
import { WhatIf } from './what-if';

/** Open from the start if the profile allows anything here, so that no permission is out of sight. */
function Advanced(form: Form): ReactNode {
  const { folders, permissions, schemes, ownApp } = form.draft;
  const isUsed = ownApp || [folders, permissions, schemes].some((list) => list.length > 0);
  const [wasUsed, setWasUsed] = useState(isUsed);
  if (isUsed && !wasUsed) setWasUsed(true);
  return (
    <details className="profile-advanced" open={wasUsed}>
      <summary>Advanced</summary>
      <Testing {...form} />
    </details>
  );
}

function Fields(form: Form): ReactNode {
  return (
    <>
      <CheckedField
        label="Name"
        value={form.draft.name}
        problems={problemsAt(form.problems, 'name')}
        onChange={(name) => form.change({ name })}
      />
      <Defaults {...form} />
      <Rules {...form} />
      <Limits {...form} />
      <Apps {...form} />
      <Sites {...form} />
      <Advanced {...form} />
    </>
  );
}

interface Props {
  editKey: string;
  stored: Stored | undefined;
  edit: Edit | undefined;
  otherNames: string[];
}

function ProfileForm({ editKey, stored, edit, otherNames, draft }: Props & { draft: Draft }): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  const [finished, setFinished] = useState(false);
  const [trying, setTrying] = useState<Profile>();
  const builtIn = stored?.builtIn ?? false;
  const open = stored?.open;
  const problems = problemsOf(draft, edit ? otherNames : []);
  const shown = problems.filter(({ unfinished }) => finished || !unfinished);

  function change(part: Partial<Draft>): void {
    const next = { ...draft, ...part };
    if (open && isSameDraft(next, draftOf(open.profile))) dropEdit(editKey);
    else keepEdit(editKey, { revision: open?.revision, ...edit, draft: next });
  }

  function ifValid(work: () => void): void {
    flushSync(() => setFinished(problems.length > 0));
    if (problems.length === 0) work();
    else body.current?.querySelector<HTMLElement>('input[aria-invalid="true"]')?.focus();
  }

  return (
    <>
      <ProfileHead
        stored={stored}
        draft={draft}
        onExport={() => ifValid(() => attempt(exportProfile(profileOf(draft))))}
      />
      {open && !builtIn && <SessionNotice open={open} />}
      <div ref={body} className="sheet-body" tabIndex={builtIn ? 0 : undefined}>
        {stored?.problem && <BrokenNotice id={stored.id} problem={stored.problem} />}
        {edit?.imported && <ImportNotice {...edit.imported} />}
        {builtIn ? <Defaults draft={draft} /> : <Fields draft={draft} problems={shown} change={change} />}
      </div>
      <SaveBar
        editKey={editKey}
        edit={edit}
        builtIn={builtIn}
        problems={shown.length}
        ifValid={ifValid}
        onTry={() => ifValid(() => setTrying(profileOf(draft)))}
      />
      {trying && <WhatIf profile={trying} onClose={() => setTrying(undefined)} />}
    </>
  );
}

export function Editor(props: Props): ReactNode {
  const { stored, edit } = props;
  const draft = edit?.draft ?? (stored?.open && draftOf(stored.open.profile));
  return (
    <section className="sheet panel" aria-label="Profile">
      {draft ? (
        <ProfileForm {...props} draft={draft} />
      ) : (
        <>
          <ProfileHead stored={stored} />
          <div className="sheet-body">
            {stored?.problem && <BrokenNotice id={stored.id} problem={stored.problem} />}
          </div>
        </>
      )}
    </section>
  );
}
