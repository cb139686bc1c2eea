import { HIDDEN } from '../../screen/mask';
import type { Element, Screen } from '../../screen/model';
import { isKind } from '../apps';
import { idWords, wordCount } from '../text';
import { idRisk, idSays } from './ids';
import { commandRisk, isAboutRisk, isShort, isTalk, labelRisk, read } from './label';
import { isUncovered } from './language';
import { isDoubtful } from './pictured';
import { isVague, PURPOSES, type Purpose, purposeOf } from './purpose';
import { type Risk, VOCABULARY } from './vocabulary';
import { boxesAround, isWithin, wrappedBy } from './wrappers';

export const UNKNOWN_TARGET = 'What this would reach cannot be identified.';
export const PASSWORD_FIELD = 'This field takes a password, a code or card details.';

const WHAT_IT_DOES: Record<Risk, string> = {
  send: 'sends or posts something',
  pay: 'spends or moves money',
  delete: 'deletes or cancels something',
  call: 'makes a call',
  share: 'shares something',
  grant: 'gives access or consent',
  install: 'installs or removes an app',
  account: 'changes an account',
  confirm: 'confirms something',
  paste: 'pastes what is on the clipboard',
};

/** Signs whose meaning is the same in every app. Any other picture could be a bin or a paper plane. */
const PLAIN_SIGNS = /^[\p{N}\p{P}\p{Sc}\s+−×÷=<>←‹›✕✖☰⋮⋯⌫°]+$/u;
const PRICE = /^(\p{L}{0,3}\p{Sc}\s?\d[\d.,\s]*|\d[\d.,\s]*\p{Sc})(\s?\/\s?\p{L}+)?$/u;

/** The most labels that a control has before it is a card of content. */
const MOST_OWN_LABELS = 3;
/** In words. A longer label is the field's content. */
const LONGEST_FIELD_NAME = 16;
const CAPTIONS_ABOVE = 4;

/** A web view or a list does not say what lies under the finger, and a masked label no longer says anything. */
export function isTelling({ role, masked }: Element): boolean {
  return role !== 'web' && role !== 'list' && (role === 'field' || !masked);
}

/** Why activating an element is consequential, if it is. */
export function controlRisk(element: Element | undefined, screen: Screen): string | undefined {
  if (!element || !isTelling(element)) return UNKNOWN_TARGET;
  if (element.role === 'field' || element.password) return takesSecret(element) ? PASSWORD_FIELD : undefined;
  const risk = namedRisk(element, screen) ?? contextRisk(element, screen) ?? unreadable(element, screen);
  return risk ?? (isDoubtful(element, screen) ? UNKNOWN_TARGET : undefined);
}

/** What a link within a sentence says that it does. */
export function linkRisk(link: string | undefined): string | undefined {
  const risk = link && labelRisk(link);
  return risk ? `Its words say that it ${WHAT_IT_DOES[risk]}.` : undefined;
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
function contentRisk(element: Element): Risk | undefined {
  const [title = '', ...rest] = textsOf(element).filter((text) => /\p{L}/u.test(text));
  if (element.checked !== undefined) return labelRisk(title);
  return commandRisk(title) ?? (element.row ? undefined : commandRisk(rest.at(-1) ?? ''));
}

/** What the element's own label or id says that it does. */
export function namedRisk(element: Element, screen: Screen): string | undefined {
  const content = isContent(element, screen);
  const byLabel = content ? contentRisk(element) : textsOf(element).map(labelRisk).find(Boolean);
  if (byLabel) return `Its label says that it ${WHAT_IT_DOES[byLabel]}.`;
  const byId = (element.row || !element.control) && element.label ? undefined : idRisk(element.id);
  if (byId) return `Its id says that it ${WHAT_IT_DOES[byId]}.`;
  const priced = !content && element.role === 'button' && PRICE.test(element.label.normalize('NFKC').trim());
  return priced ? 'It is a button that shows only a price.' : undefined;
}

/** A plain "OK" takes its meaning from the dialog or the page that it is on. */
function contextRisk(element: Element, screen: Screen): string | undefined {
  const words = read(element.label);
  if (VOCABULARY.dismiss.covers(words)) return undefined;
  const app = element.app || screen.state.app;
  if (isKind('consent', app) || (screen.dialog && isKind('consent-in-dialogs', app)))
    return 'It answers a request for access or to install an app.';
  if (isShareSheet(screen)) return 'It hands what is being shared to a person or an app.';
  const proceeds = isShort(element.label) && VOCABULARY.proceed.has(words);
  if (!screen.dialog) {
    return proceeds && !element.row && (isAboutRisk(screen.title) || screen.title === HIDDEN)
      ? 'It goes ahead on a page that may be about something risky.'
      : undefined;
  }
  // In a menu, one item is not made risky by another.
  const choices = new Set(screen.elements.filter(({ control }) => control && !proceeds).flatMap(textsOf));
  const message = screen.dialog.filter((text) => !choices.has(text));
  if (message.some(isAboutRisk)) return 'It confirms a dialog about something risky.';
  if (message.includes(HIDDEN)) return 'It answers a dialog that is masked, since it shows a secret.';
  return message.some((text) => isUncovered(text, screen))
    ? 'It answers a dialog in a language that is not covered.'
    : undefined;
}

/** The same package also draws "Open with", which sends nothing. */
function isShareSheet({ state: { app, activity = '' } }: Screen): boolean {
  if (app === 'com.android.intentresolver') return !activity.endsWith('ResolverActivity');
  return app === 'android' && activity.includes('Chooser');
}

function unreadable(element: Element, screen: Screen): string | undefined {
  if (!isNamed(element)) return unlabelledRisk(element, screen);
  const worded = textsOf(element).filter((text) => /\p{L}/u.test(text));
  const own = isContent(element, screen) ? worded.slice(0, 1).filter(isShort) : worded;
  return own.some((text) => isUncovered(text, screen)) ? 'Its label is in a language that is not covered.' : undefined;
}

/** With no label, a control is known by its id, by what it wraps, or by the box that it is a speck of. */
function unlabelledRisk(element: Element, screen: Screen): string | undefined {
  if (idSays('routine', element.id)) return undefined;
  const inside = [element, ...boxesAround(element, screen)]
    .map((box) => (box !== element && box.label ? [box] : wrappedBy(box, screen)))
    .find((found) => found.length > 0)
    ?.filter(isNamed);
  if (!inside?.length) return UNKNOWN_TARGET;
  return inside.map((each) => controlRisk(each, screen)).find(Boolean);
}

function isNamed({ role, label }: Element): boolean {
  if (role === 'field') return true;
  return /\p{L}/u.test(label) ? !VOCABULARY.unnamed.covers(read(label)) : PLAIN_SIGNS.test(label.trim());
}
