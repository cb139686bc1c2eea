import { fold } from '../../../shared/fold';
import { type Element, type Screen, TargetError } from '../model';
import { linesOf } from '../render/line';
import { quote, shorten } from '../wording';
import { accentsIn, countWords, holdsLetters, type Mention, mentionsOf } from './mentions';

const MOST_CANDIDATES = 10;
/** With this many words besides those that were asked for, a text is a sentence and not a label. */
const SENTENCE_WORDS = 3;
const ONLY_PART = 'That is only part of a text, which may mean something else. If you mean one of these, give its ref.';
const LINK =
  'A ref taps the middle. Where a link inside a sentence is could not be told: take a screenshot, then use x and y.';

/** The words are within one sentence. They can be tapped if the picture shows where they are. */
export class InSentence extends TargetError {
  readonly sentence: Element;

  constructor(sentence: Element, finding: string) {
    super(`${ONLY_PART} ${LINK}`, finding);
    this.sentence = sentence;
  }
}

export function findByRef(screen: Screen, ref: string): Element {
  const wanted = /^\[?(e\d{1,12})\]?$/.exec(ref.trim())?.[1];
  if (!wanted) throw new TargetError('That is not a ref. Give one from a snapshot, such as e12.');
  const element = screen.elements.find((candidate) => candidate.ref === wanted);
  if (element) return element;
  throw new TargetError(`The ref ${wanted} is stale: its element is not on the screen now. ${nextStep(screen)}`);
}

/**
 * A whole label beats the first words of one, and a control beats a heading that reads the same. Later words never
 * name a target: "order" is not "Cancel order".
 */
export function findByText(screen: Screen, text: string): Element {
  const wanted = fold(text);
  if (wanted === '') throw new TargetError('The text to look for is empty. Give a label from a snapshot.');
  const near = screen.elements.filter((element) => holdsLetters(element, text));
  const tests: ((element: Element) => boolean)[] = [
    (element) => mentionsOf({ ...element, value: '' }, text).some(isWholeLine),
    ({ value = '' }) => fold(value) === wanted,
    (element) => mentionsOf(element, text).some((mention) => leads(mention) && !isInSentence(element, mention)),
  ];
  for (const test of tests) {
    const inFront = preferring(near.filter(test), ({ obscured }) => obscured !== 'behind dialog');
    const controls = preferring(inFront, ({ control }) => control);
    const [found, ...others] = preferring(controls, ({ label }) => accentsIn(label) === accentsIn(text));
    if (found && others.length > 0) throw ambiguous(screen, text, [found, ...others]);
    if (found) return found;
  }
  const finding = [`No element reads ${quote(shorten(text, 80))}.`, ...nearMisses(screen, text)].join('\n');
  if (near.length === 0) throw new TargetError(`That text is not on the screen. ${nextStep(screen)}`, finding);
  const [sentence, ...others] = near.filter((element) => !element.obscured && mentionsOf(element, text).length > 0);
  if (sentence && others.length === 0 && mentionsOf(sentence, text).every((each) => isInSentence(sentence, each)))
    throw new InSentence(sentence, finding);
  const mayBeLink = near.some((element) => mentionsOf(element, text).length > 0);
  throw new TargetError(mayBeLink ? `${ONLY_PART} ${LINK}` : ONLY_PART, finding);
}

/** Whether a person could read these words on the screen now. */
export function showsText(screen: Screen, text: string): boolean {
  return screen.elements.some((element) => !element.obscured && mentionsOf(element, text).length > 0);
}

/** A text that is missing from a partial screen may be in the part that was not read. */
export function isWhole({ holes }: Screen): boolean {
  return holes?.every(({ isRead }) => isRead) ?? false;
}

/** Lines for an agent whose text was not found, on the elements that hold it in some other way. */
export function nearMisses(screen: Screen, text: string): string[] {
  const near = screen.elements.filter((element) => holdsLetters(element, text));
  return near.length > 0 ? ['Nearest:', ...listOf(screen, near)] : [];
}

function isWholeLine({ before, after }: Mention): boolean {
  return /(^|[\n\t])$/.test(before) && /^([\n\t]|$)/.test(after);
}

/** Apps join the texts of a row with commas, and put icons ahead of labels. */
function leads({ before }: Mention): boolean {
  return /(^|[\n\t,·•|、،])[^\p{L}\p{N}]*$/u.test(before);
}

/** Such words may be a link, which a tap in the middle of the sentence would miss. */
function isInSentence({ role, row }: Element, { before, after }: Mention): boolean {
  return role === 'text' && !row && countWords(`${before} ${after}`) >= SENTENCE_WORDS;
}

function preferring(elements: Element[], isBetter: (element: Element) => boolean): Element[] {
  return elements.some(isBetter) ? elements.filter(isBetter) : elements;
}

function nextStep(screen: Screen): string {
  return screen.gaps.length > 0
    ? 'Part of the screen could not be read: take a screenshot, then use x and y.'
    : 'Name something from the latest snapshot or reply, or swipe to bring it into view.';
}

function listOf(screen: Screen, elements: Element[]): string[] {
  const lines = elements.slice(0, MOST_CANDIDATES).map((element) => {
    const labels = element.labels.slice(0, 4).map((label) => shorten(label, 80));
    const [line = ''] = linesOf({ ...element, labels, value: shorten(element.value ?? '', 80) }, screen.state.size);
    return element.context ? `${line} by ${quote(shorten(element.context, 80))}` : line;
  });
  return elements.length > MOST_CANDIDATES ? [...lines, `and ${elements.length - MOST_CANDIDATES} more`] : lines;
}

function ambiguous(screen: Screen, text: string, candidates: Element[]): TargetError {
  const problem = `${quote(shorten(text, 80))} is ambiguous: ${candidates.length} elements match.`;
  const finding = [problem, ...listOf(screen, candidates)].join('\n');
  return new TargetError('Several elements match. Name one by its ref.', finding);
}
