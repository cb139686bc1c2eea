import { areaOf } from '../../shared/geometry';
import type { GrantOffer } from '../../shared/session';
import type { GrantScope } from '../../shared/verdict';
import type { Question } from '../approvals/cards';
import { addressesAgent } from '../policy/privacy/injection';
import { describeElement } from '../screen/render/text';
import type { Approval } from './ask';
import type { CallContext } from './context';
import type { Judgement } from './judgement';
import type { Call } from './step';

export function questionFor({ agent, parts }: CallContext, request: Call, judgement: Judgement): Question {
  const { view, plan, verdict, binding } = judgement;
  const element = plan.aim?.element;
  const warnings = [...(plan.warnings ?? [])];
  if (view.screen.elements.some(({ labels }) => labels.some(addressesAgent))) {
    warnings.push('Text on this screen seems to give orders to an AI agent. The agent may be following them.');
  }
  return {
    kind: 'action',
    ...agent.tag,
    summary: plan.summary,
    effect: verdict.effect,
    reasons: verdict.reasons,
    details: plan.details ?? [],
    binds: verdict.effect === 'consequential' ? (binding?.facts ?? []) : [],
    warnings,
    claim: request.claim && parts.filter.scrub(request.claim),
    target: element && areaOf(element.bounds, view.screen.state.size),
    picture: view.picture?.jpeg,
    offers: offersFor(judgement),
  };
}

/** A grant is about the app in front, so it is offered only for a step that stays on its screen. */
function offersFor({ plan, verdict, view }: Judgement): GrantOffer[] {
  if (!verdict.grantable || !view.screen.state.app || plan.deed.kind === 'launch-app' || plan.deed.kind === 'stop-app')
    return [];
  return plan.aim?.element ? ['control', 'app'] : ['app'];
}

/** Gives the grant that came with an approval, if the card offered it. */
export function giveGrant({ agent, parts }: CallContext, judgement: Judgement, { grant }: Approval): void {
  const { app } = judgement.view.screen.state;
  if (!grant || !app || !offersFor(judgement).includes(grant.scope)) return;
  const element = grant.scope === 'control' ? judgement.plan.aim?.element : undefined;
  const scope: GrantScope = element ? { kind: 'control', app, control: element.identity } : { kind: 'app', app };
  const what = element ? `Using ${describeElement(element)}` : 'Routine actions';
  parts.grants.give(agent, { scope, summary: `${what} in ${parts.device.appName(app)}`, minutes: grant.minutes });
}
