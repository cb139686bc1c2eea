import { areaOf } from '../../shared/geometry';
import type { Intent } from '../../shared/record';
import type { Verdict } from '../../shared/verdict';
import { takesSecret } from '../policy/risk/control';
import { caseOf } from '../policy/what-if';
import { locatorOf } from '../screen/query/locator';
import { shownNodes } from '../screen/query/nodes';
import type { CallContext } from './context';
import type { Judgement } from './judgement';
import type { Call, Move } from './step';

export const NOT_STORED = '[not stored]';

/** For a call of which no more can be said. */
export function toolSummary(tool: string): string {
  return `Use the tool "${tool}"`;
}

/** The intent of a call that has no plan: one that failed first, or that never goes to the phone. */
export function bareIntent({ agent, parts }: CallContext, request: Call, summary: string, verdict?: Verdict): Intent {
  return { ...request, ...agent.tag, summary, verdict, profileHash: parts.profile.hash };
}

export function intentOf(errand: CallContext, request: Call, judgement: Judgement): Intent {
  const { view, plan, subject, verdict } = judgement;
  const { state } = view.screen;
  // Nobody is asked about it, so there is no need to name what the agent may not see.
  const isUnseen = view.hidden && verdict.decision === 'deny' && plan.aim?.element;
  const element = isUnseen ? undefined : plan.aim?.element;
  return {
    ...bareIntent(errand, request, isUnseen ? toolSummary(request.tool) : plan.summary, verdict),
    app: 'app' in plan.deed ? (plan.deed.app ?? state.app) : state.app,
    details: plan.details,
    case: subject && caseOf(errand.parts.profile.profile, subject, view.screen),
    target: element && {
      role: element.role,
      label: element.label,
      id: element.id,
      area: areaOf(element.bounds, state.size),
      locator: locatorOf(shownNodes(view.tree, view.screen), element),
    },
  };
}

/** Takes out text that was, or may have been, meant for a password field. */
export function withoutPassword(intent: Intent, { typed }: Move, judgement?: Judgement): Intent {
  const field = judgement?.plan.aim?.element;
  if (!typed || (field && !takesSecret(field))) return intent;
  return {
    ...intent,
    arguments: { ...intent.arguments, text: NOT_STORED },
    claim: intent.claim?.replaceAll(typed, NOT_STORED),
    details: intent.details?.map((fact) => (fact.value === typed ? { ...fact, value: NOT_STORED } : fact)),
  };
}
