import type { Rect } from '../../../shared/geometry';
import { digest } from '../digest';
import { ageless, timeless } from '../wording';
import type { Draft } from './drafts';
import type { Spot } from './outline';
import { Surroundings } from './surroundings';

/** A quantity or a count of likes, which changes when the button beside it is tapped. */
const COUNTER = /^\p{Nd}{1,2}$/u;
/** After one of these, a number says which one it is. */
const NUMBERED =
  /(?:[#№]|\b(?:no|nr|id|number|invoice|order|ticket|room|table|seat|item|day|week|page|track|episode))[.:]?$/i;
const COUNTED =
  'like|comment|repl(?:y|ie)|repost|retweet|share|view|(?:up)?vote|reaction|follower|review|item|message|notification|unread|new';
/** A whole text that says it is a count. Any other number may be what tells one row from the next. */
const COUNT = new RegExp(
  String.raw`^(?:\d[\d.,]*[KM]?\+? (?:(?:new|unread) )?(?:${COUNTED})s?|(?:qty|quantity|(?:${COUNTED})s):? \d[\d.,]*[KM]?|\d{1,3}(?:[.,]\d)?K|99\+|[x×] ?\d{1,2})$`,
  'i',
);
const STEPPER = /^(?:[+＋−–-]|(?:increase|decrease)(?: quantity)?)$/i;
const PRICE = /^\p{Sc}\s?[\d.,]+$|^[\d.,]+\s?\p{Sc}$/u;

export interface Setting {
  /** What the whole window has in common, such as its activity. */
  scope: string;
  screen: Rect;
  fieldNames: Map<Draft, string>;
}

/** Sets the `identity` and `context` of one window's drafts. No two get the same identity. */
export function identify(drafts: Draft[], setting: Setting): void {
  const around = new Surroundings(drafts, setting.screen);
  for (const draft of drafts) {
    const { element, spot } = draft;
    const steady = spot.list?.node.collection ? ageless : timeless;
    const context = element.control || spot.list?.node.collection ? around.of(draft) : [];
    if (element.control && context.length > 0) element.context = context.join(', ');
    const texts = standsInRow(draft) ? [...context, ...around.nextToCutRow(draft)] : [];
    const row = withoutCounters(texts, STEPPER.test(element.label)).map(steady);
    const name = setting.fieldNames.get(draft) ?? nameOf(draft);
    element.identity = digest(setting.scope, kindOf(draft), name, row, spot.list?.node.id);
  }
  separateTwins(drafts, (twin, index, twins) =>
    twin.element.role === 'field'
      ? around.before(twin)
      : [exactName(twin), territoryOf(twin, twins[index - 1], twins[index + 1], around)],
  );
  separateTwins(drafts, placeOf);
  separateTwins(drafts, (_twin, index) => index);
}

export function kindOf({ element }: Draft): unknown[] {
  return [element.app, element.role, element.type, element.id, element.control];
}

/** On a page that scrolls, the text beside a field is its error message as often as its caption. */
function standsInRow({ spot, element, owner }: Draft): boolean {
  if (element.role === 'field') return spot.list?.node.collection === true;
  return spot.list !== undefined || owner !== undefined;
}

function exactName({ element, stateText }: Draft): string[] {
  return element.labels.filter((text) => text !== stateText);
}

/** A time in a list or on a control is content, such as an alarm. Anywhere else it is a clock. */
function nameOf(draft: Draft): string[] {
  const { element, spot } = draft;
  if (element.role === 'web') return [];
  // A button's own count says what it would do, as in "Delete, 3 items".
  const name = element.row ? withoutCounters(exactName(draft)) : exactName(draft);
  return name.map(element.control || spot.list?.node.collection ? ageless : timeless);
}

/** The price of a line follows its quantity, so it does not name the buttons that change that. */
function withoutCounters(texts: string[], isStepper = false): string[] {
  const parts = texts.flatMap((text) => text.split(/, | [·•] /));
  const isCounter = (text: string, at: number): boolean =>
    COUNT.test(text) ||
    (isStepper && PRICE.test(text)) ||
    (COUNTER.test(text) && texts.includes(text) && !NUMBERED.test(parts[at - 1] ?? ''));
  const rest = parts.filter((text, at) => !isCounter(text, at));
  return rest.length > 0 ? rest : texts;
}

function separateTwins(drafts: Draft[], difference: (twin: Draft, index: number, twins: Draft[]) => unknown): void {
  for (const twins of Map.groupBy(drafts, ({ element }) => element.identity).values()) {
    if (twins.length < 2) continue;
    twins.forEach((twin, index) => {
      twin.element.identity = digest(twin.element.identity, difference(twin, index, twins));
    });
  }
}

/** The texts of the largest group that a twin has to itself, or else those beside or ahead of it. */
function territoryOf(
  twin: Draft,
  previous: Draft | undefined,
  next: Draft | undefined,
  around: Surroundings,
): string[] {
  const isOwn = (group: Spot): boolean =>
    group.start > (previous?.spot.start ?? -1) && group.end <= (next?.spot.start ?? Number.POSITIVE_INFINITY);
  let group = twin.spot;
  while (group.parent && group !== twin.spot.item && isOwn(group.parent)) group = group.parent;
  const texts = around.within(group, twin);
  if (texts.length > 0) return withoutCounters(texts);
  const beside = around.of(twin);
  return beside.length > 0 ? withoutCounters(beside) : around.before(twin);
}

/** Twins that nothing else tells apart are their place. The keyboard moves fields, so those are their order. */
function placeOf({ element }: Draft, index: number, twins: Draft[]): unknown {
  return [twins.length, element.role === 'field' ? index : element.bounds];
}
