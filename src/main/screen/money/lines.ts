import type { Money } from '../../../shared/money';
import type { Element } from '../model';
import { bottomOf, enclosing, gapBetween, rightOf } from '../rects';
import { hasWords, tidy } from '../wording';
import { type Amount, moneyOf, numbersIn } from './amounts';
import { type Clues, currencyOf, localeOf, signAt, signOf, signsIn } from './currency';
import { isInSentence } from './sentence';
import { type Meaning, type Wording, wordingOf } from './words';

/** A sum on the screen, with the words that say what it is. */
export interface Line extends Wording {
  element: Element;
  /** The whole text that it stands in. */
  source: string;
  label: string;
  /** The sum as it is written. */
  text: string;
  /** Never negative. Absent if the number or its currency cannot be told. */
  sum?: Money;
  isNegative: boolean;
  hasSign: boolean;
  hasCurrency: boolean;
  isTyped: boolean;
  isInSentence: boolean;
  /** Equal for the sums that share a label, as an old price and a new one do. */
  labelled: object;
}

/** One line of one of an element's texts. */
interface Piece {
  element: Element;
  text: string;
  isTyped: boolean;
}

interface ReadPiece extends Piece {
  amounts: Amount[];
}

const QUALIFIERS: Meaning[] = ['periodic', 'yearly', 'today', 'filler', 'included'];
/** How far from a sum its caption is looked for, in reading order. It keeps the work small on a long page. */
const NEIGHBOURS = 30;
/** The most sums that are read in one text. Each one needs the whole text read again. */
const MOST_SUMS = 20;

export function linesOf(elements: Element[], localeTag: string | undefined): Line[] {
  const pieces = joinSplitSums(elements.flatMap(piecesOf)).map((piece) => ({ ...piece, amounts: sumsOf(piece) }));
  const signs = pieces.flatMap(({ text, amounts }) => [...signsIn(text), ...amounts.flatMap(({ sign }) => sign ?? [])]);
  const named = new Set(signs.flatMap(({ currencies }) => (currencies.length === 1 ? currencies : [])));
  if (pieces.some(({ text }) => /[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text))) named.add('JPY');
  const clues = { named, locale: localeOf(localeTag) };
  const used = new Set(
    pieces.flatMap(({ amounts }) =>
      amounts.flatMap(({ sign, digits }) => (sign ? [currencyOf(sign, digits, clues)] : [])),
    ),
  );
  const [only] = used.size === 1 ? used : [];
  const lines = pieces.flatMap((piece) => linesIn(piece, pieces, clues, only));
  // A bare number beside a sum is a quantity.
  const signed = new Set(lines.filter(({ hasSign }) => hasSign).map(({ labelled }) => labelled));
  // A view's description often says its text again.
  const repeats = ({ element, sum, source }: Line, at: number): boolean => {
    const last = lines[at - 1];
    return (
      !!sum &&
      last?.element === element &&
      last.sum?.value === sum.value &&
      last.source !== source &&
      last.label === lines[at]?.label
    );
  };
  return lines.filter(
    (line, at) => !repeats(line, at) && (!/^\p{Nd}+$/u.test(line.text) || !signed.has(line.labelled)),
  );
}

function piecesOf(element: Element): Piece[] {
  const texts = element.labels.flatMap((label) => label.split('\n')).map((text) => ({ text, isTyped: false }));
  // A field's hint, such as "0.00", is not a sum.
  const own = element.role === 'field' ? texts.filter(({ text }) => hasWords(text) || signOf(text)) : texts;
  return [...own, { text: element.password ? '' : (element.value ?? ''), isTyped: true }]
    .map(({ text, isTyped }) => ({ element, text: tidy(text), isTyped }))
    .filter(({ text }) => text !== '');
}

/** Numbers with no sign count where they have two decimals or are all of their text. */
function sumsOf({ text }: Piece): Amount[] {
  return numbersIn(text).filter(
    ({ sign, digits, start, end }) =>
      sign || end - start === text.length || (/[.,٫]\d\d$/.test(digits) && !/^ ?[%\p{L}]/u.test(text.slice(end))),
  );
}

function isLevel({ bounds: a }: Element, { bounds: b }: Element): boolean {
  const [lower, taller] = [Math.min(a.height, b.height), Math.max(a.height, b.height)];
  return -gapBetween(a, b) > lower / 2 && taller < 4 * lower;
}

function distanceAcross({ bounds: a }: Element, { bounds: b }: Element): number {
  return Math.max(a.x - rightOf(b), b.x - rightOf(a));
}

