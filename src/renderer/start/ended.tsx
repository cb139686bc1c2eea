import { FileArchive, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../shared/counted';
import { chaperone } from '../bridge';
import { useApp } from '../store';
import { ExportDialog } from '../timeline/evidence/export-dialog';
import { Button } from '../ui/button';
import { Notice } from '../ui/status';
import { useLive } from '../ui/use-live';

export function EndedNotice(): ReactNode {
  const ended = useApp((state) => state.ended);
  const othersRun = useApp((state) => state.overview.sessions.length > 0);
  const [exporting, setExporting] = useState(false);

  const latest = useLive(ended?.id ?? '', async () => ended && chaperone.recentActivity({ session: ended.id }));
  if (!ended) return null;
  // The record is closed only once the phone's settings are back, and a bundle made sooner would lack its end.
  const closing = !ended.problem && !latest.error && !latest.value?.entries.some(({ kind }) => kind === 'end');
  const actions = (
    <>
      <Button icon={FileArchive} isPending={closing} onPress={() => setExporting(true)}>
        Export evidence…
      </Button>
      <Button variant="quiet" icon={X} aria-label="Dismiss" onPress={() => useApp.setState({ ended: undefined })} />
      {exporting && <ExportDialog session={ended.id} onClose={() => setExporting(false)} />}
    </>
  );
  return (
    <Notice tone="good" title={othersRun ? 'Another session ended' : 'Session ended'} actions={actions}>
      {ended.budget.actions > 0 ? counted(ended.budget.actions, 'action') : 'No action'} ran on{' '}
      <bdi>{ended.device.model}</bdi>. The record exports as a signed bundle.
    </Notice>
  );
}
