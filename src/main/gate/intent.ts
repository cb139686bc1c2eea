import type { Sequel } from '../../shared/consequence';
import { areaOf } from '../../shared/geometry';
import type { Intent } from '../../shared/record';
import { isRiskyEffect, type Verdict } from '../../shared/verdict';
import type { Question } from '../approvals/cards';
import { SHORTEST_SECRET } from '../observe/known-values';
import type { Observation } from '../observe/observer';
import { type Action, targetOf } from '../policy/action';
import { isKeyOfPin, isPrivateEntry, withoutPasswordShapes } from '../policy/privacy/entry';
import { caseOf } from '../policy/what-if';
import type { Element, Screen } from '../screen/model';
import { locatorOf } from '../screen/query/locator';
import { attemptSummary } from './attempt';
import { consequenceOf } from './consequence/consequence';
import { sequelOf } from './consequence/sequel';
import type { CallContext } from './context';
import { bindsOf, describeAction, describeConsequence, describePayment, nameOfAppInFront } from './describe';
import type { JournalEntry } from './journal';
import type { Judgement } from './judge';
import type { Result } from './result';
import type { Step } from './step';

export const NOT_STORED = '[not stored]';

/** The argument of each tool that holds the agent's own words, which are stored as its reasons are. */
const OWN_WORDS: Partial<Record<string, string>> = { note: 'text', ask_human: 'message', propose_plan: 'goal' };

/** The intent of a call that has no action: one that failed first, or that never goes to the phone. */
export function bareIntent({ agent, call, profile, tasks }: CallContext, summary: string, verdict?: Verdict): Intent {
  const clean = (words: string): string => withoutPasswordShapes(words, NOT_STORED);
  const name = OWN_WORDS[call.tool];
  const words = name && call.arguments[name];
  const own = name &&
    typeof words === 'string' && {
      arguments: { ...call.arguments, [name]: clean(words) },
      summary: summary.replace(words, () => clean(words)),
    };
  const place = { ...agent.tag, task: tasks.of(agent).number, profileHash: profile().hash };
  return { ...call, ...place, claim: call.claim && clean(call.claim), summary, verdict, ...own };
}

/** Throws unless the intent is durable, with the screen and what the card will show. */
export function recordIntent(context: CallContext, step: Step, judgement: Judgement, card?: Question): JournalEntry {
  const { observation, subject, verdict, spend } = judgement;
  const { hidden, storesLess, stored } = observation;
  const { screen } = stored;
  // Worded anew from the stored screen, or a label that is cut short could keep half of a private value.
  const action = onScreen(judgement.action, screen);
  const described = describeAction(action, screen, context.device);
  const target = targetOf(action)?.element;
  const { typed = '' } = step;
  const isPrivate =
    action.kind === 'type' ? !target || isPrivateEntry(typed, target, screen) : withoutPasswordShapes(typed, '') === '';
  const told = hidden ? undefined : consequenceOf(action, verdict, screen);
  const consequence = told && typed && isPrivate ? { ...told, text: undefined } : told;
  const payment = card && !hidden && subject?.payment;
  const storable = payment && (storesLess ? { total: payment.total, lines: [] } : payment);
  const { summary, details } = storable
    ? describePayment(storable, described, nameOfAppInFront(context.device, screen), undefined)
    : describeConsequence(consequence, described);
  if (action.kind === 'tap' && target && isKeyOfPin(target, screen)) {
    const intent = bareIntent(
      { ...context, call: { tool: context.call.tool, arguments: {} } },
      'Tap a key of a PIN',
      verdict,
    );
    return context.journal.intent({ ...intent, app: screen.state.app }, observation);
  }
  // Nobody is asked about it, so there is no need to name what the agent may not see.
  const omitsTarget = hidden && verdict.decision === 'deny' && target;
  const element = omitsTarget ? undefined : target;
  const labels = storesLess && subject?.target && { target: { ...subject.target, labels: target?.labels ?? [] } };
  const app = 'app' in action ? (action.app ?? screen.state.app) : screen.state.app;
  const intent: Intent = {
    ...bareIntent(context, omitsTarget ? attemptSummary(context.call.tool) : summary, verdict),
    app,
    appName: app && context.device.appName(app),
    consequence,
    details,
    spend: spend && hidden ? { purchase: spend.purchase, unread: true } : spend,
    case: subject && caseOf(context.profile().profile, { ...subject, ...labels }, screen),
    target: element && {
      role: element.role,
      label: element.label,
      id: element.id,
      area: areaOf(element.bounds, screen.state.size),
      locator: locatorOf(stored.nodes(), element),
    },
  };
  if (card && context.decider() !== 'nobody') {
    // A text that was cut short could keep half of a value that the agent may see and the record may not.
    const changes = hidden
      ? undefined
      : card.changes?.filter(({ before, after }) => !storesLess || !`${before}${after}`.includes('…'));
    intent.card = { binds: hidden ? [] : bindsOf(judgement, screen), warnings: card.warnings, changes };
  }
  const matters = !hidden && (consequence || isRiskyEffect(verdict.effect));
  const sequelOn = (after: Screen): Sequel | undefined => (matters ? sequelOf(screen, after, consequence) : undefined);
  return context.journal.intent(isPrivate ? withoutTyped(intent, typed) : intent, observation, sequelOn);
}

/** The same action, with its target as another view of the screen has it. */
function onScreen(action: Action, { elements }: Screen): Action {
  const same = (target?: { element?: Element }): Element | undefined =>
    elements.find(({ ref }) => ref === target?.element?.ref);
  const element = same(targetOf(action));
  if (action.kind === 'swipe' && action.pinch) {
    const pinch = { ...action.pinch, target: { ...action.pinch.target, element: same(action.pinch.target) } };
    return { ...action, target: { ...action.target, element }, pinch };
  }
  if ('target' in action) return { ...action, target: { ...action.target, element } };
  if (action.kind === 'type') return { ...action, field: element };
  return action.kind === 'press' ? { ...action, focused: element } : action;
}

/** For a step that ended before it had an action. */
export function recordUnresolved(
  context: CallContext,
  step: Step,
  { status, quoted }: Result,
  observation: Observation | undefined,
): JournalEntry {
  const verdict: Verdict | undefined =
    status === 'denied' && quoted ? { decision: 'deny', effect: 'interact', reasons: [quoted] } : undefined;
  const intent = bareIntent(context, attemptSummary(context.call.tool, context.call.arguments), verdict);
  return context.journal.intent(withoutTyped({ ...intent, app: observation?.screen.state.app }, step.typed));
}

/** An agent's reason, without the texts that it is about to type and that could be passwords. */
export function withoutValues(reason: string | undefined, values: unknown[]): string | undefined {
  const texts = values.filter((value) => typeof value === 'string').filter(({ length }) => length >= SHORTEST_SECRET);
  return texts
    .toSorted((a, b) => b.length - a.length)
    .reduce<string | undefined>((rest, text) => rest?.replaceAll(text, '…'), reason);
}

/** Takes out text that was, or may have been, meant for a password or another private field. */
function withoutTyped(intent: Intent, typed: string | undefined): Intent {
  if (!typed) return intent;
  return {
    ...intent,
    arguments: { ...intent.arguments, text: NOT_STORED },
    claim: intent.claim?.replaceAll(typed, NOT_STORED),
    details: intent.details?.map((fact) => (fact.value === typed ? { ...fact, value: NOT_STORED } : fact)),
  };
}
