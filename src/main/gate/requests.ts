import { counted } from '../../shared/counted';
import type { App } from '../../shared/device';
import { formatMoney, type Money } from '../../shared/money';
import type { Fact } from '../../shared/session';
import type { GrantScope, Verdict } from '../../shared/verdict';
import type { PostedCard, Question } from '../approvals/cards';
import { layersOf } from '../policy/ceiling';
import { withoutPasswordShapes } from '../policy/privacy/entry';
import { spendLimitsOf } from '../policy/spend';
import { admissionOf, namesakeFacts } from './app-question';
import { type CallContext, untilLive } from './context';
import { resultOfError } from './failure';
import { bareIntent, NOT_STORED } from './intent';
import type { JournalEntry } from './journal';
import { post, takeAnswer } from './question';
import { joinLines, type Result } from './result';
import type { Plan } from './tasks';
import { ORDINARY_PATIENCE, UNTIL_ANSWERED } from './ticket';

const WHILE_HELPING = 'The agent sees nothing, and no picture is kept, until you hand the phone back.';

/** A card that is about no one action. */
interface Ask extends Pick<Question, 'kind' | 'summary' | 'reasons' | 'claim' | 'details' | 'choices'> {
  /** Shown and not stored, since one might be a password. */
  unrecorded?: Fact[];
  /** The apps that it names, which an approval lets in. */
  apps?: App[];
  /** Called as the card appears. */
  onShown?(): void;
}

/** Records a call that never goes to the phone, such as a note or one with bad arguments. */
export function recordAside(context: CallContext, summary: string, result: Result): Result {
  context.journal.intent(bareIntent(context, summary)).outcome(result);
  return result;
}

/** Whether a grant could save a card: it answers nothing but a default of asking. */
export function asksAboutRoutine({ profile }: CallContext): boolean {
  return layersOf(profile().profile).some(({ defaults }) => defaults.interact === 'ask');
}

/** Opens a task. Where the profile asks about routine actions, one approval covers those of the whole task. */
export async function proposePlan(context: CallContext, plan: Plan): Promise<Result> {
  const { agent, tasks, grants, payments } = context;
  const { goal, apps, actions, minutes, spend } = plan;
  const names = apps.map(({ name }) => name).join(', ');
  const mistake = spend && currencyMistake(context, spend);
  if (mistake) return recordAside(context, `Propose a plan in ${names}`, { status: 'failed', message: mistake });
  tasks.makeWayForPlan(agent);
  if (!asksAboutRoutine(context) && !(spend && payments.loosens(context, spend))) {
    const message = joinLines(unaskedPlan(context), spend && bindSum(context, spend, false));
    const result = recordAside(context, `Propose a plan in ${names}`, { status: 'done', message });
    tasks.open(agent, plan);
    return result;
  }
  const details: Fact[] = [
    { label: 'Apps', value: names },
    { label: 'Actions', value: `Up to ${actions}` },
    { label: 'Time', value: `Up to ${counted(minutes, 'minute')}` },
  ];
  const reasons = ['A plan covers routine taps, swipes and typing. Anything risky is still asked on its own.'];
  if (spend) {
    details.push({ label: 'Spending', value: `Up to ${formatMoney(spend)}` });
    reasons.push("Its sum approves no payment and lifts none of the profile's limits.");
    if (context.payments.loosens(context, spend))
      reasons.unshift("It allows more than an earlier plan's sum has left.");
  }
  const summary = `Allow routine input in ${names}`;
  return askPerson(context, { kind: 'plan', summary, reasons, details, apps, claim: goal }, () => {
    const scope: GrantScope = { kind: 'plan', goal, apps: apps.map(({ id }) => id) };
    const task = tasks.open(agent, plan);
    task.grants.push(grants.give(agent, { scope, summary: `A plan in ${names}`, minutes, actions, task: task.number }));
    return joinLines(
      `The plan is approved for ${counted(actions, 'routine action')} or ${counted(minutes, 'minute')}. Consequential actions still ask.`,
      spend && bindSum(context, spend, true),
    );
  });
}

function currencyMistake({ profile }: CallContext, spend: Money): string | undefined {
  const limits = layersOf(profile().profile).flatMap((layer) => Object.values(spendLimitsOf(layer)));
  const other = limits.find(({ currency }) => currency !== spend.currency);
  return other && `The profile's limits are in ${other.currency}. Give spend in that.`;
}