/** Shops set the sign, the units and the cents in views of their own. */
function joinSplitSums(pieces: Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    const text = last && areAdjacent(last, piece) ? joinedText(last.text, piece.text) : undefined;
    if (!last || text === undefined) joined.push(piece);
    else {
      const bounds = enclosing(last.element.bounds, piece.element.bounds);
      const { element, isTyped } = piece.isTyped ? piece : last;
      joined[joined.length - 1] = { element: { ...element, bounds }, text, isTyped };
    }
  }
  return joined;
}

function areAdjacent({ element: a }: Piece, { element: b }: Piece): boolean {
  const reach = 2 * Math.max(a.bounds.height, b.bounds.height);
  const isKey = [a, b].some(({ control, role }) => control && role !== 'field');
  return a.ref === b.ref || (!isKey && gapBetween(a.bounds, b.bounds) < reach && distanceAcross(a, b) < reach);
}

function joinedText(first: string, second: string): string | undefined {
  const [a, b] = [fragmentOf(first), fragmentOf(second)];
  if (!a || !b || (a.hasSign && b.hasSign)) return undefined;
  if (!/\p{Nd}$/u.test(a.number) || !/^\p{Nd}/u.test(b.number)) return first + second;
  if (/^\p{Nd}{2}$/u.test(b.number) && !/[.,]\p{Nd}\p{Nd}?$/u.test(a.number) && /\p{Nd}$/u.test(first)) {
    // "2" and "50 €" may be a quantity and a price. The space leaves that sum unread.
    return b.hasSign ? `${first} ${second}` : `${first}${/\.\p{Nd}{3}$/u.test(first) ? ',' : '.'}${second}`;
  }
  const isDigitByDigit = a.hasSign && /^\p{Nd}$/u.test(second) && !/[.,]\p{Nd}{2}$/u.test(first);
  return isDigitByDigit ? `${first} ${second}` : undefined;
}

