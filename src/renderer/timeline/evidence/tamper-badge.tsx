import { ShieldAlert, ShieldCheck, ShieldQuestionMark } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Button as AriaButton, Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { passkeyLines } from '../../../shared/approver-words';
import { counted } from '../../../shared/counted';
import type { Problem, Verification } from '../../../shared/timeline';
import { chaperone } from '../../bridge';
import { Button } from '../../ui/button';
import { dayAndTime, timeOfDay } from '../../ui/format';
import { Notice, Spinner } from '../../ui/status';
import { attempt } from '../../ui/toasts';
import { Sentence } from '../../ui/untrusted';
import { pick, showOnly } from '../state';
import { Fingerprint } from './fingerprint';
import { checkRecord, checkRecordIfDue, useIntegrity } from './integrity';
import { JobProgress, useProgress } from './job';

/** A ruling, an outcome or a missing event has no row, so the step that began nearest before it is shown. */
const LOOK_BACK = 20;

async function showProblem({ session, seq = 1 }: Problem): Promise<void> {
  showOnly({ session });
  for (let first = seq; first > Math.max(0, seq - LOOK_BACK); first--) {
    const step = await chaperone.timelineStep({ step: `${session}:${first}` });
    if (step) return pick(step.id);
  }
}

function Findings({ result }: { result: Verification }): ReactNode {
  if (result.ok) {
    return (
      <p>
        Nothing was edited, removed, reordered or inserted: {counted(result.events, 'event')} and{' '}
        {counted(result.pictures, 'picture')} in {counted(result.sessions, 'session')}.{' '}
        <Sentence>{passkeyLines(result.passkeys).join(' ')}</Sentence>
      </p>
    );
  }
  return (
    <ul className="stack untrusted">
      {result.problems.map(({ message }) => (
        <li key={message}>{message}</li>
      ))}
    </ul>
  );
}

function Report(): ReactNode {
  const { job, result, error, checkedAt } = useIntegrity();
  return (
    <Dialog className="integrity stack padded" aria-label="Tamper check">
      {result ? (
        <Findings result={result} />
      ) : (
        <p>{error ?? 'Checking every event and picture against its signature.'}</p>
      )}
      {result?.wholeCheckAt !== undefined && (
        <p>
          Only what is new was checked this time. The whole record was last checked on {dayAndTime(result.wholeCheckAt)}
          . “Check again” reads all of it.
        </p>
      )}
      {result?.fingerprint && <Fingerprint label="This computer’s fingerprint" value={result.fingerprint} />}
      <p className="muted small">Whoever holds this computer’s signing key could rewrite the record unnoticed.</p>
      <div className="row">
        {job ? (
          <JobProgress job={job} label="Checking" />
        ) : (
          <span className="grow muted small">Checked at {timeOfDay(checkedAt)}</span>
        )}
        <Button isPending={job !== undefined} onPress={() => checkRecord('all')}>
          Check again
        </Button>
      </div>
    </Dialog>
  );
}

function useLook(): { tone: string; icon: ReactNode; text: string } {
  const { job, result, error } = useIntegrity();
  const progress = useProgress(job);
  const share = progress ? ` ${Math.floor((100 * progress.done) / Math.max(1, progress.total))}%` : '';
  if (result && !result.ok) return { tone: 'danger', icon: <ShieldAlert />, text: 'Record does not verify' };
  if (job || !(result || error)) return { tone: 'neutral', icon: <Spinner />, text: `Checking the record…${share}` };
  if (result) return { tone: 'good', icon: <ShieldCheck />, text: 'Record verified' };
  return { tone: 'warning', icon: <ShieldQuestionMark />, text: 'Record not checked' };
}

export function TamperBadge(): ReactNode {
  const { tone, icon, text } = useLook();
  useEffect(checkRecordIfDue, []);
  return (
    <DialogTrigger>
      <AriaButton className="badge tamper-badge" data-tone={tone}>
        {icon}
        {text}
      </AriaButton>
      <Popover className="popover" placement="bottom end">
        <Report />
      </Popover>
    </DialogTrigger>
  );
}

export function TamperNotice(): ReactNode {
  const [first, ...others] = useIntegrity((state) => state.result?.problems) ?? [];
  if (!first) return null;
  const show = first.session && <Button onPress={() => attempt(showProblem(first))}>Show where</Button>;
  return (
    <Notice tone="danger" icon={ShieldAlert} title="The record does not verify" actions={show}>
      {first.message} {others.length > 0 && `The badge lists ${counted(others.length, 'more problem')}.`}
    </Notice>
  );
}