function bindSum(context: CallContext, spend: Money, approved: boolean): string {
  context.payments.bind(context, spend, approved);
  return `Payments past ${formatMoney(spend)} in all are denied, until the person approves another sum.`;
}

function unaskedPlan({ profile }: CallContext): string {
  return layersOf(profile().profile).every(({ defaults }) => defaults.interact === 'allow')
    ? 'The task is open. This profile does not ask about routine actions, so go ahead.'
    : 'The task is open. This profile denies routine actions unless a rule covers them, and no plan changes that.';
}

/** Hands the phone to the person. It stays theirs until they give it back, whatever becomes of the ticket. */
export function askHuman(context: CallContext, message: string): Promise<Result> {
  const { leases, ticket } = context;
  const ask: Ask = {
    kind: 'help',
    summary: 'The agent asks you to take the phone',
    reasons: [WHILE_HELPING],
    details: [],
    claim: message,
    onShown() {
      leases.begin('takeover');
      ticket.setPatience(UNTIL_ANSWERED);
    },
  };
  return askPerson(context, ask, () => {
    // The later steps of a batch were written for the screen that the person would leave.
    ticket.aim = 'anywhere';
    return 'The person has handed the phone back.';
  });
}

/** The phone stays with the agents, and the answer approves nothing. */
export function askQuestion(context: CallContext, question: string, choices: string[]): Promise<Result> {
  const ask: Ask = {
    kind: 'question',
    summary: 'The agent has a question',
    reasons: [],
    details: [],
    claim: context.filter.hideSecrets(question),
    choices: choices.map((choice) => context.filter.hideSecrets(choice)),
    onShown: () => context.ticket.setPatience(UNTIL_ANSWERED),
  };
  return askPerson(context, ask, () => 'The person has answered. An answer approves no action.').finally(() =>
    context.ticket.setPatience(ORDINARY_PATIENCE),
  );
}

/** Records and shows a card, and waits for its answer. `approved` gives the message of the result. */
export async function askPerson(context: CallContext, ask: Ask, approved: () => string): Promise<Result> {
  const { agent, ticket, leases, journal } = context;
  const { unrecorded = [], apps = [], onShown, ...card } = ask;
  const namesakes = await Promise.all(apps.map(({ id }) => namesakeFacts(context, id)));
  card.details = [...card.details, ...namesakes.flat()];
  // Another request that woke with this one may have handed the phone to the person.
  do await untilLive(context);
  while (leases.hold);
  const admission = admissionOf(
    context,
    apps.map(({ id }) => id),
  );
  const reasons = [...card.reasons, ...admission.reasons];
  const verdict: Verdict = { decision: 'ask', effect: 'interact', reasons };
  const entry = journal.intent({
    ...bareIntent(context, card.summary, verdict),
    claim: card.claim && withoutPasswordShapes(card.claim, NOT_STORED),
    details: card.details,
    asks: card.kind,
  });
  const details = [...unrecorded, ...card.details];
  let posted: PostedCard | undefined;
  let result: Result;
  try {
    posted = post(context, entry, {
      ...card,
      ...agent.tag,
      reasons,
      details,
      effect: 'interact',
      binds: [],
      warnings: [],
      offers: [],
    });
    onShown?.();
    ticket.waitingFor = `The person has not ${card.kind === 'help' ? 'handed the phone back' : 'answered'} yet.`;
    await ticket.until(() => posted?.answer !== undefined);
    takeAnswer(context, entry, posted, card);
    admission.approved();
    result = { status: 'done', message: approved() };
  } catch (error) {
    result = resultOfError(error);
  }
  posted?.withdraw(result.status === 'done' ? undefined : result.message);
  entry.outcome(result);
  if (card.kind === 'help' && posted && !posted.answer) offerHandBack(context, entry);
  return result;
}

/**
 * A paired device hands the phone back only by signing a card, so one takes the place of a request for help that was
 * withdrawn. Its answer is recorded as the answer to that request.
 */
function offerHandBack({ agent, cards, handsBackByCard }: CallContext, entry: JournalEntry): void {
  if (!handsBackByCard()) return;
  const question: Question = {
    ...agent.tag,
    kind: 'help',
    summary: 'The phone is still yours',
    reasons: [WHILE_HELPING],
    intent: entry.stored.hash,
    details: [],
    effect: 'interact',
    binds: [],
    warnings: [],
    offers: [],
  };
  const posted = cards.post(question, ({ choice, by, approver, message }) => {
    posted.withdraw();
    entry.ruling({ choice, by, approver, message });
  });
}
