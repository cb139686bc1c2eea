import { isDeepStrictEqual } from 'node:util';
import type { Case } from '../../shared/case';
import type { Verdict } from '../../shared/verdict';
import type { Observation } from '../observe/observer';
import type { Action, SessionFacts } from '../policy/action';
import { hear } from '../policy/decide';
import { TargetError } from '../screen/model';
import { type Binding, bind, bindingChange } from '../screen/query/binding';
import type { CallContext } from './context';
import { Refusal } from './result';
import type { Call, Move, Plan } from './step';

/** A plan and the verdict on it, on one reading of the screen. */
export interface Judgement {
  view: Observation;
  plan: Plan;
  action: Action;
  facts: SessionFacts;
  subject?: Case;
  verdict: Verdict;
  binding?: Binding;
}

export const POLICY_REFUSAL =
  'The profile does not allow this. Do not look for a way round it: do something else, or call ask_human.';

export async function judge(errand: CallContext, request: Call, move: Move, view: Observation): Promise<Judgement> {
  const { parts, agent } = errand;
  const { screen } = view;
  const plan = await planOn(errand, move, view);
  const carriedFrom = sourceOfText(errand, plan, view);
  const facts: SessionFacts = { grants: parts.grants.of(agent, errand.ticket), carriedFrom };
  const action: Action = { ...plan.deed, tool: request.tool };
  const heard = hear(parts.profile.profile, action, screen, facts);
  const verdict = adjust(errand, move, view, heard.verdict);
  const binding = plan.aim && bind(screen, plan.aim.element, verdict.effect === 'consequential');
  return { view, plan, action, facts, subject: heard.subject, verdict, binding };
}

/** Text may arrive a piece at a time, so what it would complete in its field counts too. */
function sourceOfText({ parts }: CallContext, { outgoing, deed }: Plan, { screen }: Observation): string | undefined {
  if (!outgoing) return undefined;
  const sourceOf = (text: string): string | undefined =>
    parts.provenance.sourceOf(text, outgoing.staysInApp ? screen.state.app : undefined);
  const begun = (deed.kind === 'type' && !deed.clear && deed.field?.value) || '';
  return sourceOf(outgoing.text) ?? (begun && !sourceOf(begun) ? sourceOf(begun + outgoing.text) : undefined);
}

async function planOn({ parts, ticket }: CallContext, move: Move, view: Observation): Promise<Plan> {
  const { device } = parts;
  const { app } = view.screen.state;
  const where = app ? device.appName(app) : 'an unknown app';
  try {
    return await move.plan({ view, profile: parts.profile.profile, device, where, signal: ticket.signal });
  } catch (error) {
    // Why a target was not found would tell of a screen that the agent may not see.
    if (!(error instanceof TargetError) || !view.hidden) throw error;
    if (view.hidden.decision === 'deny') throw new Refusal('denied', POLICY_REFUSAL, view.hidden.reasons.join(' '));
    throw new Refusal(
      'failed',
      'That target cannot be used. Call snapshot, which asks the person to let you see this screen.',
    );
  }
}

/** What the session adds to the profile's verdict: its budget, and an approval given earlier in the same series. */
function adjust({ parts }: CallContext, move: Move, view: Observation, verdict: Verdict): Verdict {
  if (verdict.decision === 'deny') return verdict;
  const objection = parts.spending.objection(parts.profile.profile.limits, !move.passive);
  if (objection) return { decision: 'deny', effect: verdict.effect, reasons: [objection] };
  if (
    verdict.decision === 'ask' &&
    verdict.effect === 'interact' &&
    move.series?.approved === seriesTerms(view, verdict)
  ) {
    return { decision: 'allow', effect: 'interact', reasons: ['It was approved together with the step before it.'] };
  }
  return verdict;
}

export function seriesTerms({ screen: { state } }: Observation, { reasons }: Verdict): string {
  return JSON.stringify([state.app, state.focus, reasons]);
}

/** How what would run now differs from what was recorded and approved, if it does. It quotes nothing from the phone. */
export function difference(then: Judgement, now: Judgement): string | undefined {
  const [was, is] = [then.view.screen.state, now.view.screen.state];
  if (was.app !== is.app) return 'Another app is in front.';
  if (was.rotation !== is.rotation || !isDeepStrictEqual(was.size, is.size))
    return 'The screen has turned or changed size.';
  const change = then.binding && now.binding && bindingChange(then.binding, now.binding);
  if (change) return change;
  if (then.verdict.effect !== now.verdict.effect) return 'The action would now have another kind of effect.';
  if (then.facts.carriedFrom !== now.facts.carriedFrom) return 'The text has since been read in another app.';
  if (then.plan.summary !== now.plan.summary || !isDeepStrictEqual(then.plan.details, now.plan.details)) {
    return 'The action would now do something else.';
  }
  return undefined;
}
