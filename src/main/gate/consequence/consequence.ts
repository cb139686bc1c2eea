import type { Consequence } from '../../../shared/consequence';
import type { Verdict } from '../../../shared/verdict';
import { type Action, targetOf } from '../../policy/action';
import type { Element, Screen } from '../../screen/model';
import { quote, shorten } from '../../screen/wording';
import { messageOf } from './message';
import { asName, chatName, fieldsOf, isInBar, rowName } from './surroundings';

// A kind covers many words: `delete` has Block and Reset too. So a consequence needs these very ones.
const DELETE = /^(delete|remove)(?:\s+(.+?))?\s*\??$/is;
const YES = /^(ok|yes|confirm|delete|remove)$/i;
const CALL = /^(?:(?:voice|video|audio|phone) call|call|dial)(?:\s+(.+))?$/is;
const PHONE_NUMBER = /^[+(]?\d[\d\s().-]{2,}$/;
const SIGN_IN = /^((sign|log) ?-?(in|on)|next|continue)$/i;

function deletion(words: string, objectOf: (named: string | undefined) => string | undefined): Consequence | undefined {
  const [, verb, named] = DELETE.exec(words) ?? [];
  const object = verb && objectOf(named);
  return object ? { verb: verb.toLowerCase() === 'delete' ? 'delete' : 'remove', object } : undefined;
}

function deletionOf(control: Element, screen: Screen): Consequence | undefined {
  const { dialog, title, elements } = screen;
  if (dialog && YES.test(control.label)) {
    const asked = deletion(title, (named) => asName(named?.replace(/^(this|these) /i, 'the ')));
    const choices = elements.filter(({ control }) => control).flatMap(({ labels }) => labels);
    const text = dialog.filter((line) => line !== title && !choices.includes(line)).join(' ');
    return asked && title.endsWith('?') ? { ...asked, text: text || undefined } : undefined;
  }
  return deletion(control.labels[0] ?? '', (named) => {
    const chat = named && /^(chat|conversation)$/i.test(named) && isInBar(control, screen) && chatName(screen);
    if (named) return chat ? `the chat with ${chat}` : asName(named);
    const row = dialog ? undefined : rowName(control, screen);
    return asName(row) && quote(shorten(row ?? '', 80));
  });
}

function callOf(control: Element, screen: Screen): Consequence | undefined {
  const [said, named] = CALL.exec(control.label) ?? [];
  if (!said) return undefined;
  // "Call history" names nobody, so a name has to stand on the screen by itself too.
  const isName = named && (PHONE_NUMBER.test(named) || screen.elements.some(({ labels }) => labels.includes(named)));
  const [field, ...others] = fieldsOf(screen);
  const dialled = others.length === 0 && /digits|dial|number/i.test(`${field?.id} ${field?.label}`) && field?.value;
  const nearby = isInBar(control, screen) ? chatName(screen) : asName(rowName(control, screen) ?? (dialled || ''));
  const object = named ? isName && asName(named) : nearby;
  return object ? { verb: 'call', object } : undefined;
}

/** A form with two password fields makes or changes a password. */
function signInOf(target: Element, screen: Screen, typesInto: boolean): Consequence | undefined {
  const [password, ...others] = fieldsOf(screen).filter((field) => field.password);
  const submits = target === password || (target.role !== 'field' && SIGN_IN.test(target.label));
  if (!password || others.length > 0 || !submits || !(password.value || typesInto)) return undefined;
  return { verb: 'sign-in', object: screen.page?.match === 'exact' ? asName(screen.site) : undefined };
}

/** Read from the screen alone. Where that does not tell, it gives nothing, and the action is told by its control. */
export function consequenceOf(action: Action, { kinds = [] }: Verdict, screen: Screen): Consequence | undefined {
  const target = screen.elements.find(({ ref }) => ref === targetOf(action)?.element?.ref);
  const [kind] = kinds;
  const isTap = action.kind === 'tap' && action.count === 1 && action.holdMs === 0 && !action.target.link;
  const isEnter = (action.kind === 'press' && action.key === 'enter') || (action.kind === 'type' && action.submit);
  if (!target || kind === 'pay' || !(isEnter || (isTap && target.role !== 'field'))) return undefined;
  const signIn = signInOf(target, screen, action.kind === 'type');
  if (signIn) return signIn;
  if (action.kind === 'type') {
    const isPlain = kind === 'send' && target.role === 'field' && !action.secret && !/\p{Cc}/u.test(action.text);
    return isPlain ? messageOf(target, screen, (action.clear ? '' : (target.value ?? '')) + action.text) : undefined;
  }
  if (kind === 'send') return messageOf(target, screen);
  if (target.role === 'field') return undefined;
  if (kind === 'delete') return deletionOf(target, screen);
  return kind === 'call' ? callOf(target, screen) : undefined;
}
