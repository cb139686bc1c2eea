import { approverWords } from '../../../shared/approver-words';
import type { Consequence } from '../../../shared/consequence';
import { formatMoney } from '../../../shared/money';
import { CHOICE_WORDS, RUN_CANCELLED, SESSION_OVER } from '../../../shared/record';
import type { ReceiptLine } from '../../../shared/task';
import type { EntryDetail } from '../../../shared/timeline';
import { isRiskyEffect } from '../../../shared/verdict';

const LONGEST_QUOTE = 300;
const GONE = 'an action whose content was withheld or erased';

/** How each verb reads before its object, once it is done. */
const PAST = { send: 'Sent to', share: 'Shared with', delete: 'Deleted', remove: 'Removed', call: 'Called' };

const DOUBTS = {
  dialog: 'Not confirmed, since a dialog followed',
  error: 'Not confirmed, since an error followed',
  draft: 'Not confirmed, since the message stayed in its field',
};

type Wording = Pick<ReceiptLine, 'status' | 'text'>;

function placeOf({ appName, app }: EntryDetail): string {
  return appName ?? app ?? 'an unknown app';
}

function withQuote(line: string, consequence: Consequence | undefined): string {
  const letters = [...(consequence?.text?.replace(/\s+/g, ' ') ?? '')];
  const cut = letters.length > LONGEST_QUOTE ? '…' : '';
  return letters.length > 0 ? `${line}: “${letters.slice(0, LONGEST_QUOTE).join('')}${cut}”` : line;
}

function pays({ kinds, spent }: EntryDetail): boolean {
  return kinds?.[0] === 'pay' || spent !== undefined;
}

function sumOf(action: EntryDetail): string {
  const total = action.amount ?? action.spent?.sum;
  return `${total ? formatMoney(total) : 'an unknown sum'} in ${placeOf(action)}`;
}

/** What it set out to do. */
function attemptOf(action: EntryDetail): string {
  if (action.contentGone) return GONE;
  return action.kinds?.[0] === 'pay' ? `Pay ${sumOf(action)}` : withQuote(action.summary, action.consequence);
}

function done(action: EntryDetail): Wording | undefined {
  const { consequence, sequel, kinds, tool, target } = action;
  const place = placeOf(action);
  const said = (text: string): Wording => ({ status: 'done', text });
  if (consequence?.verb === 'sign-in') {
    const where = consequence.object ?? place;
    if (sequel === 'signed-in') return said(`Signed in to ${where}`);
    return said(`Submitted a password to ${where}${sequel === 'error' ? ', and an error followed' : ''}`);
  }
  // A tap on a password's field only gives it the focus.
  if (kinds?.[0] === 'password' && target?.role === 'field' && tool === 'tap') return undefined;
  if (sequel && sequel !== 'signed-in') return { status: 'unknown', text: `${DOUBTS[sequel]}: ${attemptOf(action)}` };
  if (pays(action)) {
    const isSure = kinds?.[0] === 'pay' && !/check ?out/i.test(target?.label ?? '');
    return isSure ? said(`Paid ${sumOf(action)}`) : { status: 'unknown', text: `May have paid ${sumOf(action)}` };
  }
  if (!consequence) return said(`Done: ${attemptOf(action)}`);
  const { verb, object } = consequence;
  return said(withQuote(`${object ? `${PAST[verb]} ${object}` : 'Sent'} in ${place}`, consequence));
}

function wasStopped({ status, decision, choice, message = '' }: EntryDetail): boolean {
  const [cause = ''] = message.split('\n');
  const saysStopped = cause.startsWith(RUN_CANCELLED) || cause.includes(` ${SESSION_OVER}`);
  return status === 'denied' && decision !== 'deny' && choice !== 'deny' && saysStopped;
}

function wordingOf(action: EntryDetail): Wording | undefined {
  const { status, effect, consequence, choice } = action;
  if (choice === 'self' && isRiskyEffect(effect))
    return { status: 'done', text: `You did it yourself: ${action.contentGone ? GONE : action.summary}` };
  if (action.tool === 'ask_human') return undefined;
  const matters = isRiskyEffect(effect) || consequence || pays(action);
  if (wasStopped(action))
    return matters ? { status: 'denied', text: `Stopped before it ran: ${attemptOf(action)}` } : undefined;
  if (status === 'denied') return { status, text: `Denied: ${attemptOf(action)}` };
  if (status === 'unknown') return { status, text: `Outcome unknown: ${attemptOf(action)}` };
  return status === 'done' && matters ? done(action) : undefined;
}

function withApprover(wording: Wording | undefined, action: EntryDetail): Wording | undefined {
  const who = approverWords(action);
  if (!wording || !who || !action.choice) return wording;
  return { ...wording, text: `${wording.text} · ${CHOICE_WORDS[action.choice]} by ${who}` };
}

/** Whether a later action's line says all that this one's would. `next` is the next that was not a look. */
function isToldLater(action: EntryDetail, next: EntryDetail | undefined, later: Later): boolean {
  if (action.status !== 'done') return false;
  if (action.spent) return later.purchases.has(action.spent.purchase);
  if (action.kinds?.[0] === 'password' && !action.consequence) return later.signIns.has(siteOf(action));
  const isAnswered = next && wordingOf(next) && next.app === action.app && next.kinds?.[0] === action.kinds?.[0];
  return action.sequel === 'dialog' && action.kinds !== undefined && Boolean(isAnswered);
}

/** The app and, in a browser, the site. */
function siteOf(action: EntryDetail): string {
  return JSON.stringify([action.app, action.case?.page?.hosts]);
}

interface Later {
  purchases: Set<string>;
  signIns: Set<string>;
}

/** What these actions did that matters, oldest first. A denial that repeats is told once. */
export function receiptOf(actions: EntryDetail[]): ReceiptLine[] {
  const lines: ReceiptLine[] = [];
  const later: Later = { purchases: new Set(), signIns: new Set() };
  let next: EntryDetail | undefined;
  for (const action of actions.toReversed()) {
    const wording = withApprover(wordingOf(action), action);
    const repeats = wording?.status === 'denied' && wording.text === lines.at(-1)?.text && !action.contentGone;
    const signsIn = action.consequence?.verb === 'sign-in';
    if (wording && !repeats && !isToldLater(action, next, later)) {
      lines.push({ kind: signsIn ? 'password' : (action.kinds?.[0] ?? 'other'), ...wording, entry: action.id });
    }
    if (action.spent) later.purchases.add(action.spent.purchase);
    if (signsIn && action.status === 'done') later.signIns.add(siteOf(action));
    if (action.effect !== undefined && action.effect !== 'observe' && action.status !== 'failed') next = action;
  }
  return lines.reverse();
}
