import type { Consequence } from '../../shared/consequence';
import type { Intent } from '../../shared/record';
import type { Change } from '../../shared/session';
import type { Question } from '../approvals/cards';
import { type Action, targetOf } from '../policy/action';
import { isKeyOfPin, isPrivateEntry, withoutPasswordShapes } from '../policy/privacy/entry';
import type { Element, Screen } from '../screen/model';
import type { Payment } from '../screen/money/payment';
import { consequenceOf } from './consequence/consequence';
import { bindsOf } from './describe';
import type { Judgement } from './judge';

/** What the record may keep of one judged step. The journal still passes each of its texts through the privacy filter. */
export interface Storable extends Pick<Judgement, 'action' | 'subject' | 'spend'> {
  /** The tap enters a digit of a PIN, so nothing may say which key it was. */
  isKeyOfPin: boolean;
  /** Its text was, or may have been, meant for a password or another private field. */
  typesPrivate: boolean;
  /** It is refused on a hidden screen. Nobody is asked about it, so there is no need to name what it aimed at. */
  omitsTarget: boolean;
  consequence?: Consequence;
  payment?: Payment;
}

/** The judgement again, from the screen as that may be stored. A label that is cut short could keep half of a private value. */
export function storableOf(judgement: Judgement, typed = ''): Storable {
  const { observation, subject, verdict, spend } = judgement;
  const { screen } = observation.stored;
  const action = onScreen(judgement.action, screen);
  const target = targetOf(action)?.element;
  const typesPrivate =
    typed !== '' &&
    (action.kind === 'type'
      ? !target || isPrivateEntry(typed, target, screen)
      : withoutPasswordShapes(typed, '') === '');
  const labels = observation.storesLess &&
    subject?.target && { target: { ...subject.target, labels: target?.labels ?? [] } };
  const step = {
    action,
    subject: subject && { ...subject, ...labels },
    isKeyOfPin: action.kind === 'tap' && target !== undefined && isKeyOfPin(target, screen),
    typesPrivate,
  };
  if (observation.hidden) {
    const omitsTarget = verdict.decision === 'deny' && target !== undefined;
    return { ...step, omitsTarget, spend: spend && { purchase: spend.purchase, unread: true } };
  }
  const consequence = consequenceOf(action, verdict, screen);
  const payment = subject?.payment;
  return {
    ...step,
    omitsTarget: false,
    spend,
    consequence: consequence && typesPrivate ? { ...consequence, text: undefined } : consequence,
    payment: payment && observation.storesLess ? { total: payment.total, lines: [] } : payment,
  };
}

/** What the record may keep of the card that asked about it. */
export function storableCard(judgement: Judgement, { warnings, changes }: Question): Intent['card'] {
  const { hidden, storesLess, stored } = judgement.observation;
  if (hidden) return { binds: [], warnings, changes: undefined };
  // A text that was cut short could keep half of a value that the agent may see and the record may not.
  const isSafe = ({ before, after }: Change): boolean => !storesLess || !`${before}${after}`.includes('…');
  return { binds: bindsOf(judgement, stored.screen), warnings, changes: changes?.filter(isSafe) };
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
