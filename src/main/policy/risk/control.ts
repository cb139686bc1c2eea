import { HIDDEN } from '../../screen/mask';
import type { Element, Screen } from '../../screen/model';
import { isPrice } from '../../screen/money/amounts';
import { hasWords } from '../../screen/wording';
import { isKind } from '../apps';
import { idWords, wordCount } from '../text';
import { because, type Hazard, kindsOf, saidBy, UNKNOWN_TARGET } from './hazard';
import { idRisks, idSays, isRoutineId } from './ids';
import { commandRisks, isAboutRisk, isShort, isTalk, labelRisks, read, resembledRisks, risksNamedIn } from './label';
import { isUncovered } from './language';
import { closesReceipt, hasSum, withMoney } from './money';
import { isDoubtful } from './pictured';
import { isAppIcon, isRoutineByPlace } from './places';
import { isVague, PURPOSES, type Purpose, purposeOf } from './purpose';
import { type Risk, VOCABULARY } from './vocabulary';
import { boxesAround, isWithin, wrappedBy } from './wrappers';

export const PASSWORD_FIELD: Hazard = { kind: 'password', why: 'This field takes a password, a code or card details.' };

/** Signs whose meaning is the same in every app. Any other picture could be a bin or a paper plane. */
const PLAIN_SIGNS = /^[\p{N}\p{P}\p{Sc}\s+−×÷=<>←‹›✕✖☰⋮⋯⌫°]+$/u;

/** iOS draws its share sheet inside the app, and a maker's own on Android keeps some of the system's views. */
const SHARE_SHEET_PART =
  /^android:id\/(chooser_|content_preview)|^(ActivityListView|ActivityCollectionView|shareCell)$/;

/** The most labels that a control has before it is a card of content. */
const MOST_OWN_LABELS = 3;
/** In words. A longer label is the field's content. */
const LONGEST_FIELD_NAME = 16;
const CAPTIONS_ABOVE = 4;

/** A web view or a list does not say what lies under the finger, and a masked label no longer says anything. */
export function isTelling({ role, masked }: Element): boolean {
  return role !== 'web' && role !== 'list' && (role === 'field' || !masked);
}

/** All that activating an element may do. With none, it is routine. */
export function controlHazards(element: Element | undefined, screen: Screen): Hazard[] {
  if (!element || !isTelling(element)) return [UNKNOWN_TARGET];
  if (element.role === 'field' || element.password) return takesSecret(element) ? [PASSWORD_FIELD] : [];
  if (isAppIcon(element, screen)) return [];
  const named = namedHazards(element, screen);
  const found = [...named, ...contextHazards(element, screen, named)];
  if (found.length === 0) found.push(...unreadable(element, screen));
  found.push(...resembledHazards(element, screen, kindsOf(found)));
  if (isDoubtful(element, screen)) found.push(UNKNOWN_TARGET);
  return withMoney(found, element, screen);
}

/** What a link within a sentence says that it does. */
export function linkHazards(link: string | undefined): Hazard[] {
  return saidBy('Its words say that it', labelRisks(link ?? ''));
}

/** Whether a field's own label, hint or id asks for a password, a code, a recovery phrase or card details. */
export function takesSecret(element: Element): boolean {
  const { password, masked, id } = element;
  return password || masked === true || idSays('secret', id) || namedPurpose(element) === 'private';
}

/** The same, or a caption near the field asks for one, where the field's own label does not say what it is for. */
export function asksForPrivate(field: Element, screen: Screen): boolean {
  if (takesSecret(field)) return true;
  const own = namedPurpose(field);
  if (own === 'other' || (!own && field.label !== field.value && !isVague(field.label))) return false;
  const index = screen.elements.findIndex(({ ref }) => ref === field.ref);
  const captionsIn = (elements: Element[]): string[] =>
    elements.filter(({ role }) => role !== 'field' && role !== 'button').flatMap(({ labels }) => labels);
  const above = captionsIn(screen.elements.slice(0, Math.max(0, index))).slice(-CAPTIONS_ABOVE);
  const below = captionsIn(screen.elements.slice(index + 1, index + 2));
  const nearest = [...above.reverse(), ...below].map(purposeOf).find(Boolean) ?? own;
  return nearest !== undefined && nearest !== 'other';
}

function namedPurpose({ label, labels, id }: Element): Purpose | undefined {
  const names = [...new Set([label, ...labels])].filter((name) => wordCount(read(name)) <= LONGEST_FIELD_NAME);
  const purposes = [...names, idWords(id).join(' ')].map(purposeOf);
  return PURPOSES.find((purpose) => purposes.includes(purpose));
}

function textsOf({ label, labels }: Element): string[] {
  return labels.length > 0 ? labels : [label];
}

/** Whether its labels are somebody's words, such as a message or a product, and not the name of a command. */
function isContent(element: Element, screen: Screen): boolean {
  const { role, row, control } = element;
  const { length } = textsOf(element);
  if (element.pictured) return false;
  if (!control || length > MOST_OWN_LABELS) return true;
  if (screen.dialog || (role === 'button' && length === 1)) return false;
  if (row || (role !== 'text' && role !== 'group')) return row;
  const talk = isTalk(element.label);
  return isWithin(element, screen, (other) => other.row || (talk && other.role === 'list'));
}

/** Only the title of a row can be a command. A card can also end in one, as a bar with a total and "Pay" does. */
function contentRisks(element: Element): Risk[] {
  const [title = '', ...rest] = textsOf(element).filter(hasWords);
  if (element.checked !== undefined) return labelRisks(title);
  return [...commandRisks(title), ...(element.row ? [] : commandRisks(rest.at(-1) ?? ''))];
}

