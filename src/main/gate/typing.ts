import { Refusal } from '../../shared/errors';
import { DeviceError, type Input } from '../devices/device';
import type { Observation } from '../observe/observer';
import type { ActionOf } from '../policy/action';
import { isAddressBar } from '../policy/risk/keys';
import type { Element } from '../screen/model';
import { focusedElement, focusedField } from '../screen/query/target';
import type { CallContext } from './context';
import type { Result } from './result';

/** How long typing that has begun waits between two of its inputs for the agent's `resume`. */
const RESUME_GRACE_MS = 5000;

const APPENDED = 'The text was added to what the field already held. To replace that, give clear.';

/** What the executor lends to typing, the one action that takes several inputs. */
export interface Keyboard {
  send(input: Input): Promise<unknown>;
  /** Reads the screen again, once it has settled. */
  look(depth?: 'fresh' | 'reread'): Promise<Observation>;
}

/** Focuses, clears, types, reads back and submits. With `bindsContent`, Enter is held to all that the card showed. */
export async function typeInto(
  keyboard: Keyboard,
  { filter, ticket }: CallContext,
  { field, point, text, secret, clear, submit }: ActionOf<'type'>,
  judged: Observation,
  bindsContent: boolean,
): Promise<Partial<Result> | undefined> {
  const value = secret ? filter.secret(secret.name).value : text;
  const confidential = secret !== undefined || field?.password === true;
  if (confidential) filter.entrust(value, judged.screen.state.app, field);

  // A check between two inputs needs no picture from after its tree, unless part of the screen is only in the picture.
  const between = judged.screen.holes?.length === 0 ? 'reread' : 'fresh';
  let latest = judged;
  let fields = field ? [field.ref] : [];
  const send = async (input: Input): Promise<void> => {
    if (!ticket.attended) {
      await ticket.until(() => ticket.attended, RESUME_GRACE_MS);
      latest = await keyboard.look();
    }
    const why = whyStop(judged, latest, field, fields, bindsContent && input.kind === 'key');
    const rest = input.kind === 'key' ? 'Enter was not pressed' : 'The rest was not sent';
    if (why) throw new Refusal('failed', `${why} ${rest}. Ask for it again if it is still right.`);
    await keyboard.send(input);
  };

  if (field && point && !field.focused) {
    await keyboard.send({ kind: 'tap', point, count: 1, holdMs: 0 });
    latest = await keyboard.look(between);
    checkFocus(latest, field, confidential);
  }
  const before = latest.raw;
  const length = field && before.lengthOf(field);
  if (clear && length) {
    await send({ kind: 'clear', length });
    // Emptying a field can move the focus, as in the boxes of a PIN.
    if (confidential && value !== '') latest = await keyboard.look(between);
  }
  if (value !== '') await send({ kind: 'text', text: value, secret: confidential });

  // The text is on the phone by now, so a cable that comes out must not read as a failure to type.
  const after = await keyboard.look().catch((error: unknown) => {
    if (error instanceof DeviceError) return undefined;
    throw error;
  });
  const held = field && after?.raw.lengthOf(field);
  // Some phones report every password field as empty.
  const isReadable = field !== undefined && held !== undefined && !(field.password && held === 0 && value !== '');
  const readBack = isReadable ? after?.raw.readBack(field, value, before, clear) : undefined;
  if (!after || !readBack) {
    const [sent, differs] =
      value === ''
        ? ['The field was cleared once, but it', 'still shows its text, unless that is a placeholder']
        : ['The text was sent once, but the field', 'reads back differently from what was typed'];
    const message = `${sent} ${isReadable ? differs : 'could not be read back'}${submit ? ', so Enter was not pressed' : ''}. Look before you type again.`;
    return { status: isReadable || submit ? 'failed' : 'done', message, after };
  }
  const message = readBack.appended ? APPENDED : '';
  if (!submit) return { message, after };
  latest = after;
  fields = readBack.fields;
  await send({ kind: 'key', key: 'enter' });
  return { message };
}

/** Why the next input may not be sent, on the screen as it was last read. */
function whyStop(
  judged: Observation,
  now: Observation,
  field: Element | undefined,
  typedInto: string[],
  commits: boolean,
): string | undefined {
  if (now === judged) return undefined;
  if (now.hidden && !judged.hidden) return 'Another screen has come up.';
  const focused = focusedElement(now.screen);
  if (focused?.control && !typedInto.includes(focused.ref)) return 'The focus has moved.';
  // Typing an address changes the site that shows, and covers the page with suggestions.
  const scope = field && isAddressBar(field) ? 'app' : commits ? 'content' : 'page';
  return now.raw.differenceFrom(judged.raw, scope, { typedInto: field && typedInto })?.why;
}

/** Some toolkits never report the focus. That is good enough for plain text, but not for a secret. */
function checkFocus(observation: Observation, field: Element, confidential: boolean): void {
  const focused = focusedField(observation.screen);
  if (focused ? focused.ref === field.ref : !confidential && observation.raw.lengthOf(field) !== undefined) return;
  throw new Refusal(
    'failed',
    'Tapping the field did not give it the focus, so nothing was typed. If another field has it now, type into that.',
  );
}
