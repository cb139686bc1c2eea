import type { Element, Screen } from '../../screen/model';
import { asksForPrivate, takesSecret } from '../risk/control';

/** A word of letters and digits that has both cases or a symbol, unlike an order number or an address. */
const PASSWORD_SHAPE = /(?<!\S)(?=\S*\d)(?=\S*\p{Ll})(?=\S*[\p{Lu}!#$%^&*])(?!\S*[@/]\S*\.)\S{8,64}(?!\S)/gu;
/** Four to eight digits, or two threes, that are no part of a sum, a time or a date. */
const CODE_SHAPE = /(?<!\S)(?:\p{Nd}{3}[ -]\p{Nd}{3}|\p{Nd}{4,8})(?=[.,!]?(?!\S))/gu;

/** Whether text that an agent types is to be kept out of the record. A few digits in a nameless field are likely a code. */
export function isPrivateEntry(text: string, field: Element, screen: Screen): boolean {
  return asksForPrivate(field, screen) || (field.label === '' && /^\p{Nd}{3,8}$/u.test(text));
}

/** Whether a tap enters one digit of a PIN or a code. */
export function isKeyOfPin({ labels: [label = ''] }: Element, { elements }: Screen): boolean {
  return (
    /^\p{Nd}$/u.test(label) &&
    elements.some((other) => (!other.control || other.role === 'field') && takesSecret(other))
  );
}

/** For an agent's own words, which may name a password before any field has shown it to be one. */
export function withoutPasswordShapes(text: string, marker: string): string {
  return text.replace(PASSWORD_SHAPE, marker);
}

/** For what the person tells an agent, which may be a password or a code that no screen has shown. */
export function withoutCredentials(words: string): string {
  return withoutPasswordShapes(words, '…').replace(CODE_SHAPE, '…');
}
