import { areaOf } from '../../shared/geometry';
import type { Intent } from '../../shared/record';
import type { Verdict } from '../../shared/verdict';
import type { Question } from '../approvals/cards';
import type { Observation } from '../observe/observer';
import { targetOf } from '../policy/action';
import { takesSecret } from '../policy/risk/control';
import { caseOf } from '../policy/what-if';
import type { Element } from '../screen/model';
import { locatorOf } from '../screen/query/locator';
import { shownNodes } from '../screen/query/nodes';
import type { CallContext } from './context';
import type { JournalEntry } from './journal';
import type { Judgement } from './judge';
import type { Result } from './result';
import type { Step } from './step';

export const NOT_STORED = '[not stored]';

/** For a call of which no more can be said. */
export function toolSummary(tool: string): string {
  return `Use the tool "${tool}"`;
}

/** The intent of a call that has no action: one that failed first, or that never goes to the phone. */
export function bareIntent({ agent, call, profile }: CallContext, summary: string, verdict?: Verdict): Intent {
  return { ...call, ...agent.tag, summary, verdict, profileHash: profile().hash };
}

/** Throws unless the intent is durable, with the screen and what the card will show. */
export function recordIntent(context: CallContext, step: Step, judgement: Judgement, card?: Question): JournalEntry {
  const { action, observation, description, subject, verdict } = judgement;
  const { screen, tree, hidden } = observation;
  const target = targetOf(action)?.element;
  // Nobody is asked about it, so there is no need to name what the agent may not see.
  const isUnseen = hidden && verdict.decision === 'deny' && target;
  const element = isUnseen ? undefined : target;
  const shown = card && context.decider !== 'nobody' ? card : undefined;
  const intent: Intent = {
    ...bareIntent(context, isUnseen ? toolSummary(context.call.tool) : description.summary, verdict),
    app: 'app' in action ? (action.app ?? screen.state.app) : screen.state.app,
    details: description.details,
    card: shown && {
      warnings: shown.warnings,
      ...(hidden ? { binds: [] } : { binds: shown.binds, changes: shown.changes }),
    },
    case: subject && caseOf(context.profile().profile, subject, screen),
    target: element && {
      role: element.role,
      label: element.label,
      id: element.id,
      area: areaOf(element.bounds, screen.state.size),
      locator: locatorOf(shownNodes(tree, screen), element),
    },
  };
  return context.journal.intent(withoutPassword(intent, step, target), observation);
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
  const intent = bareIntent(context, toolSummary(context.call.tool), verdict);
  return context.journal.intent(withoutPassword({ ...intent, app: observation?.screen.state.app }, step));
}

/** Takes out text that was, or may have been, meant for a password field. */
function withoutPassword(intent: Intent, { typed }: Step, field?: Element): Intent {
  if (!typed || (field && !takesSecret(field))) return intent;
  return {
    ...intent,
    arguments: { ...intent.arguments, text: NOT_STORED },
    claim: intent.claim?.replaceAll(typed, NOT_STORED),
    details: intent.details?.map((fact) => (fact.value === typed ? { ...fact, value: NOT_STORED } : fact)),
  };
}
