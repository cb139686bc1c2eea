import words from '../../../../resources/words/money.json';
import { centreOf, contains } from '../../../shared/geometry';
import type { Kind } from '../../../shared/verdict';
import type { Element, Screen } from '../../screen/model';
import { amountsIn, hasSumAfterFor, isPrice } from '../../screen/money/amounts';
import { isRecurring, type Line, linesOf } from '../../screen/money/lines';
import { type Meaning, wordingOf } from '../../screen/money/words';
import { hasWords } from '../../screen/wording';
import { wordCount } from '../text';
import { namesCoupon, onlyAppliesCoupon } from './coupon';
import { type Hazard, kindsOf } from './hazard';
import { labelRisks, read, risksNamedIn } from './label';
import { Phrases } from './phrases';
import { VOCABULARY } from './vocabulary';
import { fieldBeside, isWithin } from './wrappers';

// Taking a tap for the end of a purchase lowers the count, so it needs these very words.
const RECEIPT =
  /^(thank(s| you) for your (order|purchase|payment)\b|(your )?(order|payment|purchase|transfer|booking) (is |was |has been )?(placed|confirmed|completed?|successful|sent)[.!]*$)/i;
const CLOSES = /^(ok|done|got it|continue shopping|(track|view|rate)( my| your)? order)$/i;
/** "Skip" and "No thanks" are not among these, since they may decline a tip and place the order. */
const LEAVES = /^(navigate up|(go )?back|close|cancel)$/i;
/** In words. A longer text that names a total is somebody's sentence. */
const LONGEST_CAPTION = 5;

/** A wallet's button has only its name, in any language. */
const WALLET =
  /\b(paypal|venmo|klarna|afterpay|clearpay|alipay|paytm|swish|vipps|mobilepay|twint|blik|ideal|pix|gpay)\b|支付宝/i;
const CARD = /\b(visa|mastercard|amex|maestro|apple pay|google pay)\b|[•·*●]{2} ?\d{4}\b/i;
const ADDS = /^add\b/i;
/** The lists have it as "share", but it is also what German banks put on the button that approves a payment. */
const RELEASES = /\bfreigeben$/i;
/** Next and Go also turn a page or start a search, so they say less than Continue. */
const ONWARD = Phrases.of(words.onward);
const QUESTION = /[?？؟]$/;

const NAMES_SUM: Hazard = { kind: 'pay', why: 'Its label names a sum of money.' };
const SHOWS_SUM: Hazard = { kind: 'pay', why: 'The page shows a sum of money that it may pay.' };
const MAY_PAY: Hazard = { kind: 'unknown', why: 'It goes ahead beside a sum of money, and may pay it.' };

/** A control's hazards, given the sums around it. "Send $40" pays, and so does "Confirm" beside a total. */
export function withMoney(found: Hazard[], element: Element, screen: Screen): Hazard[] {
  const kinds = kindsOf(found);
  if (kinds.includes('pay')) {
    const rest = found.filter(({ kind }) => kind !== 'pay');
    if (choosesHowToPay(element, screen) || onlyAppliesCoupon(element, screen)) return rest;
    return namesCoupon(element, screen) && showsTotal(screen) ? [...rest, MAY_PAY] : found;
  }
  const added =
    offerOf(element, screen) ??
    (kinds.length > 0 ? paymentBy(kinds, element, screen) : goingAhead(element, screen)) ??
    (namesChosenPrice(element, screen) || leadsOnFromAmount(element, screen) ? MAY_PAY : undefined);
  return added ? [...found, added] : found;
}

/** Whether it is the Done or Track order of a page or notice which says that the payment is over. */
export function closesReceipt({ label, ref }: Element, { dialog, title, elements }: Screen): boolean {
  // Only the title counts, since the rest may repeat a note that the agent typed.
  if (!CLOSES.test(label.trim()) || !RECEIPT.test(title)) return false;
  if (!dialog) return true;
  const hasChoice = elements.some((other) => other.control && other.ref !== ref && !other.obscured);
  const risks = dialog.filter((text) => text !== title && text !== label).flatMap(risksNamedIn);
  return !hasChoice && risks.every((risk) => risk === 'pay') && !dialog.some((text) => text.includes('?'));
}

/** Whether it leaves the order unpaid, or leaves one that is paid already. */
export function leavesOrder(element: Element, screen: Screen): boolean {
  return LEAVES.test(element.label.trim()) || closesReceipt(element, screen) || onlyAppliesCoupon(element, screen);
}

