import type { Consequence } from '../../../shared/consequence';
import { asksForPrivate, isShareSheet } from '../../policy/risk/control';
import { read } from '../../policy/risk/label';
import { Phrases } from '../../policy/risk/phrases';
import { LANGUAGES, VOCABULARY } from '../../policy/risk/vocabulary';
import type { Element, Screen } from '../../screen/model';
import { asName, chatName, fieldsOf, isLevel } from './surroundings';

const SEND = /^send( (a )?(message|e?-?mail|sms|mms|text|now))?$/i;
/** These also count as sending, as "Like" and "Upload" do, but none of them sends what is in the field. */
const ENGLISH = Phrases.of(...(LANGUAGES[0]?.risky.send ?? []));
const ADDRESS_LINE = /^(to|cc|bcc|recipients?)\s?:?$/i;
const OTHER_LINE = /^(from|subject)\s?:?$/i;
const MOST_RECIPIENTS = 12;

function isSendControl({ label, id }: Element): boolean {
  if (label === '') return /(\b|_)send(_?(button|btn|message))?$/i.test(id);
  const words = read(label);
  return SEND.test(label) || (!ENGLISH.has(words) && VOCABULARY.risky.covers(words));
}

/** Tells a mail's "To" from a chat message that says "To", which is followed by no chips and only the draft's field. */
function startsAddressLine(element: Element, { elements }: Screen): boolean {
  const later = elements.slice(elements.indexOf(element) + 1);
  const [field, second] = later.filter(({ role }) => role === 'field');
  const isChat = field && later.some((other) => isSendControl(other) && isLevel(other, field));
  return element.role === 'field' || second !== undefined || (later[0]?.role === 'button' && !isChat);
}

/** What stands on the line that starts at `caption`: chips, then a field that is level with them or follows at once. */
function addressLine(caption: Element, { elements }: Screen): Element[] {
  if (caption.role === 'field') return [caption];
  const rest = elements.slice(elements.indexOf(caption) + 1);
  const end = rest.findIndex(
    ({ role, label }) => role === 'field' || ADDRESS_LINE.test(label) || OTHER_LINE.test(label),
  );
  const [chips, next] = [rest.slice(0, Math.max(0, end)), rest[end]];
  const last = chips.at(-1);
  return next?.role === 'field' && (!last || isLevel(last, next)) ? [...chips, next] : chips;
}

/** Everyone on the To, Cc and Bcc lines. A list that had to be cut short says how many it leaves out. */
function recipientsOf(lines: Element[]): string | undefined {
  const texts = lines.flatMap(({ role, value, label }) => (role === 'field' ? (value ?? '').split(/[,;]/) : label));
  const names = texts.filter((text) => text.trim() !== '').map(asName);
  if (names.length === 0 || names.length > MOST_RECIPIENTS || names.includes(undefined)) return undefined;
  return names.length > 3 ? `${names.slice(0, 2).join(', ')} and ${names.length - 2} others` : names.join(', ');
}

/** The other items of a share sheet, such as Copy, are buttons or have ids of their own. */
function shareOf({ role, id, labels }: Element, { state }: Screen): Consequence | undefined {
  const isTarget =
    id === 'shareCell' || (state.activity !== undefined && role !== 'button' && !/chooser_|action/i.test(id));
  const object = isTarget ? asName(labels.join(', ')) : undefined;
  return object ? { verb: 'share', object } : undefined;
}

/** `target` is the Send control, or the field in which Enter is pressed. `draft` is what that field will hold by then. */
export function messageOf(target: Element, screen: Screen, draft?: string): Consequence | undefined {
  if (target.role !== 'field' && isShareSheet(screen)) return shareOf(target, screen);
  if (target.role !== 'field' && !isSendControl(target)) return undefined;
  const named = screen.elements.filter(({ label, obscured }) => ADDRESS_LINE.test(label) && !obscured);
  const captions = named.some((element) => startsAddressLine(element, screen)) ? named : [];
  const lines = captions.flatMap((caption) => addressLine(caption, screen));
  const bodies = fieldsOf(screen).filter((field) => !lines.includes(field) && !OTHER_LINE.test(field.label));
  const body = bodies.length === 1 ? bodies[0] : undefined;
  if (body && asksForPrivate(body, screen)) return undefined;
  const send = target.role === 'field' ? screen.elements.find(isSendControl) : target;
  const isChat = body && send && isLevel(body, send);
  // In a form, Enter only starts a new line or moves on.
  if (target.role === 'field' && !(isChat && target === body)) return undefined;
  const text = (draft ?? body?.value)?.trim() || undefined;
  const object = captions.length > 0 ? recipientsOf(lines) : isChat && text ? chatName(screen) : undefined;
  return object || text ? { verb: 'send', object, text } : undefined;
}
