import { isDeepStrictEqual } from 'node:util';
import type { Case } from '../../shared/case';
import { Refusal } from '../../shared/errors';
import type { Card } from '../../shared/session';
import type { Spend } from '../../shared/spend';
import { DECISIONS, EFFECTS, type Verdict } from '../../shared/verdict';
import type { Observation } from '../observe/observer';
import { type Action, appStoppedBy, readsOnly, type ToolAction } from '../policy/action';
import { decide } from '../policy/decide';
import { placeOf } from '../policy/privacy/provenance';
import { isAddressBar } from '../policy/risk/keys';
import { withinTask } from '../policy/task-bounds';
import { TargetError } from '../screen/model';
import { isSameWindow } from '../screen/query/compare';
import { stopAtUndecidedApp } from './app-question';
import type { CallContext } from './context';
import { type Description, describeAction, nameOfAppInFront } from './describe';
import { Withdrawal } from './recheck';
import type { Step } from './step';

/** An action and the verdict on it, on one observation. */
export interface Judgement {
  action: Action;
  observation: Observation;
  description: Description;
  verdict: Verdict;
  /** What the action amounts to, if it could be assessed. */
  subject?: Case;
  /** What it adds to the money spent, if it runs. */
  spend?: Spend;
}

const POLICY_REFUSAL =
  'The profile does not allow this. Do not look for a way round it: do something else, or call ask_human.';

/** Has the tool name its action on this screen. `card` is the state of the step's card, if it has one. */
export async function resolve(
  { device, profile }: CallContext,
  step: Step,
  observation: Observation,
  card: Card['state'] | undefined,
): Promise<Action> {
  try {
    const where = nameOfAppInFront(device, observation.screen);
    return await step.resolve({ observation, profile: profile().profile, where });
  } catch (error) {
    if (!(error instanceof TargetError)) throw error;
    // Why a target was not found would tell of a screen that the agent may not see.
    const { hidden } = observation;
    stopAtUndecidedApp(hidden, card);
    if (hidden?.decision === 'deny') throw new Refusal('denied', POLICY_REFUSAL, hidden.reasons.join(' '));
    if (card) throw new Withdrawal('The target has changed or is gone.', card);
    if (!hidden) throw error;
    const advice = 'Call snapshot, which asks the person to let you see this screen.';
    throw new Refusal('failed', `That target cannot be used. ${advice}`);
  }
}

export function judge(context: CallContext, step: Step, action: Action, observation: Observation): Judgement {
  const { agent, ticket, call, device, grants, budget, launched, ownApp } = context;
  const { profile } = context.profile();
  const carriedFrom = sourceOfText(context, action, observation);
  // Before the grants are read, since those of a task that has gone idle end here.
  const { plan, isUsedUp } = context.tasks.of(agent);
  const facts = {
    grants: grants.of(agent, ticket.id),
    carriedFrom,
    launched,
    ownApp,
    limitsSpending: context.payments.hasPlan,
    written: context.payments.written,
  };
  const { subject, ...byProfile } = partsOf(action, call.tool)
    .map((part) => decide(profile, part, observation.screen, facts))
    .reduce((a, b) => (weightOf(b) > weightOf(a) ? b : a));
  const bounds = plan && { apps: plan.apps.map(({ id }) => id), isUsedUp };
  const verdict = subject && bounds ? withinTask(byProfile, subject, bounds, facts.grants) : byProfile;
  const judgement = {
    action,
    observation,
    subject,
    verdict,
    description: describeAction(action, observation.screen, device),
  };
  if (verdict.decision === 'deny') return judgement;
  const objection = budget.objection(profile.limits, !readsOnly(action));
  if (objection)
    return {
      ...judgement,
      verdict: { decision: 'deny', effect: verdict.effect, kinds: verdict.kinds, reasons: [objection] },
    };
  if (subject?.payment || subject?.mayPay) return context.payments.judge(context, judgement);
  const reason =
    (continuesSeries(step.series?.approved, judgement) && 'It was approved together with the step before it.') ||
    (onlyUncovers(context, judgement) && 'It only uncovers the target of the next step, which is judged by itself.');
  return reason ? { ...judgement, verdict: { decision: 'allow', effect: 'interact', reasons: [reason] } } : judgement;
}

