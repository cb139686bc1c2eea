import { Check, FlaskConical } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../shared/counted';
import type { SaveConflict } from '../../shared/requests/policies';
import { Button } from '../ui/button';
import { Confirm } from '../ui/confirm';
import { useTask } from '../ui/hooks';
import { Notice } from '../ui/status';
import { saveEdit } from './actions';
import { dropEdit, type Edit } from './edits';

const CONFLICTS: Record<SaveConflict, { title: string; text: string }> = {
  comments: {
    title: 'This file has comments',
    text: 'Saving writes it anew, without them.',
  },
  changed: {
    title: 'This file has changed since you began',
    text: 'It was edited outside this window, and saving replaces those edits.',
  },
};

interface Props {
  editKey: string;
  /** Absent while there is nothing to save. */
  edit: Edit | undefined;
  builtIn: boolean;
  problems: number;
  /** Runs `work` if the draft is valid, and otherwise shows what is wrong. */
  ifValid(work: () => void): void;
  onTry(): void;
}

function State({ edit, builtIn, problems }: Pick<Props, 'edit' | 'builtIn' | 'problems'>): ReactNode {
  if (builtIn) return 'A built-in profile cannot be changed. Make a copy to edit.';
  if (problems > 0) return <span className="field-error">{counted(problems, 'thing')} to fix</span>;
  if (edit) return 'Not saved yet';
  return (
    <>
      <Check /> Saved
    </>
  );
}

export function SaveBar({ editKey, edit, builtIn, problems, ifValid, onTry }: Props): ReactNode {
  const task = useTask();
  const [question, setQuestion] = useState<SaveConflict | 'discard'>();
  const close = (): void => setQuestion(undefined);
  const save = (): void =>
    edit && ifValid(() => task.run(async () => setQuestion(await saveEdit(editKey, edit, false))));
  return (
    <div className="save-bar stack">
      {task.error && edit && <Notice tone="danger">{task.error}</Notice>}
      <div className="row">
        <Button icon={FlaskConical} onPress={onTry}>
          What would this do?
        </Button>
        <p className="save-state row grow muted small" role="status">
          <State edit={edit} builtIn={builtIn} problems={problems} />
        </p>
        {edit && <Button onPress={() => setQuestion('discard')}>Discard</Button>}
        {/* Never disabled: pressing it is also what adds an entry that is still being typed. */}
        {!builtIn && (
          <Button variant={edit ? 'primary' : 'plain'} isPending={task.pending} onPress={save}>
            Save
          </Button>
        )}
      </div>
      {question === 'discard' && (
        <Confirm title="Discard your edits?" action="Discard" onConfirm={async () => dropEdit(editKey)} onClose={close}>
          What you have not saved is lost.
        </Confirm>
      )}
      {edit && question && question !== 'discard' && (
        <Confirm
          title={CONFLICTS[question].title}
          action="Save anyway"
          onConfirm={() => saveEdit(editKey, edit, true)}
          onClose={close}
        >
          {CONFLICTS[question].text} A copy of the file as it is now will be kept beside it, ending in .bak.
        </Confirm>
      )}
    </div>
  );
}
