import { gistOf } from '../../screen/build/pictured';
import type { Element, PicturedLine, Screen } from '../../screen/model';
import { amountsIn } from '../../screen/money/amounts';
import { gapBetween } from '../../screen/rects';
import { isAboutRisk, isRisky, isShort, labelRisks, read } from './label';
import { VOCABULARY } from './vocabulary';

/** Gaps between lines, in heights of a line. A price with no verb of its own belongs to some button near it. */
const SAME_CONTROL = 1.5;
const SAME_OFFER = 4;

/** The scripts that the reader's models know. They give other letters as Latin ones that look alike. */
const READ_SCRIPTS = ['Latn', 'Hans', 'Hant'];
const OTHER_SCRIPT = /[\p{L}--[\p{sc=Latin}\p{sc=Han}]]/v;
/** Such as "KynuTb" for "Купить", or "De1ete". */
const GARBLED = /\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}|\p{sc=Latin}\d+\p{sc=Latin}|\p{sc=Latin}\p{sc=Han}\p{sc=Latin}/u;

/** In letters. */
const SHORTEST_WORD = 3;
const LONGEST_WORD = 20;

/** The reader drops signs such as £ and €, so two decimals are a price too. */
function hasPrice(line: Pick<Element, 'labels'>): boolean {
  return amountsIn([line]).length > 0 || line.labels.some((label) => /\d[.,]\d\d(?!\d)/.test(label));
}

/** Whether words from the picture leave open what a touch on them does. Nothing says where their control ends. */
export function isDoubtful(element: Element, screen: Screen): boolean {
  const { label, bounds, pictured } = element;
  if (!pictured) return false;
  const isLabel = /\p{L}{2}/u.test(label) && isShort(label) && !OTHER_SCRIPT.test(label) && !GARBLED.test(label);
  if (pictured === 'doubtful' || !isLabel || !isScriptRead(screen.state.locale)) return true;
  if (!isRisky(label) && (hasPrice(element) || hidesRisk(label))) return true;

  const others = screen.elements.filter((other) => other.ref !== element.ref && !other.obscured);
  const isWithin = (lines: number, other: Element): boolean => gapBetween(bounds, other.bounds) < lines * bounds.height;
  const mayBelongToIt = (other: Element): boolean => {
    if (hasPrice(other)) return isWithin(isRisky(other.label) ? SAME_CONTROL : SAME_OFFER, other);
    return !!other.pictured && (other.pictured === 'doubtful' || isRisky(other.label)) && isWithin(0.5, other);
  };
  if (others.some(mayBelongToIt)) return true;

  // A drawn dialog is not marked as one, so any text may be what "OK" or an answer to a question agrees to.
  if (VOCABULARY.dismiss.covers(read(label))) return false;
  const proceeds = VOCABULARY.proceed.has(read(label));
  return others.some(
    (other) =>
      (proceeds || (other.pictured && /[?？]/.test(other.label))) && (hasPrice(other) || isAboutRisk(other.label)),
  );
}

/** The lines on a target that name a risk or a sum which its label does not. */
export function unlabelledRisks(lines: PicturedLine[], target: Element): string[] {
  const [risks, amounts] = [target.labels.flatMap(labelRisks), amountsIn([target]).map(gistOf)];
  const saysMore = (text: string): boolean => {
    const sums = amountsIn([{ labels: [text] }]);
    return labelRisks(text).some((risk) => !risks.includes(risk)) || sums.some((sum) => !amounts.includes(gistOf(sum)));
  };
  const own = gistOf(target.labels.join(' '));
  return lines.flatMap(({ text, isLegible }) => (isLegible && saysMore(text) && !isPartOf(own, text) ? text : []));
}

/** One line of a long label can read as a command. "$4" is no part of "$4.99". */
function isPartOf(gist: string, text: string): boolean {
  return gist.includes(gistOf(text)) && !hasPrice({ labels: [text] });
}

/** A reader drops narrow spaces, as in "Buynow" or "Yesdeleteit". */
function hidesRisk(label: string): boolean {
  return (label.match(/\p{sc=Latin}+/gu) ?? []).some((word) => {
    if (word.length > LONGEST_WORD) return true;
    const cuts = Array.from({ length: word.length + 1 }, (_, at) => at).filter(
      (at) => at !== 1 && at !== word.length - 1,
    );
    return cuts.some((start) => cuts.some((end) => end - start >= SHORTEST_WORD && isRisky(word.slice(start, end))));
  });
}

function isScriptRead(locale: string | undefined): boolean {
  if (locale === undefined) return true;
  const language = /^[a-z]{2,3}(?![a-z])/i.exec(locale)?.[0];
  return !!language && READ_SCRIPTS.includes(new Intl.Locale(language).maximize().script ?? '');
}