function fragmentOf(text: string): { hasSign: boolean; number: string } | undefined {
  const bare = text.replace(/^[-−]/, '');
  const sign = signAt('start', bare) ?? signAt('end', bare);
  const number = bare.replace(sign?.text ?? '', '').trim();
  return /^[\p{Nd}⁰¹²³⁴-⁹.,'’٫٬\s-]*$/u.test(number) ? { hasSign: sign !== undefined, number } : undefined;
}

/** `only` is the currency of every sum on the screen that has a sign, if they have the same. */
function linesIn(piece: ReadPiece, pieces: ReadPiece[], clues: Clues, only: string | undefined): Line[] {
  const { element, text: source, amounts, isTyped } = piece;
  if (amounts.length === 0) return [];
  if (amounts.length > MOST_SUMS) return [unreadLine(piece)];
  const own = ownLabels(piece);
  const saysWhat = ({ meanings, isKnown }: Wording): boolean =>
    !isKnown || [...meanings].some((meaning) => !QUALIFIERS.includes(meaning));
  return amounts.flatMap((amount, at) => {
    const words = own[at] ?? '';
    const isQualifier =
      !saysWhat(wordingOf(words)) || (at === 0 && amount.start === 0 && /^\W*\(|incl|inkl/i.test(words));
    const caption = isQualifier && (at === 0 || !hasWords(words)) ? captionOf(piece, pieces) : undefined;
    const inherited = !caption && !hasWords(words) ? own.find(hasWords) : caption?.text;
    const label = `${inherited ?? ''} ${words}`
      .replace(/^[\s:：·•|,;–—-]+|[\s:：·•|,;(（–—-]+$/g, '')
      .replace(/\s+/g, ' ');
    const wording = wordingOf(signsIn(label).reduce((rest, { text }) => rest.replace(text, ' '), label));
    const [before, after] = [source.slice(0, amount.start), source.slice(amount.end)];
    if (/(?<![\d.,])(?:[2-9]|\d\d) ?[x×*] ?(?:de )?$/i.test(before) || /^ ?[x×*] ?(?:[2-9]|\d\d)/i.test(after))
      wording.meanings.add('instalment');
    if (/^ ?[+＋~]/.test(after) || (/^ ?\//.test(after) && !isRecurring(wording))) wording.meanings.add('subtotal');
    if (/[+＋] ?$/.test(before)) wording.meanings.add('extra');
    if (isTyped && /amount|betrag|montant/i.test(element.id)) wording.meanings.add('amount');

    const sign = amount.sign ?? signsIn(label)[0];
    const hasDecimals = /[.,٫]\d\d$/.test(amount.digits);
    if (!sign && !(hasDecimals && only && !isTyped && !hasWords(source)) && !namesSum(wording, hasDecimals || isTyped))
      return [];
    // The picture's reader drops some signs, so a bare number there may be in any currency.
    const assumed = !element.pictured && (hasDecimals || isTyped) ? only : undefined;
    const currency = sign ? currencyOf(sign, amount.digits, clues) : assumed;
    const isLegible = element.pictured !== 'doubtful' && caption?.element.pictured !== 'doubtful';
    return {
      ...wording,
      element,
      source: caption ? `${caption.text} ${source}` : source,
      label,
      text: source.slice(amount.start, amount.end),
      sum: currency && isLegible ? moneyOf({ ...amount, sign }, currency, clues.locale) : undefined,
      isNegative: amount.isNegative,
      hasSign: amount.sign !== undefined,
      hasCurrency: currency !== undefined,
      isTyped,
      isInSentence: isInSentence(before, after, element.control),
      labelled: caption ?? (hasWords(words) && at > 0 ? amount : piece),
    };
  });
}

/** It stands for a text with too many sums, any of which may be the total. */
function unreadLine(piece: Piece): Line {
  const { element, text: source, isTyped } = piece;
  const flags = { isKnown: true, isNegative: false, hasSign: true, hasCurrency: true, isTyped, isInSentence: false };
  return { ...flags, meanings: new Set(['total']), element, source, label: '', text: '…', labelled: piece };
}

/** Whether a label makes a number with no sign a sum. "Delivery postcode" does not. */
function namesSum({ meanings, isKnown }: Wording, looksLikeSum: boolean): boolean {
  if (!looksLikeSum) return isKnown && meanings.has('total');
  const names: Meaning[] = isKnown
    ? ['total', 'amount', 'transfer', 'subtotal', 'extra']
    : ['total', 'amount', 'transfer'];
  return names.some((meaning) => meanings.has(meaning));
}

export function isRecurring({ meanings }: Wording): boolean {
  return meanings.has('periodic') || meanings.has('yearly');
}

/** Shares out a text's words among its sums: "£0 today" and "then £9.99 a month". */
function ownLabels({ text, amounts }: ReadPiece): string[] {
  const labels: string[] = [];
  let lead = text.slice(0, amounts[0]?.start);
  amounts.forEach(({ end }, at) => {
    const next = amounts[at + 1];
    const between = next ? text.slice(end, next.start) : text.slice(end).replace(/^\.\s.*/, '');
    const mark = between.search(/[,;(（，、·•|+]|\.\s/);
    const unit = /^ ?\/ ?\p{L}+/u.exec(between)?.[0].length;
    const cut = next ? (mark >= 0 ? mark : (unit ?? (hasWords(lead) ? 0 : between.length))) : between.length;
    labels.push(`${lead} ${between.slice(0, cut)}`);
    lead = between.slice(cut);
  });
  return labels;
}

/** The words that go with a sum: ahead of it in its own control, or else level with it, or else just above it. */
function captionOf(piece: ReadPiece, pieces: ReadPiece[]): ReadPiece | undefined {
  const { element } = piece;
  const isCaption = ({ text, amounts, isTyped }: ReadPiece): boolean =>
    !isTyped && amounts.length === 0 && hasWords(text);
  const isTelling = ({ text }: ReadPiece): boolean => {
    const { meanings } = wordingOf(text);
    return !meanings.has('included') && [...meanings].some((meaning) => meaning !== 'filler');
  };
  const at = pieces.indexOf(piece);
  const near = pieces.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS).filter(isCaption);

  const inside = near.filter((other) => other.element.ref === element.ref);
  const ahead = inside.findLast((other) => pieces.indexOf(other) < at);
  if (ahead) {
    // A note may stand between the two, as in "Total", "incl. VAT", "£50".
    const earlier = pieces[pieces.indexOf(ahead) - 1];
    return earlier && inside.includes(earlier) && !isTelling(ahead) && isTelling(earlier) ? earlier : ahead;
  }
  if (inside[0]) return inside[0];

  // A button beside a sum, as in a bar at the foot of a page, is not its caption.
  const texts = near.filter(
    (other) => other.element.role === 'text' || !other.element.control || other.element.role === 'group',
  );
  const level = texts
    .filter((other) => isLevel(other.element, element))
    .sort((a, b) => distanceAcross(a.element, element) - distanceAcross(b.element, element));
  const beside = level.find(isTelling) ?? level[0];
  if (beside || (element.control && !piece.isTyped)) return beside;
  const above = texts.findLast(({ element: other }) => {
    const gap = element.bounds.y - bottomOf(other.bounds);
    return other.bounds.y < element.bounds.y && gap < 2 * other.bounds.height && distanceAcross(other, element) < 0;
  });
  const isTaken =
    above &&
    pieces.some((other) => other !== piece && other.amounts.length > 0 && isLevel(other.element, above.element));
  return isTaken ? undefined : above;
}
