import { messageOf } from '../../shared/errors';
import { TargetError } from '../screen/model';
import type { CallContext } from './context';
import type { Step } from './step';

/** A named target that the keyboard covers. The gate hides the keyboard once, and resolves the step again. */
export class UnderKeyboard extends TargetError {}

export const KEYBOARD_HIDDEN = 'The target was under the keyboard, so the keyboard was hidden first.';

/** The step that hides it. It is judged and recorded as a call of `press`, so the rules for that tool apply. */
export function uncovering(context: CallContext): [CallContext, Step] {
  const key = 'hide_keyboard';
  try {
    context.device.check?.({ kind: 'key', key });
  } catch (error) {
    throw new TargetError('The target is under the keyboard, which cannot be hidden here.', messageOf(error));
  }
  return [
    { ...context, call: { tool: 'press', arguments: { key } } },
    { needs: 'current', resolve: () => ({ kind: 'press', key, uncovers: true }) },
  ];
}
