import type { Case } from '../../shared/case';
import { compareMoney, formatMoney, type Money, parseMoney } from '../../shared/money';
import type { Profile } from '../../shared/profile';
import type { Screen } from '../screen/model';
import { amountsIn } from '../screen/money/amounts';
import { linesOf } from '../screen/money/lines';
import { wordingOf } from '../screen/money/words';
import { layersOf } from './ceiling';
import { controlHazards } from './risk/control';

/** A screen with more is not searched for one that pays. */
const MOST_CONTROLS = 200;

export type SpendLimits = Partial<Record<'perPayment' | 'perSession' | 'perDay', Money>>;

export function spendLimitsOf({ limits }: Profile): SpendLimits {
  const written = Object.entries(limits?.spend ?? {}).filter(([, text]) => text !== undefined);
  return Object.fromEntries(written.map(([name, text]) => [name, parseMoney(text)]));
}

export function hasSpendLimit(profile: Profile): boolean {
  return layersOf(profile).some((layer) => Object.keys(spendLimitsOf(layer)).length > 0);
}

/** Whether an action with an unknown target could pay here. Only a screen that is wholly described can rule it out. */
export function mayPayOn(screen: Screen): boolean {
  const { elements, holes } = screen;
  if (elements.length === 0 || !holes || holes.some(({ kind }) => kind !== 'unreachable')) return true;
  if (amountsIn(elements.map(({ labels, value = '' }) => ({ labels: [...labels, value] }))).length > 0) return true;
  // A field named Amount has no currency sign, and "Your card will be charged" has no sum.
  if (linesOf(elements, screen.state.locale).length > 0) return true;
  if (screen.dialog?.some((text) => wordingOf(text).meanings.has('amount'))) return true;
  const controls = elements.filter(({ control }) => control);
  if (controls.length > MOST_CONTROLS) return true;
  return controls.some((control) => controlHazards(control, screen).some(({ kind }) => kind === 'pay'));
}

/** A sum with a minus sign may be a refund, or a bank's way of writing a charge, so it is no total. */
export function totalOf({ payment }: Case): Money | undefined {
  return payment?.total?.value.startsWith('-') ? undefined : payment?.total;
}

export function isOver(sum: Money | undefined, limit: Money): boolean {
  return sum?.currency === limit.currency && compareMoney(sum, limit) > 0;
}

export function paymentRefusal(profile: Profile, subject: Case): string | undefined {
  const { perPayment } = spendLimitsOf(profile);
  if (!perPayment || !isOver(totalOf(subject), perPayment)) return undefined;
  return `This is over the limit of ${formatMoney(perPayment)} for one payment.`;
}

/** Why an action cannot be held to a limit of this sum. */
export function paymentDoubt(limit: Money | undefined, subject: Case): string | undefined {
  if (!limit) return undefined;
  if (subject.mayPay) return 'A spending limit is set, and it cannot be told whether this pays.';
  if (!subject.payment) return undefined;
  const total = totalOf(subject);
  if (!total) return 'A spending limit is set, and the total cannot be told from the screen.';
  if (total.currency !== limit.currency) return `The spending limit is in ${limit.currency}, and this total is not.`;
  return subject.payment.recurrence && 'A spending limit is set, and it cannot hold the payments that follow this one.';
}
