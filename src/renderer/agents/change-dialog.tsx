import { type ReactNode, useState } from 'react';
import { type ClientReport, changedNotice, type FileChange, HOW_TO_QUIT, rulesByDefault } from '../../shared/clients';
import { chaperone } from '../bridge';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Choice } from '../ui/fields';
import { useOnReturn, useQuery, useTask } from '../ui/hooks';
import { Badge, Notice } from '../ui/status';
import { toast } from '../ui/toasts';
import { refresh } from './use-agents';
import './agents.css';

export interface Change {
  client: ClientReport;
  connect: boolean;
  /** A new key, to go into its config. */
  secret?: string;
  /** Whether the rules start out ticked. */
  rules?: boolean;
}

const KINDS = { create: 'New file', change: 'Changed', delete: 'Deleted' };

function Diff({ change: { file, kind, lines } }: { change: FileChange }): ReactNode {
  return (
    <figure className="diff">
      <figcaption className="row">
        <code className="grow">{file}</code>
        <Badge>{KINDS[kind]}</Badge>
      </figcaption>
      <pre>
        {lines.map(({ sign, text }, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place
          <span key={place} className="diff-line" data-tone={sign === '+' ? 'good' : 'danger'}>
            {sign} {text}
          </span>
        ))}
      </pre>
    </figure>
  );
}

interface Props {
  change: Change;
  onChanged(): void;
  onClose(): void;
}

/** Shows what will change in a client's files, and makes the change. */
export function ChangeDialog({ change, onChanged, onClose }: Props): ReactNode {
  const { client, connect, secret } = change;
  const [rules, setRules] = useState(change.rules ?? rulesByDefault(client));
  const [off, setOff] = useState(client.phoneServers.flatMap(({ name, isOff }) => (isOff && connect ? name : [])));
  const wish = { client: client.id, connect, rules, key: secret, off };
  const preview = useQuery(async () => ({ rules, off, changes: await chaperone.previewClient(wish) }), [rules, off]);
  // A client may write its file as the person quits it.
  useOnReturn(preview.reload);
  const task = useTask();
  const changes = preview.value?.changes ?? [];
  const verb = !connect ? 'Disconnect' : client.connected ? 'Update' : 'Connect';
  const error = preview.error ?? task.error;

  async function apply(): Promise<void> {
    await chaperone.changeClient(wish).finally(refresh);
    toast(changedNotice(client, connect));
    onChanged();
  }

  return (
    <Dialog title={`${verb} ${client.name}`} wide onClose={onClose}>
      {client.rules && (
        <Choice
          type="checkbox"
          label={connect ? 'Add rules' : 'Remove its rules too'}
          checked={rules}
          onChange={setRules}
        >
          {connect ? client.rules.summary : 'Takes out the rules that connecting added.'}
        </Choice>
      )}
      {client.phoneServers
        .filter(({ isOff }) => connect || isOff)
        .map(({ name }) => (
          <Choice
            key={name}
            type="checkbox"
            label={connect ? `Switch off “${name}”` : `Leave “${name}” off`}
            checked={off.includes(name)}
            onChange={(checked) => setOff(checked ? [...off, name] : off.filter((other) => other !== name))}
          >
            This server can probably reach a phone without asking you. While it is off, its settings are kept.
          </Choice>
        ))}
      {changes.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <section className="diffs stack" aria-label="The change" tabIndex={0}>
          {changes.map((each) => (
            <Diff key={each.file} change={each} />
          ))}
        </section>
      )}
      {preview.value && changes.length === 0 && <Notice>There is nothing to change.</Notice>}
      {client.mustQuit && changes.length > 0 && !error && (
        <Notice tone="warning">{`Quit ${client.name} first, or it would undo this change. ${HOW_TO_QUIT}`}</Notice>
      )}
      {error && <Notice tone="danger">{error}</Notice>}
      <div className="dialog-actions row">
        <p className="grow muted small">
          {changes.some(({ kind }) => kind !== 'create') &&
            'All else stays as it is, and a backup is kept beside each file.'}
        </p>
        <Button onPress={onClose}>Cancel</Button>
        <Button
          variant="primary"
          isDisabled={changes.length === 0 || preview.value?.rules !== rules || preview.value.off !== off}
          isPending={task.pending}
          onPress={() => task.run(apply)}
        >
          {verb}
        </Button>
      </div>
    </Dialog>
  );
}
