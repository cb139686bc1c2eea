import type { Money } from '../../../shared/money';
import type { Fact } from '../../../shared/session';
import type { Screen, Target } from '../model';
import { amountsIn } from './amounts';

/** What a screen says that an action would pay. */
export interface Payment {
  /** Absent when it cannot be read or is ambiguous. */
  total?: Money;
  /** The sums on the screen, in its own words. */
  lines: Fact[];
  /** The screen's own words on later payments. */
  recurrence?: string;
  /** Why there is no total. It quotes nothing from the screen. */
  doubt?: string;
}

export function readPayment(screen: Screen, _target: Target | undefined): Payment {
  const lines = amountsIn(screen.elements).map((value) => ({ label: 'Amount', value }));
  return { lines, doubt: 'The total could not be read.' };
}
