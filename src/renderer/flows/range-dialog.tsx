import { type ReactNode, useState } from 'react';
import type { Frame } from '../../shared/timeline';
import { chaperone } from '../bridge';
import { pastSessionLabel } from '../session/names';
import { showView } from '../store';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Select } from '../ui/fields';
import { useQuery, useTask } from '../ui/hooks';
import { withQuotesIsolated } from '../ui/reveal';
import { Loading, Notice } from '../ui/status';
import { useFlows } from './state';

const LONGEST_OPTION = 70;

interface RangeProps {
  session: string;
  frames: Frame[];
  onClose(): void;
}

function Range({ session, frames, onClose }: RangeProps): ReactNode {
  const [first, setFirst] = useState(frames[0]?.id ?? '');
  const [last, setLast] = useState(frames.at(-1)?.id ?? '');
  const task = useTask();
  const options = frames.map(({ id, summary }, at) => ({
    value: id,
    label: `${at + 1}. ${withQuotesIsolated(summary.slice(0, LONGEST_OPTION))}`,
  }));
  async function goOn(): Promise<void> {
    useFlows.setState({ draft: await chaperone.draftFromTimeline({ session, first, last }) });
    onClose();
    showView('flows');
  }
  return (
    <>
      <Select label="First action" value={first} options={options} onChange={setFirst} />
      <Select label="Last action" value={last} options={options} onChange={setLast} />
      <p className="muted small">Looks, and actions that were denied or failed, are left out.</p>
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      <div className="dialog-actions">
        <Button onPress={onClose}>Cancel</Button>
        <Button variant="primary" isPending={task.pending} onPress={() => task.run(goOn)}>
          Continue
        </Button>
      </div>
    </>
  );
}

/** Picks a range of recorded actions, in `session` unless the person picks another. */
export function RangeDialog({ session: suggested, onClose }: { session?: string; onClose(): void }): ReactNode {
  const [picked, setPicked] = useState(suggested);
  const sessions = useQuery(() => chaperone.pastSessions(), []);
  const session = picked ?? sessions.value?.[0]?.id;
  const strip = useQuery(
    async () => (session ? { session, frames: await chaperone.timelineFilmstrip({ session }) } : undefined),
    [session],
  );
  const options = sessions.value?.map((past) => ({ value: past.id, label: pastSessionLabel(past) }));
  const error = sessions.error ?? strip.error;
  return (
    <Dialog title="Make a flow from the timeline" onClose={onClose}>
      {error && <Notice tone="danger">{error}</Notice>}
      {!options && !error && <Loading>Reading the record…</Loading>}
      {options?.length === 0 && <p className="muted">No session has any actions yet.</p>}
      {options && session && <Select label="Session" value={session} options={options} onChange={setPicked} />}
      {strip.value && <Range key={strip.value.session} {...strip.value} onClose={onClose} />}
    </Dialog>
  );
}
