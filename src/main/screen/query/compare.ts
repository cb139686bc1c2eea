import { isDeepStrictEqual } from 'node:util';
import { diffArrays } from 'diff';
import type { Rect } from '../../../shared/geometry';
import type { Change } from '../../../shared/session';
import { gistOf } from '../build/pictured';
import type { Element, Screen } from '../model';
import { amountsIn } from '../money/amounts';
import { bottomOf, gapBetween, shareOf } from '../rects';
import { appNodes, type PhoneState, type UiNode, type UiTree } from '../tree';
import { distinct, shorten } from '../wording';
import { type Pixels, showSameShapes } from './pixels';
import { type Ticking, tickingOf, worstOf } from './ticking';

const MOST_CHANGES = 8;
const LONGEST_CHANGE = 200;
/** The share of the screen's long edge that a status bar takes at most. */
const STATUS_BAR = 0.065;
/** The share of the screen's height, above and below a target, within which text is around it. */
const AROUND = 0.25;
/** A score or a frame count. */
const COUNTER = /(?<![\d.,])\d[\d.,]{0,6}(?![\d.,])/g;
const CLOCK_OR_CHARGE = /^\s*(?:\p{Nd}{1,2}[:.∶]\p{Nd}\p{Nd}(?:\s?[AP]M)?|\p{Nd}{1,3}\s?%)\s*$/iu;
const CHARACTER_COUNT = /^\p{Nd}+\s?\/\s?\p{Nd}+$/u;

/** A screen at one moment. `tree` is what `screen` was built from, and `at` is on the `performance.now()` clock. */
export interface Reading {
  screen: Screen;
  tree?: UiTree;
  /** The lines that were read from the picture, before masking. */
  pictured?: Element[];
  at: number;
}

/**
 * How much has to be the same. Each scope includes the one before it.
 * - `app`: the app in front, and the shape of the screen.
 * - `page`: the title and the site.
 * - `content`: all text and state, except what ticks by itself.
 */
export type Scope = 'app' | 'page' | 'content';

export interface Difference {
  /** Quotes nothing from the phone. */
  why: string;
  /** Set where it is still the same page, and the difference can be shown. */
  changes?: Change[];
  /** What differs may be timers. One more reading, a second later, can tell. */
  mayBeTicking?: boolean;
}

export interface Allowances {
  /** A reading between the two. What kept the pace of a timer over both intervals is one. */
  between?: Reading;
  /** The refs of the fields that have been typed into since, which changes them and brings up a keyboard. */
  typedInto?: string[];
  /** Without this, only the trees are compared. */
  picture?: PictureTerms;
}

/** What has to be the same in the picture, where the tree is silent. */
export interface PictureTerms {
  /** Where the action lands. Without it, all the text that was read is around it. */
  place?: Rect;
  /** Whether the target is itself drawn text. Then the words of the whole screen belong to it, as in a drawn form. */
  isDrawn?: boolean;
  /** The target's own pixels, if it has no label. One is absent if there was no picture. */
  pixels?: { before?: Pixels; now?: Pixels };
}

/** The one answer to "is this the same screen?". It is absent if so. */
export function compareScreens(
  before: Reading,
  now: Reading,
  scope: Scope,
  allowances: Allowances = {},
): Difference | undefined {
  return compareWords(before, now, scope, allowances) ?? comparePixels(allowances.picture?.pixels);
}

function comparePixels({ before, now }: PictureTerms['pixels'] = {}): Difference | undefined {
  return !before || (now && showSameShapes(before, now)) ? undefined : { why: 'The target looks different.' };
}