/** What the element's own label and id say that it does. */
export function namedHazards(element: Element, screen: Screen): Hazard[] {
  const content = isContent(element, screen);
  const byLabel = content ? contentRisks(element) : textsOf(element).flatMap(labelRisks);
  const byId = (element.row || !element.control) && element.label ? [] : idRisks(element.id);
  // Beside a label, an id such as `confirm_button` only says that the button goes ahead.
  const moreById = byId.filter((kind) => !byLabel.includes(kind) && (kind !== 'confirm' || byLabel.length === 0));
  const named = [...saidBy('Its label says that it', byLabel), ...saidBy('Its id says that it', moreById)];
  const priced = named.length === 0 && !content && element.role === 'button' && isPrice(element.label);
  return priced ? [{ kind: 'pay', why: 'It is a button that shows only a price.' }] : named;
}

/** The model only adds to what is `known`. It learnt from the labels of controls, so it is not asked about content. */
function resembledHazards(element: Element, screen: Screen, known: Hazard['kind'][]): Hazard[] {
  if (isContent(element, screen)) return [];
  const kinds = [...new Set(textsOf(element).flatMap((text) => resembledRisks(text, element.role === 'button')))];
  const added = kinds.filter((kind) => (kind === 'unknown' ? known.length === 0 : !known.includes(kind)));
  return saidBy('Its label resembles that of a control that', added);
}

/** A plain "OK" takes its meaning from the dialog or the page that it is on, and "Send" may take more from there. */
function contextHazards(element: Element, screen: Screen, named: Hazard[]): Hazard[] {
  const words = read(element.label);
  if (VOCABULARY.dismiss.covers(words)) return [];
  const app = element.app || screen.state.app;
  if (isKind('consent', app) || (screen.dialog && isKind('consent-in-dialogs', app)))
    return because('It answers a request for access or to install an app.', kindsOf(named), 'grant');
  if (isShareSheet(screen))
    return because('It hands what is being shared to a person or an app.', ['send', 'share'], 'send');
  if (closesReceipt(element, screen)) return [];
  const onlyConfirms = named.length > 0 && named.every(({ kind }) => kind === 'confirm');
  const proceeds = onlyConfirms || (isShort(element.label) && VOCABULARY.proceed.has(words));
  if (!screen.dialog) {
    if (!proceeds || element.row || (named.length > 0 && !onlyConfirms)) return [];
    const why = 'It goes ahead on a page that may be about something risky.';
    if (screen.title === HIDDEN) return [{ kind: 'unknown', why }];
    return isAboutRisk(screen.title) ? because(why, risksNamedIn(screen.title), 'confirm') : [];
  }
  // In a menu, one item is not made risky by another.
  const choices = new Set(screen.elements.filter(({ control }) => control && !proceeds).flatMap(textsOf));
  const message = screen.dialog.filter((text) => !choices.has(text));
  if (message.includes(HIDDEN))
    return [{ kind: 'unknown', why: 'It answers a dialog that is masked, since it shows a secret.' }];
  if (message.some(isAboutRisk)) {
    // "Are you sure?" adds nothing to what the dialog is about.
    const kinds = [...message.flatMap(risksNamedIn).filter((kind) => kind !== 'confirm'), ...kindsOf(named)];
    // "This will be erased" names no kind, and a rule against deleting must not take it for a mere confirmation.
    const hasStakes = message.some((text) => VOCABULARY.stakes.has(read(text)));
    const isUnclear = hasStakes && kinds.every((kind) => kind === 'confirm') && !hasSum(message);
    return because(
      'It confirms a dialog about something risky.',
      isUnclear ? ['confirm', 'unknown'] : kinds,
      'confirm',
    );
  }
  return message.some((text) => isUncovered(text, screen))
    ? [{ kind: 'unknown', why: 'It answers a dialog in a language that is not covered.' }]
    : [];
}

/** The same package also draws "Open with", which sends nothing. */
export function isShareSheet({ state: { app, activity = '' }, elements }: Screen): boolean {
  if (activity.endsWith('ResolverActivity')) return false;
  if (isKind('share-sheet', app) || (app === 'android' && activity.includes('Chooser'))) return true;
  return elements.some(({ id }) => SHARE_SHEET_PART.test(id));
}

function unreadable(element: Element, screen: Screen): Hazard[] {
  if (!isNamed(element)) return unlabelledHazards(element, screen);
  const worded = textsOf(element).filter(hasWords);
  const own = isContent(element, screen) ? worded.slice(0, 1).filter(isShort) : worded;
  return own.some((text) => isUncovered(text, screen))
    ? [{ kind: 'unknown', why: 'Its label is in a language that is not covered.' }]
    : [];
}

/** With no label, a control is known by its id, by what it wraps, by the box that it is a speck of, or by its place. */
function unlabelledHazards(element: Element, screen: Screen): Hazard[] {
  if (isRoutineId(element.id)) return [];
  const inside = [element, ...boxesAround(element, screen)]
    .map((box) => (box !== element && box.label ? [box] : wrappedBy(box, screen)))
    .find((found) => found.length > 0)
    ?.filter(isNamed);
  if (!inside?.length) return isRoutineByPlace(element, screen) ? [] : [UNKNOWN_TARGET];
  return inside.flatMap((each) => controlHazards(each, screen));
}

function isNamed({ role, label }: Element): boolean {
  if (role === 'field') return true;
  return hasWords(label) ? !VOCABULARY.unnamed.covers(read(label)) : PLAIN_SIGNS.test(label.trim());
}
