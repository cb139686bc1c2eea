import { ArrowRight, Equal, History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../shared/counted';
import type { Profile } from '../../shared/profile';
import type { ChangedStep, Tally, WhatIfResult } from '../../shared/requests/policies';
import type { Decision } from '../../shared/verdict';
import { chaperone } from '../bridge';
import { pastSessionLabel } from '../session/names';
import { Dialog } from '../ui/dialog';
import { Select } from '../ui/fields';
import { useQuery } from '../ui/hooks';
import { Section } from '../ui/page';
import { Badge, Empty, Loading, Notice } from '../ui/status';
import { Sentence } from '../ui/untrusted';
import { DECISION_WORDS } from './wording';

const TOTALS: [keyof Tally, string][] = [
  ['ask', 'Cards for you'],
  ['allow', 'Run without asking'],
  ['deny', 'Denied outright'],
];

function Outcome({ decision }: { decision: Decision }): ReactNode {
  return <Badge tone={DECISION_WORDS[decision].tone}>{DECISION_WORDS[decision].outcome}</Badge>;
}

function Change({ step }: { step: ChangedStep }): ReactNode {
  return (
    <li className="row">
      <div className="grow">
        <Sentence>{step.summary}</Sentence>
        <p className="muted small">
          <Sentence>{step.reason}</Sentence>
        </p>
      </div>
      <span className="muted small">{DECISION_WORDS[step.before].outcome}</span>
      <ArrowRight className="muted" />
      <span className="visually-hidden">becomes</span>
      <Outcome decision={step.after} />
    </li>
  );
}

function Result({ result: { before, after, covered, changed, changes } }: { result: WhatIfResult }): ReactNode {
  return (
    <>
      <ul className="result-totals" aria-label="Totals">
        {TOTALS.map(([decision, label]) => (
          <li key={decision} className="panel">
            <p className="field-label">{label}</p>
            <strong>{after[decision].toLocaleString()}</strong>{' '}
            <span className="muted">
              {after[decision] === before[decision] ? 'as before' : `instead of ${before[decision].toLocaleString()}`}
            </span>
          </li>
        ))}
      </ul>
      {changed === 0 ? (
        <Empty icon={Equal} title="No step would be treated differently" />
      ) : (
        <Section
          title={`${counted(changed, 'step')} would change`}
          description={changed > changes.length && `These are the first ${changes.length}.`}
        >
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it */}
          <ol className="panel rows result-steps" tabIndex={0}>
            {changes.map((step) => (
              <Change key={step.id} step={step} />
            ))}
          </ol>
        </Section>
      )}
      <p className="muted small">
        {covered > 0 && `The plans and grants that you gave still cover ${counted(covered, 'step')}. `}
        Each step is judged as it was recorded: an agent that is refused may try something else. Limits, and cards for
        plans and for help, are not counted.
      </p>
    </>
  );
}

function Judged({ profile, session }: { profile: Profile; session: string }): ReactNode {
  const { value, error } = useQuery(() => chaperone.whatIf({ profile, session }), [profile, session]);
  if (error) return <Notice tone="danger">{error}</Notice>;
  return value ? <Result result={value} /> : <Loading>Judging each step again…</Loading>;
}

export function WhatIf({ profile, onClose }: { profile: Profile; onClose(): void }): ReactNode {
  const sessions = useQuery(() => chaperone.pastSessions(), []);
  const [chosen, setChosen] = useState<string>();
  const options = sessions.value?.map((session) => ({ value: session.id, label: pastSessionLabel(session) }));
  const session = chosen ?? options?.[0]?.value;
  return (
    <Dialog title="What would this do?" wide onClose={onClose}>
      {sessions.error ? <Notice tone="danger">{sessions.error}</Notice> : !options && <Loading>Reading…</Loading>}
      {options?.length === 0 && (
        <Empty icon={History} title="There is no session to try it on yet">
          Once an agent has acted, you can see here how this profile would have treated each step.
        </Empty>
      )}
      {options && session && (
        <>
          <Select label="Had it been used in this session" value={session} options={options} onChange={setChosen} />
          <Judged key={session} profile={profile} session={session} />
        </>
      )}
    </Dialog>
  );
}