function compareWords(
  before: Reading,
  now: Reading,
  scope: Scope,
  { between, typedInto, picture }: Allowances,
): Difference | undefined {
  const [was, is] = [before.screen, now.screen];
  const differs = (why: string, textsOf: (reading: Reading) => string[]): Difference | undefined => {
    const result = compareTexts(textsOf, before, now, between);
    return result === 'ticked' ? undefined : { why, mayBeTicking: result === 'unproven' };
  };

  const ofApp = appChange(was.state, is.state);
  if (ofApp || scope === 'app') return ofApp;

  if (was.site !== is.site) return { why: 'The browser has gone to another site.' };
  // Where the title is a guess, it could be any text of the heading. Typing may change those, as in a search bar.
  const titles = ({ screen }: Reading): string[] => [screen.title, ...(typedInto ? [] : headingOf(screen))];
  const ofTitle = differs("The screen's title has changed.", titles);
  if (ofTitle || scope === 'page') return ofTitle;

  if (!isSameWindow(was.state, is.state)) return { why: 'Another window has the focus.' };
  const why = 'What is on the screen has changed.';
  if (typedInto) return showsSomethingNew(before, now, typedInto) ? { why } : undefined;
  const ofContent = differs(why, (reading) => [
    ...nodesOf(reading).flatMap(textsAndState),
    ...(picture ? picturedTexts(reading, picture, before) : []),
  ]);
  const changes = ofContent ? changesBetween(before, now) : [];
  return ofContent && changes.length > 0 ? { ...ofContent, changes } : ofContent;
}

/** For where there is no tree to compare. */
export function isSameWindow(a: PhoneState, b: PhoneState): boolean {
  return a.focus === b.focus && !appChange(a, b);
}

function appChange(was: PhoneState, is: PhoneState): Difference | undefined {
  if (was.app !== is.app || was.locked !== is.locked) return { why: 'Another app is in front.' };
  const sameShape = was.rotation === is.rotation && isDeepStrictEqual(was.size, is.size);
  return sameShape ? undefined : { why: 'The screen has been rotated or resized.' };
}

function compareTexts(
  textsOf: (reading: Reading) => string[],
  before: Reading,
  now: Reading,
  between: Reading | undefined,
): Ticking {
  const [was, is, mid] = [textsOf(before), textsOf(now), between && textsOf(between)];
  if (was.length !== is.length) return 'changed';
  const results = was.map((text, at): Ticking => {
    const later = is[at] ?? '';
    if (text === later) return 'ticked';
    const result = tickingOf(text, later, now.at - before.at, was.slice(0, at).findLast(isText));
    if (result !== 'unproven' || !between) return result;
    const moves = [text, later].every((end) => end !== mid?.[at]);
    return moves && tickingOf(mid?.[at] ?? '', later, now.at - between.at) === 'unproven' ? 'ticked' : 'changed';
  });
  return worstOf(results);
}

/** Straight from the tree, so that nothing which the snapshot leaves out or masks can change unnoticed. */
function nodesOf({ tree, screen }: Reading): UiNode[] {
  return (tree ? appNodes(tree) : [])
    .filter((node) => !isStatus(node.text || node.description, node.bounds, screen))
    .toSorted((a, b) => a.bounds.y - b.bounds.y || a.bounds.x - b.bounds.x);
}

/** A sum counts wherever it is. A line that reads as it did `before`, but for a reader's slips, is given as it was. */
function picturedTexts(
  { pictured = [], screen }: Reading,
  { place, isDrawn }: PictureTerms,
  before: Reading,
): string[] {
  const earlier = new Map(before.pictured?.map(({ label }) => [gistOf(label), label]));
  return pictured.flatMap((line) => {
    const text = earlier.get(gistOf(line.label)) ?? line.label;
    if (amountsIn([line]).length > 0) return text;
    if (line.pictured === 'doubtful' || isStatus(text, line.bounds, screen)) return [];
    if (!place || gapBetween(place, line.bounds) < AROUND * screen.state.size.height) return text;
    return isDrawn ? gistOf(text.replace(COUNTER, '')) || [] : [];
  });
}

const STATE_MARK = '\0';
const isText = (line: string): boolean => !line.startsWith(STATE_MARK);

