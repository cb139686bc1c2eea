import { counted } from '../../shared/counted';
import type { App } from '../../shared/device';
import type { Fact } from '../../shared/session';
import type { GrantScope, Verdict } from '../../shared/verdict';
import type { Question } from '../approvals/cards';
import { layersOf } from '../policy/ceiling';
import { ask } from './ask';
import { type CallContext, isLive, untilLive } from './context';
import { resultOfError } from './failure';
import { bareIntent } from './intent';
import type { Result } from './result';
import type { Call } from './step';

export interface PlanTerms {
  goal: string;
  apps: App[];
  actions: number;
  minutes: number;
}

/** Records a call that never goes to the phone, such as a note or one with bad arguments. */
export function recordAside(errand: CallContext, request: Call, summary: string, result: Result): Result {
  errand.parts.journal.intent(bareIntent(errand, request, summary)).outcome(result);
  return result;
}

/** Whether a grant could save a card: it answers nothing but a default of asking. */
export function asksAboutRoutine({ parts }: CallContext): boolean {
  return layersOf(parts.profile.profile).some(({ defaults }) => defaults.interact === 'ask');
}

/** Asks for one approval that covers the routine actions of a whole task. */
export async function proposePlan(errand: CallContext, request: Call, terms: PlanTerms): Promise<Result> {
  const { goal, apps, actions, minutes } = terms;
  const names = apps.map(({ name }) => name).join(', ');
  if (!asksAboutRoutine(errand))
    return recordAside(errand, request, `Propose a plan in ${names}`, needlessPlan(errand));
  const details: Fact[] = [
    { label: 'Apps', value: apps.map(({ name, id }) => `${name} (${id})`).join(', ') },
    { label: 'Actions', value: `Up to ${actions}` },
    { label: 'Time', value: `Up to ${counted(minutes, 'minute')}` },
  ];
  const reasons = ['A plan covers routine taps, swipes and typing. Anything risky is still asked on its own.'];
  const card = { kind: 'plan', summary: `Allow routine actions in ${names}`, reasons, details, claim: goal } as const;
  return putToPerson(errand, request, card, async (answered) => {
    await answered;
    const scope: GrantScope = { kind: 'plan', goal, apps: apps.map(({ id }) => id) };
    errand.parts.grants.give(errand.agent, { scope, summary: `A plan in ${names}`, minutes, actions });
    return `The plan is approved for ${counted(actions, 'routine action')} or ${counted(minutes, 'minute')}. Consequential actions still ask.`;
  });
}

function needlessPlan({ parts }: CallContext): Result {
  return layersOf(parts.profile.profile).every(({ defaults }) => defaults.interact === 'allow')
    ? { status: 'done', message: 'No plan is needed: this profile does not ask about routine actions. Go ahead.' }
    : {
        status: 'denied',
        message: 'This profile denies routine actions unless a rule covers them, and no plan changes that.',
      };
}

/** Hands the phone to the person. It stays theirs until they give it back, whatever becomes of the ticket. */
export function askHuman(errand: CallContext, request: Call, message: string): Promise<Result> {
  const { parts, ticket } = errand;
  const reasons = ['The agent sees nothing, and no picture is kept, until you hand the phone back.'];
  const card = {
    kind: 'help',
    summary: 'The agent asks you to take the phone',
    reasons,
    details: [],
    claim: message,
  } as const;
  return putToPerson(errand, request, card, async (answered) => {
    if (parts.decider !== 'nobody') parts.holds.begin('takeover');
    ticket.setPatience({ ms: Infinity, lapse: '' });
    await answered;
    return 'The person has handed the phone back.';
  });
}

export async function putToPerson(
  errand: CallContext,
  request: Call,
  card: Pick<Question, 'kind' | 'summary' | 'reasons' | 'claim'> & { details: readonly Fact[] },
  conclude: (answered: Promise<unknown>) => Promise<string>,
  unrecorded: Fact[] = [],
): Promise<Result> {
  const { parts, agent, ticket } = errand;
  // Another request that woke with this one may have handed the phone to the person.
  while (!isLive(errand)) await untilLive(errand);
  const details = [...card.details];
  const verdict: Verdict = { decision: 'ask', effect: 'interact', reasons: card.reasons };
  const entry = parts.journal.intent({
    ...bareIntent(errand, request, card.summary, verdict),
    claim: card.claim,
    details,
  });
  const question: Question = {
    ...card,
    details: [...unrecorded, ...details],
    ...agent.tag,
    effect: 'interact',
    binds: [],
    warnings: [],
    offers: [],
  };
  const result = await conclude(ask(errand, entry, question)).then(
    (message): Result => ({ status: 'done', message }),
    resultOfError,
  );
  parts.cards.withdraw(ticket);
  entry.outcome(result);
  return result;
}
