import { Eraser, FileArchive, Workflow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../../shared/counted';
import type { SessionSummary } from '../../../shared/timeline';
import { chaperone } from '../../bridge';
import { RangeDialog } from '../../flows/range-dialog';
import { IconButton } from '../../ui/button';
import { Confirm } from '../../ui/confirm';
import { dayAndTime } from '../../ui/format';
import { Badge } from '../../ui/status';
import { toast } from '../../ui/toasts';
import { Name, Untrusted } from '../../ui/untrusted';
import { ExportDialog } from '../evidence/export-dialog';
import { useIntegrity } from '../evidence/integrity';
import { useBundleId, useTimeline } from '../state';
import { ReceiptButton } from '../tasks/receipt-dialog';
import { WHAT_ERASURE_TAKES } from '../wording';

interface Props {
  session: SessionSummary;
}

function EraseDialog({ session, onClose }: Props & { onClose(): void }): ReactNode {
  async function erase(): Promise<void> {
    await chaperone.eraseSession({ session: session.id });
    toast('The session’s content was erased.');
  }
  return (
    <Confirm
      title="Erase this session’s content?"
      action="Erase"
      detail={WHAT_ERASURE_TAKES}
      onConfirm={erase}
      onClose={onClose}
    >
      It ran on <Untrusted>{session.device.model}</Untrusted> from {dayAndTime(session.startedAt)}, with{' '}
      {counted(session.actions, 'action')}.
    </Confirm>
  );
}

function Actions({ session }: Props): ReactNode {
  const [open, setOpen] = useState<'export' | 'erase' | 'flow'>();
  const close = (): void => setOpen(undefined);
  return (
    <>
      <IconButton label="Export evidence…" icon={FileArchive} onPress={() => setOpen('export')} />
      {session.actions > 0 && !session.erased && (
        <IconButton label="Save actions as a flow…" icon={Workflow} onPress={() => setOpen('flow')} />
      )}
      {session.state !== 'live' && <IconButton label="Erase content…" icon={Eraser} onPress={() => setOpen('erase')} />}
      {open === 'export' && <ExportDialog session={session.id} onClose={close} />}
      {open === 'flow' && <RangeDialog session={session.id} onClose={close} />}
      {open === 'erase' && <EraseDialog session={session} onClose={close} />}
    </>
  );
}

export function SessionHead({ session, spent }: Props & { spent: string }): ReactNode {
  const bundle = useBundleId();
  const readOnly = bundle !== undefined;
  const task = useTimeline(({ filters }) => (filters.session === session.id ? filters.task : undefined));
  const altered = useIntegrity(({ result }) => result?.problems.some((problem) => problem.session === session.id));
  const { device, state, actions, denied } = session;
  return (
    <div className="session-head">
      <div className="row">
        <div className="grow row">
          <h2 className="truncate">
            <Name>{device.model}</Name>
          </h2>
          {device.simulated && <Badge>Simulated</Badge>}
          {state === 'live' && !readOnly && <Badge tone="good">Live</Badge>}
          {state === 'interrupted' && <Badge tone="warning">Interrupted</Badge>}
          {session.erased && <Badge>Erased</Badge>}
          {altered && !readOnly && <Badge tone="danger">Does not verify</Badge>}
        </div>
        {actions > 0 && <ReceiptButton bundle={bundle} session={session.id} task={task} />}
        {!readOnly && <Actions session={session} />}
      </div>
      <p className="session-facts row muted small">
        <span className="truncate">
          {dayAndTime(session.startedAt)} · {counted(actions, 'action')}
          {denied > 0 && `, ${denied.toLocaleString()} denied`} ·{spent && <strong> {spent} spent ·</strong>}
        </span>{' '}
        <Name>{session.profile.name}</Name>
      </p>
    </div>
  );
}
