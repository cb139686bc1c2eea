import type { Element, Screen } from '../../screen/model';
import type { ActionOf } from '../action';
import { isKind } from '../apps';
import { controlRisk, PASSWORD_FIELD, takesSecret, UNKNOWN_TARGET } from './control';
import { idSays } from './ids';
import { isShort, labelRisk, read } from './label';
import { VOCABULARY } from './vocabulary';

const LINE_BREAK = /[\n\r\v\f\u0085\u2028\u2029]/;

/** A page can name its own fields anything, so only an id of the browser's own counts. */
export function isAddressBar({ app, id }: Pick<Element, 'app' | 'id'>): boolean {
  return idSays('address', id) && (isKind('browser', app) || id.startsWith(`${app}:id/`));
}

function isSearchField(field: Element): boolean {
  if (field.role !== 'field' || takesSecret(field) || isAddressBar(field)) return false;
  if (/Search/.test(field.type) || idSays('search', field.id)) return true;
  // A field with no hint can report its content as its label, and the agent wrote that.
  if (field.label === field.value || !isShort(field.label)) return false;
  const words = read(field.label);
  return VOCABULARY.search.has(words) && !labelRisk(VOCABULARY.search.blank(words).join(' '));
}

function enterRisk(focused: Element): string | undefined {
  if (isSearchField(focused)) return undefined;
  return isAddressBar(focused) ? 'Enter here opens an address.' : 'Enter outside a search field may send or confirm.';
}

export function typingRisk({ field, text, secret, submit }: ActionOf<'type'>, screen: Screen): string | undefined {
  if (secret) return secret.from ? 'It enters a one-time code.' : 'It types a stored secret.';
  if (!field) return UNKNOWN_TARGET;
  if (takesSecret(field)) return PASSWORD_FIELD;
  // A space activates a button that has the focus.
  if (field.role !== 'field') return controlRisk(field, screen) ?? 'This is not a text field.';
  const [first = '', ...later] = text.trimEnd().split(LINE_BREAK);
  const enter = submit || LINE_BREAK.test(text) ? enterRisk(field) : undefined;
  if (enter) return enter;
  const strays = later.length > 0 || /\p{Cc}/u.test(first) || text.includes('\t');
  return strays ? 'The text holds a key that can move the focus, so the rest may land elsewhere.' : undefined;
}

export function keyRisk({ key, focused }: ActionOf<'press'>, screen: Screen): string | undefined {
  if (key === 'enter') {
    if (!focused) return UNKNOWN_TARGET;
    return controlRisk(focused, screen) ?? enterRisk(focused);
  }
  if (key === 'delete' && focused?.role !== 'field')
    return 'Outside a text field, this key may delete what is selected.';
  const slides = focused?.role === 'slider' && (key === 'left' || key === 'right');
  return slides ? controlRisk(focused, screen) : undefined;
}
