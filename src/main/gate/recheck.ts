import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../shared/errors';
import { intersection, type Rect } from '../../shared/geometry';
import type { Card } from '../../shared/session';
import type { Observation } from '../observe/observer';
import { type Action, readsOnly, targetOf } from '../policy/action';
import type { Element } from '../screen/model';
import type { Difference, Scope } from '../screen/query/compare';
import { shareOf, wholeOf } from '../screen/rects';
import { timeless } from '../screen/wording';
import type { CallContext } from './context';
import type { Judgement } from './judge';
import type { Result } from './result';

/** Long enough for a timer on the screen to move. */
export const TICK_MS = 1100;

/** As a share of the screen's short side: half the size of an ordinary button. */
const FINGERTIP = 0.07;
/** As a share of the screen. */
const LARGEST_TARGET = 0.15;

const LOOK_AGAIN = 'Look at the screen, and ask again if it is still right.';
const CONSEQUENCES = {
  approved: `The approval is void, and nothing was done. ${LOOK_AGAIN}`,
  waiting: `The card was withdrawn, and nothing was done. ${LOOK_AGAIN}`,
  'asked again': 'Nothing was done, and the card came back with the difference marked.',
  'no card': `The person has had the phone, so nothing was done. ${LOOK_AGAIN}`,
};

/** Ends an action because the screen is no longer the one that it was meant for. */
export class Withdrawal extends Refusal {
  constructor(why: string, card: Card['state'] | 'asked again' | undefined) {
    super('failed', `${why} ${CONSEQUENCES[card ?? 'no card']}`);
  }

  override get result(): Refusal['result'] & Pick<Result, 'withdrawn'> {
    return { ...super.result, withdrawn: true };
  }
}

/** How what would run now differs from what the card shows or, with no card yet, from what the agent aimed at. */
export async function recheck(
  context: CallContext,
  asked: Judgement | undefined,
  now: Judgement,
  between?: Observation,
): Promise<Difference | undefined> {
  if (!asked) return sinceAimed(context, now, between);
  const scope = scopeOf(asked, context.leases.personHadPhoneSince(asked.observation));
  const difference = scope && (await screenChange(asked, now, scope, between));
  if (difference && !difference.changes && !difference.mayBeTicking) return difference;
  const why = actionChange(asked, now, scope);
  return why ? { why } : difference;
}

/** Where the tree is silent, an approval binds the text that was read around the target, and its pixels. */
async function screenChange(
  asked: Judgement,
  now: Judgement,
  scope: Scope,
  between?: Observation,
): Promise<Difference | undefined> {
  const [was, is] = [asked.observation.raw, now.observation.raw];
  const element = targetOf(asked.action)?.element;
  const place = boundArea(asked);
  const isScroll = asked.action.kind === 'swipe' && asked.action.scroll;
  if (!place || !('target' in asked.action) || isScroll || (element && hasTellingLabel(element))) {
    const picture = { place, isDrawn: element?.pictured !== undefined };
    return is.differenceFrom(was, scope, { between: between?.raw, picture });
  }
  // Only the tree's bounds are exact enough to follow a target that has moved.
  const follows = place === element?.bounds && !element.pictured;
  return is.differenceAt(was, scope, { before: place, now: (follows && boundArea(now)) || place }, between?.raw);
}

function hasTellingLabel({ role, label, pictured }: Element): boolean {
  if (role === 'field') return true;
  return role !== 'web' && role !== 'list' && pictured !== 'doubtful' && /[\p{L}\p{N}]/u.test(label);
}

/** The target's bounds or, where those are a whole page or unknown, what a fingertip covers. */
function boundArea({ action, observation }: Judgement): Rect | undefined {
  const { size } = observation.screen.state;
  const bounds = targetOf(action)?.element?.bounds;
  if (!('target' in action) || (bounds && shareOf(bounds, wholeOf(size)) < LARGEST_TARGET)) return bounds;
  const { x, y } = action.target.point;
  const reach = Math.round(FINGERTIP * Math.min(size.width, size.height));
  return intersection({ x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach }, wholeOf(size));
}

/** Notes which screen the next step of a batch or a flow is meant for. One that the person left does not become it. */
export function followAim(context: CallContext, action: Action, before: Observation, after?: Observation): void {
  // Opening the app that is already in front leaves it where it was.
  const choseScreen =
    actsOnScreen(action) || (!readsOnly(action) && before.screen.state.app !== after?.screen.state.app);
  if (after && (choseScreen || !isAimStale(context))) context.ticket.aim = after;
}

function isAimStale({ leases, ticket: { aim } }: CallContext): boolean {
  return aim !== 'anywhere' && leases.personHadPhoneSince(aim);
}

function sinceAimed(
  context: CallContext,
  { action, observation }: Judgement,
  between?: Observation,
): Difference | undefined {
  const { aim } = context.ticket;
  if (!actsOnScreen(action) || !isAimStale(context)) return undefined;
  if (typeof aim !== 'object') return { why: 'The screen may not be the one that you expect.' };
  return observation.raw.differenceFrom(aim.raw, 'content', { between: between?.raw, picture: {} });
}

/** Whether what it does depends on what is showing. */
function actsOnScreen(action: Action): boolean {
  if (action.kind === 'press') return action.key !== 'home';
  return 'target' in action || action.kind === 'type' || action.kind === 'fingerprint';
}

/** How much of the screen an approval binds. */
function scopeOf({ action, verdict }: Judgement, personHadPhone: boolean): Scope | undefined {
  if (action.kind === 'stop-app' || action.kind === 'launch-app') return undefined;
  if (verdict.effect === 'consequential' || action.kind === 'fingerprint') return 'content';
  if (!actsOnScreen(action)) return action.kind === 'look' || action.kind === 'record-screen' ? 'page' : undefined;
  const target = targetOf(action);
  if (personHadPhone || (target && (!target.element || target.element.pictured))) return 'content';
  return 'target' in action ? 'app' : 'page';
}

function actionChange(then: Judgement, now: Judgement, scope: Scope | undefined): string | undefined {
  const [was, is] = [then, now].map(({ action }) => targetOf(action)?.element);
  if (!isSameTarget(was, is, scope)) return 'The target has changed.';
  if (!isDeepStrictEqual(apartFromTarget(then.action), apartFromTarget(now.action)))
    return 'The action would now do something else.';
  const isTold = (reason: string): boolean => then.verdict.reasons.includes(reason);
  const sameRisk =
    then.verdict.effect === now.verdict.effect &&
    isDeepStrictEqual(then.verdict.kinds, now.verdict.kinds) &&
    (now.verdict.decision !== 'ask' || now.verdict.reasons.every(isTold));
  return sameRisk ? undefined : 'The action no longer carries the same risk.';
}

/** A timer in a button's label gives it a new identity. Where all text is compared, its place can stand in. */
function isSameTarget(was: Element | undefined, is: Element | undefined, scope: Scope | undefined): boolean {
  if (!was || !is) return was === is;
  if (was.checked !== is.checked || was.password !== is.password) return false;
  const lookOf = ({ id, label, bounds }: Element): unknown => [id, timeless(label), bounds.y];
  const onlyTimeDiffers = was.label !== is.label && isDeepStrictEqual(lookOf(was), lookOf(is));
  return was.identity === is.identity || (scope === 'content' && onlyTimeDiffers);
}

/** An action follows a target that has only moved. Any other member, also one that is added later, is bound. */
function apartFromTarget(action: Action): object {
  return { ...action, target: undefined, to: undefined, field: undefined, point: undefined, focused: undefined };
}
