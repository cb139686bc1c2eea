import type { Sequel } from '../../shared/consequence';
import { areaOf } from '../../shared/geometry';
import type { Intent } from '../../shared/record';
import { isRiskyEffect, type Verdict } from '../../shared/verdict';
import type { Question } from '../approvals/cards';
import { SHORTEST_SECRET } from '../observe/known-values';
import type { Observation } from '../observe/observer';
import { targetOf } from '../policy/action';
import { withoutPasswordShapes } from '../policy/privacy/entry';
import { caseOf } from '../policy/what-if';
import type { Screen } from '../screen/model';
import { locatorOf } from '../screen/query/locator';
import { attemptSummary } from './attempt';
import { sequelOf } from './consequence/sequel';
import type { CallContext } from './context';
import { describeAction, describeConsequence, describePayment, nameOfAppInFront } from './describe';
import type { JournalEntry } from './journal';
import type { Judgement } from './judge';
import type { Result } from './result';
import type { Step } from './step';
import { storableCard, storableOf } from './storable';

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
  const { call, device, journal } = context;
  const { observation, verdict } = judgement;
  const { screen, nodes } = observation.stored;
  const storable = storableOf(judgement, step.typed);
  if (storable.isKeyOfPin) {
    const intent = bareIntent({ ...context, call: { tool: call.tool, arguments: {} } }, 'Tap a key of a PIN', verdict);
    return journal.intent({ ...intent, app: screen.state.app }, observation);
  }
  const { action, subject, spend, consequence, payment, omitsTarget, typesPrivate } = storable;
  const described = describeAction(action, screen, device);
  const { summary, details } =
    card && payment
      ? describePayment(payment, described, nameOfAppInFront(device, screen), undefined)
      : describeConsequence(consequence, described);
  const element = omitsTarget ? undefined : targetOf(action)?.element;
  const app = ('app' in action ? action.app : undefined) ?? screen.state.app;
  const intent: Intent = {
    ...bareIntent(context, omitsTarget ? attemptSummary(call.tool) : summary, verdict),
    app,
    appName: app && device.appName(app),
    consequence,
    details,
    spend,
    case: subject && caseOf(context.profile().profile, subject, screen),
    target: element && {
      role: element.role,
      label: element.label,
      id: element.id,
      area: areaOf(element.bounds, screen.state.size),
      locator: locatorOf(nodes(), element),
    },
  };
  if (card && context.decider() !== 'nobody') intent.card = storableCard(judgement, card);
  const matters = !observation.hidden && (consequence || isRiskyEffect(verdict.effect));
  const sequelOn = (after: Screen): Sequel | undefined => (matters ? sequelOf(screen, after, consequence) : undefined);
  return journal.intent(typesPrivate ? withoutTyped(intent, step.typed) : intent, observation, sequelOn);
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
