import type { Money } from '../../shared/money';
import { totalOf } from '../policy/spend';
import type { Screen } from '../screen/model';
import type { Stopwatch } from '../system/stopwatch';
import type { CallContext } from './context';
import type { Judgement } from './judge';

// Telling that two taps are one purchase lowers the count, so it needs these very words. Any others count twice.
const CHECKOUT = /^((go|proceed|continue) to )?check ?out$/;
const PAY = /^(pay( now)?|place( your)? order)$/;
const CONFIRM = /^confirm( payment| purchase| order| and pay)?$/;
const STAGES = [CHECKOUT, PAY, CONFIRM];
const ONWARD = /^(next|continue)$/;
const ALREADY_PAID =
  /\b(thank|placed|paid|charged|succe|complete|confirmed|approved|receipt|received|sent|again|another|next payment|on its way)/i;

const LONGEST_MS = 10 * 60_000;

/** A purchase that a later tap may go on with. */
export interface Purchase {
  id: string;
  /** What has been counted for it. */
  counted: Money | undefined;
  /** Its latest step that paid. */
  last: Judgement;
  agent: CallContext['agent'];
  age: Stopwatch;
}

/** The words on what a single tap lands on, without any sum. */
function wordsOf({ action }: Judgement): string {
  const label = action.kind === 'tap' && action.count === 1 ? action.target.element?.label : undefined;
  return (label?.toLowerCase().match(/\p{L}+/gu) ?? []).join(' ');
}

/** A tap beside a total whose words do not say that it pays, such as "Choose delivery". */
function isUnsure(judgement: Judgement): boolean {
  return judgement.subject?.mayPay === true && !judgement.subject.payment && wordsOf(judgement) !== '';
}

/** The first stage is all that leads up to paying. */
function stageOf(judgement: Judgement): number {
  return isUnsure(judgement) ? 0 : STAGES.findIndex((stage) => stage.test(wordsOf(judgement)));
}

export function saysPaid({ elements }: Screen): boolean {
  return elements.some(({ labels }) => labels.some((label) => ALREADY_PAID.test(label)));
}

/** Whether an action that pays nothing only fills in the pages between Checkout and Pay. */
export function fillsIn({ last }: Purchase, judgement: Judgement): boolean {
  const { action, verdict } = judgement;
  if (stageOf(last) !== 0 || verdict.effect !== 'interact') return false;
  if (action.kind === 'tap') return action.target.element?.role === 'field' || ONWARD.test(wordsOf(judgement));
  if (action.kind === 'press') return action.key === 'hide_keyboard';
  return action.kind === 'type' || (action.kind === 'swipe' && Boolean(action.scroll));
}

export function continues({ agent, leases }: CallContext, purchase: Purchase, next: Judgement): boolean {
  const { last, counted } = purchase;
  const [before, now] = [last.observation.screen, next.observation.screen];
  const total = next.subject && totalOf(next.subject);
  const label = next.action.kind === 'tap' && next.action.target.element?.label;
  const goesOn =
    agent === purchase.agent &&
    purchase.age.elapsedMs < LONGEST_MS &&
    !leases.personHadPhoneSince(last.observation) &&
    before.state.app === now.state.app &&
    !before.elements.some((element) => element.label === label) &&
    !saysPaid(now);
  const stage = stageOf(last);
  if (goesOn && stage === 0 && isUnsure(next)) return true;
  if (!goesOn || !total || stage < 0 || stageOf(next) <= stage) return false;
  if (counted && counted.currency !== total.currency) return false;
  // Pay may well have charged, unless all that it did was to ask about the same sum.
  return stage === 0 || (now.dialog !== undefined && counted?.value === total.value);
}