/** A bare layout gives nothing, since toolkits add and drop those freely. */
function textsAndState(node: UiNode): string[] {
  const { role, id, clickable, enabled, checked, selected, password } = node;
  const texts = distinct([node.text, node.description, node.hint]);
  if (texts.length === 0 && role === 'group' && !clickable && !selected && checked === undefined) return [];
  const state = [role, id, enabled, checked, selected, password, role === 'field' && node.focused];
  return [...texts, STATE_MARK + JSON.stringify(state)];
}

/** Some sources report the status bar as part of the app. */
function isStatus(text: string, bounds: Rect, { state: { size } }: Screen): boolean {
  return bottomOf(bounds) <= Math.max(size.width, size.height) * STATUS_BAR && CLOCK_OR_CHARGE.test(text);
}

function headingOf(screen: Screen): string[] {
  const status = screen.elements.filter(({ label, bounds }) => isStatus(label, bounds, screen));
  return (screen.heading ?? []).filter((text) => !status.some(({ label }) => label === text));
}

/** It ignores what typing causes: the keyboard pushes things out, buttons are enabled, and one appears beside the field. */
function showsSomethingNew(before: Reading, now: Reading, refs: string[]): boolean {
  const fields = now.screen.elements.filter(({ ref }) => refs.includes(ref));
  const comesOfTyping = (node: UiNode): boolean => {
    if (CHARACTER_COUNT.test(node.text)) return true;
    return fields.some(({ bounds }) => {
      if (node.bounds.y >= bottomOf(bounds) || bottomOf(node.bounds) <= bounds.y) return false;
      return shareOf(bounds, node.bounds) > 0.9 || !/\p{N}/u.test(node.text + node.description);
    });
  };
  const lineOf = (node: UiNode): string => textsAndState({ ...node, focused: false, enabled: true }).join('\n');
  const isSame = (was: UiNode, is: UiNode): boolean =>
    lineOf(was) === lineOf(is) || tickingOf(lineOf(was), lineOf(is), now.at - before.at) !== 'changed';
  const [was = [], is = []] = [before, now].map((reading) => nodesOf(reading).filter(lineOf));
  return diffArrays(was, is, { comparator: isSame }).some(({ added, value }) => added && !value.every(comesOfTyping));
}

/** From the elements and not the tree, so that what is masked stays masked. */
function changesBetween(before: Reading, now: Reading): Change[] {
  const parts = diffArrays(wordsOn(before.screen), wordsOn(now.screen));
  const changes = parts.flatMap(({ value, added, removed }, at): Change[] => {
    if (!removed && (!added || parts[at - 1]?.removed)) return [];
    const [gone, come] = removed ? [value, parts[at + 1]?.added ? (parts[at + 1]?.value ?? []) : []] : [[], value];
    return Array.from({ length: Math.max(gone.length, come.length) }, (_, n) => ({ before: gone[n], after: come[n] }));
  });
  const real = changes.filter(
    (change) =>
      !change.before || !change.after || tickingOf(change.before, change.after, now.at - before.at) !== 'ticked',
  );
  // A card that left a change out would pass for the whole difference.
  return real.length > MOST_CHANGES ? [] : real.map(trimmed);
}

function wordsOn(screen: Screen): string[] {
  return screen.elements.flatMap(({ label, labels, value, checked, selected, enabled, bounds }) => {
    if (isStatus(label, bounds, screen)) return [];
    const states = [checked !== undefined && (checked ? 'on' : 'off'), selected && 'selected', !enabled && 'disabled'];
    const state = states.filter(Boolean).join(', ');
    if (value) return [label ? `${label}: ${value}` : value];
    return state ? [`${labels.join(', ')} (${state})`] : labels;
  });
}

/** Cuts long texts down to where they begin to differ. */
function trimmed({ before, after }: Change): Change {
  let common = 0;
  while (before && after && common < before.length && before[common] === after[common]) common++;
  const start = common > LONGEST_CHANGE / 2 ? (before?.lastIndexOf(' ', common - 20) ?? 0) + 1 : 0;
  const cut = (text?: string): string | undefined =>
    text && shorten((start ? '…' : '') + text.slice(start), LONGEST_CHANGE);
  return { before: cut(before), after: cut(after) };
}