/** Whether there is a sum to pay: on the button, in its dialog, or as a total, even one behind that dialog. */
export function showsOrder(target: Element | undefined, screen: Screen): boolean {
  const { dialog = [], elements, state } = screen;
  if (target && endsPricedPage(target, screen)) return true;
  const own = target?.role === 'button' && !target.row ? target.labels : [];
  const isDue = ({ meanings, isKnown, label }: Line): boolean =>
    meanings.has('total') ? isKnown || wordCount(read(label)) <= LONGEST_CAPTION : isKnown && meanings.has('amount');
  const lines = linesOf(elements, state.locale);
  const has = (meaning: Meaning): boolean => lines.some(({ meanings }) => meanings.has(meaning));
  // A subtotal alone is a cart's. With charges under it, the total is just out of view.
  return hasSum([...own, ...dialog]) || lines.some(isDue) || (has('subtotal') && (has('extra') || has('tax')));
}

/** Whether it is the Continue or the last control of a page with a price and no total, as a ride or a paywall has. */
function endsPricedPage(target: Element, screen: Screen): boolean {
  const elements = inFront(screen);
  const { role, row, label } = target;
  if (row || (role !== 'button' && role !== 'group') || ADDS.test(label) || CLOSES.test(label)) return false;
  const isLast = lastChoiceOf(elements)?.ref === target.ref;
  if (fieldBeside(target, elements) || !(isLast || VOCABULARY.proceed.covers(read(label)))) return false;
  if (hasSum(target.labels)) return true;
  if (!hasSum(textsOf(elements)) && !showsAmount(elements, screen)) return false;
  const { meanings } = wordingOf(screen.title);
  return (
    VOCABULARY.proceed.has(read(label)) ||
    meanings.has('transfer') ||
    meanings.has('amount') ||
    textsOf(elements).some((text) => CARD.test(text)) ||
    elements.some(({ value = '' }) => isPrice(value)) ||
    showsOffer(screen)
  );
}

function lastChoiceOf(elements: Element[]): Element | undefined {
  return elements.findLast(
    ({ control, role, label }) =>
      control && role !== 'text' && role !== 'link' && !VOCABULARY.dismiss.covers(read(label)),
  );
}

/** A radio button such as "Pay by card" leaves the paying to a button. */
function choosesHowToPay({ role }: Element, { elements }: Screen): boolean {
  return (
    role === 'radio' && elements.some((other) => other.role === 'button' && labelRisks(other.label).includes('pay'))
  );
}

/** A button that pays with no verb for it. */
function offerOf({ role, label }: Element, screen: Screen): Hazard | undefined {
  if (role !== 'button') return undefined;
  // "Add £80" fills a wallet on a page named Add money, and a basket elsewhere.
  if (hasSum([label]) && wordingOf(screen.title).meanings.has('transfer')) return NAMES_SUM;
  if (ADDS.test(label)) return undefined;
  if (hasSumAfterFor(label)) return NAMES_SUM;
  return WALLET.test(label) && showsTotal(screen) ? SHOWS_SUM : undefined;
}

function paymentBy(kinds: Kind[], element: Element, screen: Screen): Hazard | undefined {
  const has = (...wanted: Kind[]): boolean => wanted.some((kind) => kinds.includes(kind));
  // A row's later texts are often a product's price, so only a command to confirm takes its sum from them.
  const own = element.row && !has('confirm') ? element.labels.slice(0, 1) : [element.label, ...element.labels];
  if (hasSum(own) && (!element.row || has('send', 'confirm'))) return NAMES_SUM;
  const agrees = (has('confirm', 'grant') || RELEASES.test(element.label)) && element.checked === undefined;
  if (!agrees && !has('send', 'confirm')) return undefined;
  if (screen.dialog && has('send', 'confirm') && hasSum(screen.dialog)) return SHOWS_SUM;
  if (agrees && showsTotal(screen)) return SHOWS_SUM;
  const page = pageAround(element, screen);
  const confirmsSum = has('confirm') && hasSum(textsOf(page));
  if (confirmsSum || (has('send') && showsAmount(page, screen))) return SHOWS_SUM;
  return agrees ? approvalOf(element, [...page, ...rowAround(element, screen)]) : undefined;
}

/** As a bank's Approve does, or the Accept of a request for money. "Accept cookies" says what else it is about. */
function approvalOf({ label }: Element, request: Element[]): Hazard | undefined {
  const texts = textsOf(request);
  const namesPayment = (text: string): boolean => wordingOf(text).meanings.has('amount');
  if (!hasSum(texts) || (wordCount(read(label)) > 1 && !namesPayment(label))) return undefined;
  return texts.some(namesPayment) ? SHOWS_SUM : MAY_PAY;
}

function rowAround(element: Element, screen: Screen): Element[] {
  const row = screen.elements.find((each) => each.row && isWithin(element, screen, ({ ref }) => ref === each.ref));
  return row ? inFront(screen).filter(({ bounds }) => contains(row.bounds, centreOf(bounds))) : [];
}

