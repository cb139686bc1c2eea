import type { ReceiptLine } from '../../../shared/task';
import type { EntryDetail } from '../../../shared/timeline';
import { isRiskyEffect } from '../../../shared/verdict';

const LEADS = { done: 'Done', unknown: 'Outcome unknown', denied: 'Denied' };

/** What these actions did that matters, oldest first. */
export function receiptOf(actions: EntryDetail[]): ReceiptLine[] {
  return actions.flatMap(({ id, status, effect, kinds, summary }) =>
    status === 'denied' || status === 'unknown' || (status === 'done' && isRiskyEffect(effect))
      ? { kind: kinds?.[0] ?? 'other', text: `${LEADS[status]}: ${summary}`, status, entry: id }
      : [],
  );
}
