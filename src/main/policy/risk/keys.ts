import { isRemoteKey } from '../../../shared/device';
import type { Element, Screen } from '../../screen/model';
import type { ActionOf } from '../action';
import { isKind } from '../apps';
import { controlHazards, PASSWORD_FIELD, takesSecret } from './control';
import { because, type Hazard, kindsOf, UNKNOWN_TARGET } from './hazard';
import { idSays } from './ids';
import { isRisky, isShort, read } from './label';
import { VOCABULARY } from './vocabulary';

const LINE_BREAK = /[\n\r\v\f\u0085\u2028\u2029]/;
const REMOTE_KEY: Hazard = { kind: 'unknown', why: 'What this key does is up to the phone and the app.' };

/** A page can name its own fields anything, so only an id of the browser's own counts. */
export function isAddressBar({ app, id }: Pick<Element, 'app' | 'id'>): boolean {
  return idSays('address', id) && (isKind('browser', app) || id.startsWith(`${app}:id/`));
}

function isSearchField(field: Element): boolean {
  if (field.role !== 'field' || takesSecret(field) || isAddressBar(field)) return false;
  if (/Search/.test(field.type) || idSays('search', field.id)) return true;
  if (!isShort(field.label)) return false;
  // A field's label can repeat its content, and the agent wrote that.
  const [words, typed] = [read(field.label), read(field.value ?? '')];
  const isNamed = VOCABULARY.search.has(words.filter((word) => !typed.includes(word)));
  return isNamed && !isRisky(VOCABULARY.search.blank(words).join(' '));
}

/** Enter mostly does what a button after the field would. */
function enterHazards(focused: Element, screen: Screen): Hazard[] {
  if (isSearchField(focused)) return [];
  if (isAddressBar(focused)) return [{ kind: 'link', why: 'Enter here opens an address.' }];
  const after = screen.elements.slice(screen.elements.findIndex(({ ref }) => ref === focused.ref) + 1);
  const buttons = after.filter(
    ({ control, row, role, obscured }) => control && !row && role !== 'field' && obscured !== 'behind dialog',
  );
  const kinds = buttons.flatMap((button) => kindsOf(controlHazards(button, screen)));
  return because('Enter outside a search field may send or confirm.', kinds, 'unknown');
}

export function typingHazards({ field, text, secret, submit }: ActionOf<'type'>, screen: Screen): Hazard[] {
  const hazards: Hazard[] = [];
  if (secret)
    hazards.push({ kind: 'password', why: secret.from ? 'It enters a one-time code.' : 'It types a stored secret.' });
  if (!field) return [...hazards, UNKNOWN_TARGET];
  if (!secret && takesSecret(field)) hazards.push(PASSWORD_FIELD);
  // A space activates a button that has the focus.
  if (field.role !== 'field' && hazards.length === 0) {
    const activated = controlHazards(field, screen);
    return activated.length > 0 ? activated : [{ kind: 'unknown', why: 'This is not a text field.' }];
  }
  if (submit || LINE_BREAK.test(text)) hazards.push(...enterHazards(field, screen));
  const [first = '', ...later] = text.trimEnd().split(LINE_BREAK);
  if (later.length > 0 || /\p{Cc}/u.test(first) || text.includes('\t')) {
    hazards.push({
      kind: 'unknown',
      why: 'The text holds a key that can move the focus, so the rest may land elsewhere.',
    });
  }
  return hazards;
}

export function keyHazards({ key, focused }: ActionOf<'press'>, screen: Screen): Hazard[] {
  if (isRemoteKey(key)) return [...(focused ? controlHazards(focused, screen) : []), REMOTE_KEY];
  if (key === 'enter') {
    if (!focused) return [UNKNOWN_TARGET];
    const own = controlHazards(focused, screen);
    return own.length > 0 && focused.role !== 'field' ? own : [...own, ...enterHazards(focused, screen)];
  }
  if (key === 'delete' && focused?.role !== 'field')
    return [{ kind: 'delete', why: 'Outside a text field, this key may delete what is selected.' }];
  const slides = focused?.role === 'slider' && (key === 'left' || key === 'right');
  return slides ? controlHazards(focused, screen) : [];
}
