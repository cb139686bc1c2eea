import { FileArchive, Flag, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../shared/counted';
import { chaperone } from '../bridge';
import { useApp } from '../store';
import { ExportDialog } from '../timeline/evidence/export-dialog';
import { Receipt } from '../timeline/tasks/receipt';
import { ReceiptButton } from '../timeline/tasks/receipt-dialog';
import { Button } from '../ui/button';
import { Notice } from '../ui/status';
import { useLive } from '../ui/use-live';

const MOST_LINES = 8;

export function EndedNotice(): ReactNode {
  const ended = useApp((state) => state.ended);
  const othersRun = useApp((state) => state.overview.sessions.length > 0);
  const [exporting, setExporting] = useState(false);

  const latest = useLive(ended?.id ?? '', async () => ended && chaperone.recentActivity({ session: ended.id }));
  const { value: page, stale } = useLive(
    ended?.id ?? '',
    async () => ended && chaperone.timelineTasks({ query: { session: ended.id } }),
  );
  if (!ended) return null;
  const tasks = stale ? undefined : page?.tasks.toReversed();
  const actions = tasks?.reduce((sum, task) => sum + task.actions, 0) ?? ended.actions;
  // The record is closed only once the phone's settings are back, and a bundle made sooner would lack its end.
  const closing = !ended.problem && !latest.error && !latest.value?.entries.some(({ kind }) => kind === 'end');
  const dismiss = (
    <Button variant="quiet" icon={X} aria-label="Dismiss" onPress={() => useApp.setState({ ended: undefined })} />
  );
  return (
    <Notice icon={Flag} title={othersRun ? 'Another session ended' : 'Session ended'} actions={dismiss}>
      <Receipt lines={tasks?.flatMap(({ receipt }) => receipt) ?? []} most={MOST_LINES} />
      <div className="row">
        <p className="grow muted">
          {actions > 0 ? counted(actions, 'action') : 'No action'} on <bdi>{ended.device.model}</bdi>
        </p>
        {actions > 0 && <ReceiptButton session={ended.id} />}
        <Button icon={FileArchive} isPending={closing} onPress={() => setExporting(true)}>
          Export evidence…
        </Button>
      </div>
      {exporting && <ExportDialog session={ended.id} onClose={() => setExporting(false)} />}
    </Notice>
  );
}
