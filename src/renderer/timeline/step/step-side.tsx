import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeSpent, sumUp } from '../../../shared/spend';
import type { SessionSummary } from '../../../shared/timeline';
import { chaperone } from '../../bridge';
import { Empty, Loading } from '../../ui/status';
import { useLive } from '../../ui/use-live';
import { useBundleId } from '../state';
import { partsOf } from '../step-id';
import { Filmstrip } from './filmstrip';
import { SessionHead } from './session-head';
import { StepDetail } from './step-detail';

function Step({ id }: { id: string }): ReactNode {
  const bundle = useBundleId();
  const { value, error, stale } = useLive(id, () => chaperone.timelineStep({ bundle, step: id }));
  if (value) return <StepDetail step={value} />;
  if (stale) return <Loading>Reading the action…</Loading>;
  return (
    <Empty icon={CircleAlert} title="This action could not be read">
      {error ?? 'It is no longer in the record.'}
    </Empty>
  );
}

/** One step, between its session's name and that session's filmstrip. */
export function StepSide({ id, sessions }: { id: string; sessions: Map<string, SessionSummary> }): ReactNode {
  const bundle = useBundleId();
  const { session } = partsOf(id);
  const summary = sessions.get(session);
  const frames = useLive(session, () => chaperone.timelineFilmstrip({ bundle, session }));
  const spends = frames.stale ? [] : (frames.value ?? []).flatMap(({ spent }) => spent ?? []);
  return (
    <>
      {summary && <SessionHead session={summary} spent={describeSpent(sumUp(spends))} />}
      <div className="step-pane">
        <Step id={id} />
      </div>
      {frames.value && frames.value.length > 0 && (
        <div inert={frames.stale}>
          <Filmstrip frames={frames.value} shown={id} />
        </div>
      )}
    </>
  );
}