/** The stricter decision counts. Of two that are the same, the one with the graver effect does. */
function weightOf({ decision, effect }: Verdict): number {
  return DECISIONS.indexOf(decision) * EFFECTS.length + EFFECTS.indexOf(effect);
}

/** A fresh launch also stops the app, so it has to pass the rules for that too. */
function partsOf(action: Action, tool: string): ToolAction[] {
  const stops = action.kind === 'launch-app' && action.fresh;
  return [{ ...action, tool }, ...(stops ? [{ kind: 'stop-app', app: action.app, tool: 'stop_app' } as const] : [])];
}

/** This takes no card and none of a grant, where only the profile's default asks and there is someone to ask. */
function onlyUncovers({ decider }: CallContext, { action, verdict }: Judgement): boolean {
  if (action.kind !== 'press' || !action.uncovers || decider() === 'nobody') return false;
  return verdict.grantable === true || verdict.grant !== undefined;
}

/** Fails before a card is shown for a stop that the phone would refuse. A denial comes first, and tells nothing of the app. */
export async function checkStop({ device, ticket }: CallContext, { action, verdict }: Judgement): Promise<void> {
  const app = appStoppedBy(action);
  if (app && verdict.decision !== 'deny') await device.checkStop?.(app, ticket.signal);
}

export function denial({ decider, denials }: CallContext, { verdict }: Judgement): Refusal {
  if (decider() === 'person') denials.count('profile');
  return new Refusal('denied', POLICY_REFUSAL, verdict.reasons.join(' '));
}

/** Counts an action that is about to run against the budget, its task, and the grant that allowed it. */
export function countAction(context: CallContext, { action, verdict, subject }: Judgement): void {
  const { budget, denials, grants, tasks, agent, flowSums, changed } = context;
  if (readsOnly(action)) return;
  if (subject?.payment?.total) flowSums?.add(subject.payment.total);
  budget.count();
  tasks.of(agent).count(verdict.effect === 'interact' && !(action.kind === 'press' && action.uncovers));
  denials.reset('profile');
  if (verdict.grant) grants.spend(verdict.grant);
  changed();
}

/** Where the text that this action puts on the phone was read, if that was in another app or on another site. */
function sourceOfText({ provenance }: CallContext, action: Action, { screen }: Observation): string | undefined {
  if (action.kind === 'type' && action.secret) return action.secret.from?.app;
  if (action.kind === 'open-url') return provenance.sourceOf(action.url);
  if (action.kind === 'launch-app' && action.arguments?.length)
    return provenance.sourceOf(action.arguments.map(({ value }) => value).join('\n'));
  if (action.kind === 'write-clipboard') return provenance.sourceOf(action.text);
  if (action.kind !== 'type' || action.text === '') return undefined;
  const { field, text, clear } = action;
  const app = field && isAddressBar(field) ? undefined : placeOf(screen);
  // Text may arrive a piece at a time, so what it would complete in its field counts too.
  const begun = (!clear && field?.value) || '';
  const completes = begun !== '' && !provenance.sourceOf(begun, app);
  return provenance.sourceOf(text, app) ?? (completes ? provenance.sourceOf(begun + text, app) : undefined);
}

function continuesSeries(approved: Judgement | undefined, { verdict, observation }: Judgement): boolean {
  return (
    approved !== undefined &&
    verdict.decision === 'ask' &&
    verdict.effect === 'interact' &&
    isDeepStrictEqual(verdict.reasons, approved.verdict.reasons) &&
    isSameWindow(observation.screen.state, approved.observation.screen.state)
  );
}
