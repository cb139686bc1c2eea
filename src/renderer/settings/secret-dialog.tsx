import { type ReactNode, useState } from 'react';
import { type ListedSecret, LONGEST_SECRET } from '../../shared/requests/secrets';
import { isTypeable } from '../../shared/typeable';
import { chaperone } from '../bridge';
import { looksLikeId } from '../policies/app-entries';
import { AppList } from '../policies/app-list';
import { CheckedField } from '../policies/checked-field';
import { type Problem, problemsAt } from '../policies/problems';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Choice } from '../ui/fields';
import { useTask } from '../ui/hooks';
import { Notice } from '../ui/status';

type Secret = ListedSecret & { value: string; forIos?: boolean };

/** Early feedback for the form. The vault checks the name and the value again on saving. */
function problemsOf({ name, value, apps }: Secret, taken: string[]): Problem[] {
  const notIds = apps.filter((app) => !looksLikeId(app));
  return [
    name === '' && { field: 'name', message: 'Give it a name.', unfinished: true },
    taken.includes(name) && { field: 'name', message: 'Another secret has this name.' },
    value === '' && { field: 'value', message: 'Enter the value.', unfinished: true },
    value.length > LONGEST_SECRET && { field: 'value', message: `This is over ${LONGEST_SECRET} characters long.` },
    apps.length === 0 && { field: 'apps', message: 'Choose at least one.', unfinished: true },
    ...notIds.map((entry) => ({ field: 'apps', entry, message: `"${entry}" is not an app id. Pick the app instead.` })),
  ].filter((problem) => problem !== false);
}

interface Props {
  replaces?: ListedSecret;
  taken: string[];
  onSaved(): void;
  onClose(): void;
}

/** The page cannot read a stored value, so changing a secret means entering its value again. */
export function SecretDialog({ replaces, taken, onSaved, onClose }: Props): ReactNode {
  const [secret, setSecret] = useState<Secret>({ name: '', value: '', apps: [], anyField: false, ...replaces });
  const [finished, setFinished] = useState(false);
  const task = useTask();
  const change = (part: Partial<Secret>): void => setSecret({ ...secret, ...part });
  const trimmed = { ...secret, name: secret.name.trim() };
  const problems = problemsOf(trimmed, taken);
  const shown = problems.filter(({ unfinished }) => finished || !unfinished);

  function bind(key: 'name' | 'value'): { value: string; problems: Problem[]; onChange(text: string): void } {
    return { value: secret[key], problems: problemsAt(shown, key), onChange: (text) => change({ [key]: text }) };
  }

  function save(): void {
    setFinished(true);
    if (problems.length === 0) task.run(() => chaperone.saveSecret(trimmed).then(onSaved).then(onClose));
  }

  return (
    <Dialog title={replaces ? 'Replace a secret' : 'Add a secret'} onClose={onClose}>
      <CheckedField
        label="Name"
        hint="Agents see this. One word, such as shop-password."
        autoFocus={!replaces}
        isReadOnly={replaces !== undefined}
        {...bind('name')}
      />
      <CheckedField
        label="Value"
        type="password"
        autoComplete="off"
        hint="It is never shown again, to you or to an agent."
        autoFocus={replaces !== undefined}
        {...bind('value')}
      />
      {!isTypeable(secret.value) && (
        <Choice
          type="checkbox"
          label="It is only for an iPhone or iPad"
          checked={secret.forIos === true}
          onChange={(forIos) => change({ forIos })}
        >
          Android cannot type a secret with a character such as £ or é.
        </Choice>
      )}
      <AppList
        label="Apps that it may be typed into"
        hint="In a browser you are asked every time, and shown the site."
        effect="allows"
        entries={secret.apps}
        problems={problemsAt(shown, 'apps')}
        onChange={(apps) => change({ apps })}
      />
      <Choice
        type="checkbox"
        label="Allow it outside password fields"
        checked={secret.anyField}
        onChange={(anyField) => change({ anyField })}
      >
        For a user name or a token. An agent could then put it in any field of those apps, even a message.
      </Choice>
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      <div className="dialog-actions">
        <Button onPress={onClose}>Cancel</Button>
        <Button variant="primary" isPending={task.pending} onPress={save}>
          Save
        </Button>
      </div>
    </Dialog>
  );
}
