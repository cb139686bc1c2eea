import { z } from 'zod';
import type { Fact } from '../../shared/session';
import { DeviceError } from '../devices/device';
import { Refusal } from '../gate/result';
import type { Done, Hand } from '../gate/step';
import type { Observation } from '../observe/observer';
import type { SecretTerms } from '../policy/action';
import { shownHost } from '../policy/assess-input';
import { isAddressBar } from '../policy/risk/keys';
import { type Element, type Screen, type Target, TargetError } from '../screen/model';
import { focusedField, resolveTarget } from '../screen/query/target';
import { badArguments, defineTool } from './tool';
import { ref } from './touch';
import { nameOf } from './wording';

interface Typing {
  value: string;
  /** Whether the value must stay out of the clipboard and of everything shown or stored. */
  confidential: boolean;
  clear: boolean;
  submit: boolean;
}

export const type = defineTool({
  name: 'type',
  inRules: 'Type',
  description:
    'Type text, or a stored secret by name, into the field ref or the focused one. clear empties it first. submit presses Enter once the text reads back right.',
  effect: 'consequential',
  input: {
    text: z.string().max(10_000).optional(),
    secret: z.string().min(1).max(64).optional(),
    ref: ref.optional(),
    clear: z.boolean().optional(),
    submit: z.boolean().optional(),
  },
  async handle({ text: given, secret: secretName, ref, clear = false, submit = false }, context) {
    const text = given ?? (clear && secretName === undefined ? '' : undefined);
    if ((text === undefined) === (secretName === undefined)) throw badArguments('give either text or secret');
    if (text === '' && !clear) throw badArguments('text is empty');
    if (text && !text.isWellFormed()) throw badArguments('text holds half of a surrogate pair');
    return context.perform({
      needs: 'current',
      typed: text,
      plan({ view: { screen }, where, device }) {
        const stored = secretName === undefined ? undefined : context.filter.secret(secretName);
        const secret: SecretTerms | undefined = stored && {
          name: stored.name,
          apps: stored.apps,
          anyField: stored.anyField,
        };
        const target = ref === undefined ? undefined : fieldTarget(screen, ref);
        const field = target?.element ?? focusedField(screen);
        const typing: Typing = {
          value: stored?.value ?? text ?? '',
          confidential: !!stored || !!field?.password,
          clear,
          submit,
        };
        if (clear && !field) throw new TargetError('No field has the focus, so there is nothing to clear. Give a ref.');
        device.checkText(typing.value, typing.confidential);
        return {
          deed: { kind: 'type', field, text: text ?? '', secret, clear, submit },
          summary: summarize(typing, secret, field, where),
          aim: { element: field },
          details: detailsOf(text, secret, screen),
          outgoing: text ? { text, staysInApp: !(field && isAddressBar(field)) } : undefined,
          run(hand) {
            if (typing.confidential) context.filter.entrust(typing.value, screen.state.app, field);
            return enter(hand, typing, field, target);
          },
        };
      },
    });
  },
});

function fieldTarget(screen: Screen, ref: string): Target {
  const target = resolveTarget(screen, { ref });
  if (target.element?.role !== 'field') throw new TargetError(`${ref} is not a text field.`);
  return target;
}

function summarize(
  { value, clear, submit }: Typing,
  secret: SecretTerms | undefined,
  field: Element | undefined,
  where: string,
): string {
  const place = `${field ? nameOf(field) : 'an unidentified field'} in ${where}`;
  const what = secret ? `the secret "${secret.name}"` : 'text';
  const action =
    (value === '' && `Clear ${place}`) ||
    (clear ? `Type ${what} over what is in ${place}` : `Type ${what} into ${place}`);
  return submit ? `${action}, then press Enter` : action;
}

function detailsOf(text: string | undefined, secret: SecretTerms | undefined, screen: Screen): Fact[] {
  const facts = { Text: text, Secret: secret?.name, Host: secret && shownHost(screen) };
  return Object.entries(facts).flatMap(([label, value]) => (value ? { label, value } : []));
}

async function enter(
  hand: Hand,
  typing: Typing,
  field: Element | undefined,
  target: Target | undefined,
): Promise<Done> {
  const { value, confidential, clear, submit } = typing;
  const start = field && target && !field.focused ? await focus(hand, field, target, confidential) : hand.view;
  const before = fieldIn(start, field)?.value ?? '';
  if (clear && before !== '') {
    await hand.input({ kind: 'clear', length: before.length });
    // Emptying a field can move the focus, as in the boxes of a PIN. The next input is checked against this look.
    if (confidential && value !== '') await hand.look();
  }
  if (value !== '') await hand.input({ kind: 'text', text: value, secret: confidential });

  // The text is on the phone by now, so a cable that comes out must not read as a failure to type.
  const after = await hand.look().catch((error: unknown) => {
    if (error instanceof DeviceError) return undefined;
    throw error;
  });
  const typedInto = after && fieldIn(after, field);
  if (!after || !typedInto || !readsBack(typedInto, value, clear ? '' : before)) {
    const finding = typedInto
      ? 'the field reads back differently from what was typed'
      : 'the field could not be read back';
    const message = `The text was sent once, but ${finding}${submit ? ', so Enter was not pressed' : ''}. Look before you type again.`;
    return { status: submit ? 'failed' : 'done', message, after };
  }
  if (!submit) return { after };
  if (!isSamePlace(hand.view, after) || (focusedField(after.screen) ?? typedInto).ref !== typedInto.ref) {
    return {
      status: 'failed',
      message: 'The text was typed, but the screen changed, so Enter was not pressed.',
      after,
    };
  }
  await hand.input({ kind: 'key', key: 'enter' });
  return {};
}

/** Taps the field, and makes sure that keys will go nowhere else. */
async function focus(hand: Hand, field: Element, { point }: Target, confidential: boolean): Promise<Observation> {
  await hand.input({ kind: 'tap', point, count: 1, holdMs: 0 });
  const view = await hand.look();
  const focused = focusedField(view.screen);
  // Some toolkits never report the focus. That is good enough for plain text, but not for a secret.
  const isReady = focused ? focused.ref === field.ref : !confidential && fieldIn(view, field) !== undefined;
  if (isReady && isSamePlace(hand.view, view)) return view;
  throw new Refusal(
    'failed',
    'Tapping the field did not give it the focus, so nothing was typed. If another field has it now, type into that.',
  );
}

function fieldIn({ unmasked }: Observation, field: Element | undefined): Element | undefined {
  return field && unmasked.elements.find(({ ref }) => ref === field.ref);
}

function isSamePlace({ screen: a }: Observation, { screen: b }: Observation): boolean {
  return a.state.app === b.state.app && a.title === b.title;
}

/** The cursor may stand anywhere in what the field held, so the text may too. */
function readsBack({ value = '', password }: Element, typed: string, before: string): boolean {
  // An empty field may have passed its placeholder off as its text.
  if (password)
    return (
      value.length === before.length + typed.length || (value.length === typed.length && before.length !== typed.length)
    );
  if (value === typed && before !== typed) return true;
  for (
    let at = value.indexOf(typed);
    at !== -1 && at <= before.length && typed !== '';
    at = value.indexOf(typed, at + 1)
  ) {
    if (value.slice(0, at) + value.slice(at + typed.length) === before) return true;
  }
  return typed === '' && value === before;
}