/** As "Choose Comfort" does, under a list of fares in which Comfort is selected. */
function namesChosenPrice(button: Element, screen: Screen): boolean {
  if (button.role !== 'button' || ADDS.test(button.label)) return false;
  const isNamed = (name: string): boolean => /\p{L}{2}/u.test(name) && button.label.includes(name);
  return inFront(screen).some(
    ({ ref, selected, checked, labels }) =>
      (selected || checked) && ref !== button.ref && labels.some(isNamed) && hasSum(labels),
  );
}

/** Whether it is a Next or Go that ends a page with one sum, or with a named total, as a transfer or a fare has. */
function leadsOnFromAmount(button: Element, screen: Screen): boolean {
  if (button.row || !ONWARD.covers(read(button.label))) return false;
  const elements = inFront(screen);
  if (lastChoiceOf(elements)?.ref !== button.ref || fieldBeside(button, elements)) return false;
  const page = pageAround(button, screen);
  const lines = linesOf(page, screen.state.locale).filter(({ meanings }) => !meanings.has('aside'));
  const isNamed = lines.some(({ meanings }) => meanings.has('total') || meanings.has('amount'));
  return (isNamed || lines.length === 1) && showsAmount(page, screen);
}

/** A plain Continue may be the last step of a checkout or an earlier one, so it is not counted as the total. */
function goingAhead(element: Element, screen: Screen): Hazard | undefined {
  if (!element.control || element.checked !== undefined || !VOCABULARY.proceed.has(read(element.label)))
    return undefined;
  const sums = amountsIn([{ labels: [element.label] }]);
  const said = read(sums.reduce((rest, sum) => rest.replace(sum, ' '), element.label));
  if (closesReceipt(element, screen)) return undefined;
  const isPlain = VOCABULARY.proceed.covers(said);
  if (isPlain && sums.length > 0) return NAMES_SUM;
  const answers = !element.row && QUESTION.test(screen.title) && hasSum(textsOf(pageAround(element, screen)));
  if (answers) return MAY_PAY;
  if (!isPlain) return undefined;
  if (screen.dialog) return hasSum(screen.dialog) ? MAY_PAY : undefined;
  // Done under a lone sum closes a transfer's receipt.
  const followsAmount = !CLOSES.test(element.label) && showsAmount(pageAround(element, screen), screen);
  return followsAmount || showsTotal(screen) || showsOffer(screen) ? MAY_PAY : undefined;
}

export function hasSum(labels: string[]): boolean {
  return amountsIn([{ labels }]).length > 0;
}

function textsOf(elements: Element[]): string[] {
  return elements.flatMap(({ labels, value }) => (value ? [...labels, value] : labels));
}

function inFront({ elements }: Screen): Element[] {
  return elements.filter(({ obscured }) => obscured !== 'behind dialog');
}

function showsTotal(screen: Screen): boolean {
  return linesOf(inFront(screen), screen.state.locale).some(
    ({ isKnown, meanings }) => isKnown && meanings.has('total'),
  );
}

/** A subscription's price, or a sum that has been picked, such as a tip. */
function showsOffer(screen: Screen): boolean {
  const elements = inFront(screen);
  const isPicked = ({ selected, checked, label }: Element): boolean => Boolean(selected || checked) && isPrice(label);
  return elements.some(isPicked) || linesOf(elements, screen.state.locale).some(isRecurring);
}

/** What is in front, without a list's rows. Beside a chat's Send, the messages and the draft's sentences are left out too. */
function pageAround(button: Element, screen: Screen): Element[] {
  const isList = ({ scrollable, role }: Element): boolean => scrollable || role === 'list';
  const draft = isWithin(button, screen, isList) ? undefined : fieldBeside(button, screen.elements);
  const isMessage = (each: Element): boolean =>
    each === draft
      ? hasWords(each.value ?? '') && !isPrice(each.value ?? '')
      : each.role !== 'field' && isWithin(each, screen, isList);
  return inFront(screen).filter(
    (each) => !each.row && !isWithin(each, screen, ({ row }) => row) && !(draft && isMessage(each)),
  );
}

/** As a lone price does, or "Amount: €40", "Send €40 to Sam", or a number in a field named Amount. */
function showsAmount(page: Element[], { state }: Screen): boolean {
  const texts = textsOf(page);
  // A sign may be a text of its own.
  if (texts.some((text, at) => isPrice(text) || isPrice(text + (texts[at + 1] ?? '')))) return true;
  const namesAmount = ({ isKnown, meanings, hasSign, isTyped }: Line): boolean =>
    (isKnown && (meanings.has('amount') || meanings.has('total'))) ||
    (hasSign && !isTyped && (meanings.has('amount') || meanings.has('transfer')));
  return linesOf(page, state.locale).some(namesAmount);
}
