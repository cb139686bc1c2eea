import { EyeOff, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { spendingFacts } from '../../../shared/spending-facts';
import type { EntryDetail } from '../../../shared/timeline';
import { isRiskyEffect } from '../../../shared/verdict';
import { causeIn } from '../../../shared/you';
import { Claim } from '../../cards/claim';
import { Facts } from '../../cards/facts';
import { AgentName } from '../../ui/agent-name';
import { EFFECT_WORDS } from '../../ui/effects';
import { lookOf } from '../../ui/entry-status';
import { summaryOf } from '../../ui/entry-wording';
import { timeOfDay } from '../../ui/format';
import { Badge, Notice } from '../../ui/status';
import { Sentence } from '../../ui/untrusted';
import { useForeign, useTimeline } from '../state';
import { wasRefused } from '../wording';
import { Attachment } from './attachment';
import { CardShown } from './card-shown';
import { Notes } from './notes';
import { Particulars } from './particulars';
import { Screens } from './screens';
import { Verdict } from './verdict';
import './step.css';

/** Beyond this many characters, as in an agent's note, a summary is set as prose. */
const LONG_TITLE = 120;

function Head({ step }: { step: EntryDetail }): ReactNode {
  const foreign = useForeign();
  const look = lookOf(step);
  const risky = isRiskyEffect(step.effect);
  return (
    <div>
      <h3 className="step-title" data-long={step.summary.length > LONG_TITLE || undefined}>
        <Sentence>{summaryOf(step, foreign)}</Sentence>
      </h3>
      <p className="step-badges row">
        {look && (
          <Badge tone={look.tone}>
            <look.icon />
            {look.text}
          </Badge>
        )}
        {step.effect && (
          <Badge tone={risky ? 'warning' : 'neutral'}>
            {risky && <TriangleAlert />}
            {EFFECT_WORDS[step.effect].label}
          </Badge>
        )}
        <time className="muted small">{timeOfDay(step.at)}</time>
        {step.agent && (
          <span className="step-agent muted small">
            <AgentName name={step.agent} keyPreview={step.key} withStanding />
          </span>
        )}
      </p>
    </div>
  );
}

function Gone({ step }: { step: EntryDetail }): ReactNode {
  const withheld = useTimeline((state) => state.bundle?.withheld.steps.includes(step.id));
  return (
    <Notice icon={EyeOff} title={withheld ? 'Withheld from this bundle' : 'Its content is gone'}>
      Only its time, agent, tool and decision are kept.
    </Notice>
  );
}

function Outcome({ title, message }: { title: string; message: string }): ReactNode {
  const told = useForeign() ? message : causeIn(message);
  return (
    <div>
      <span className="caption">{title}</span>
      {[...new Set(told.split(/\n+/))].map((line) => (
        <p key={line}>
          <Sentence>{line}</Sentence>
        </p>
      ))}
    </div>
  );
}

export function StepDetail({ step }: { step: EntryDetail }): ReactNode {
  const pictured = Boolean(step.before ?? step.after);
  return (
    <article className="step" aria-label="Step" data-pictured={pictured || undefined}>
      {pictured && <Screens step={step} />}
      <div className="stack">
        <Head step={step} />
        {step.contentGone && <Gone step={step} />}
        {step.cleaned && (
          <Notice icon={EyeOff} title="Cleaned at export">
            This is a copy with private values hidden. The signer vouches for it, but the chain does not.
          </Notice>
        )}
        {step.message && step.withdrawn && <Outcome title="Why it was withdrawn" message={step.message} />}
        <Facts facts={spendingFacts(step)} />
        <Facts facts={step.details} exact />
        <Verdict step={step} />
        {step.card && <CardShown card={step.card} />}
        {step.message && !step.withdrawn && !wasRefused(step) && <Outcome title="Outcome" message={step.message} />}
        {step.claim && <Claim>{step.claim}</Claim>}
        {step.attachment && <Attachment key={step.id} step={step.id} file={step.attachment} />}
        <Notes step={step} />
      </div>
      <Particulars step={step} />
    </article>
  );
}
