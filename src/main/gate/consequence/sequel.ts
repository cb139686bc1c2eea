import type { Consequence, Sequel } from '../../../shared/consequence';
import type { Screen } from '../../screen/model';
import { saysPaid } from '../purchase';
import { fieldsOf } from './surroundings';

const ERROR =
  /\b(declined|failed|unsuccessful|insufficient|incorrect|invalid|went wrong|try again|unable to|could(n['’]t| not)|not (sent|delivered|completed?|placed|paid))\b/i;
const SIGNED_IN = /^(sign|log) ?-?(out|off)$|^(you(['’]re| are) (now )?)?(signed|logged) in( as .*|[.!])?$/i;

function labelsOf({ elements }: Screen): string[] {
  return elements.flatMap(({ labels }) => labels);
}

/** An input that reached the phone may still not have done its job. This says what the next screen shows of that. */
export function sequelOf(before: Screen, after: Screen, consequence?: Consequence): Sequel | undefined {
  const { verb, text } = consequence ?? {};
  const old = new Set(labelsOf(before));
  const fresh = labelsOf(after).filter((label) => !old.has(label) && !(text && label.includes(text)));
  if (verb === 'sign-in') {
    const asksAgain = fieldsOf(after).some(({ password }) => password);
    if (!asksAgain && fresh.some((label) => SIGNED_IN.test(label))) return 'signed-in';
  }

  // The page that a dialog had covered is not news.
  const isUncovered = before.dialog && !after.dialog && consequence;
  if (!isUncovered && fresh.some((label) => ERROR.test(label))) return 'error';
  const isNewDialog = after.dialog && after.dialog.join() !== before.dialog?.join();
  const asks = after.elements.filter(({ control, obscured }) => control && !obscured).length > 1;
  if (isNewDialog && (asks || !saysPaid(after))) return 'dialog';
  return verb === 'send' && text && fieldsOf(after).some(({ value }) => value?.trim() === text) ? 'draft' : undefined;
}
