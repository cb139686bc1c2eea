import { z } from 'zod';
import { isPrivateEntry } from '../policy/privacy/entry';
import { type Screen, type Target, TargetError } from '../screen/model';
import { focusedField, resolveTarget } from '../screen/query/target';
import { badArguments, defineTool } from './tool';
import { ref } from './touch';

export const type = defineTool({
  name: 'type',
  inRules: 'Type',
  description:
    'Type text, or a stored secret or one-time code by name, into the field ref or the focused one. clear empties it first. submit presses Enter once the text reads back right.',
  effect: 'consequential',
  input: {
    text: z.string().max(10_000).optional(),
    secret: z.string().min(1).max(64).optional(),
    ref: ref.optional(),
    clear: z.boolean().optional(),
    submit: z.boolean().optional(),
  },
  async handle({ ref, clear = false, submit = false, ...what }, context) {
    // Agents copy a handle as it shows, and into either argument.
    const handle = /^\[?(code:\d+)\]?$/.exec(what.secret ?? what.text ?? '')?.[1];
    const { text: given, secret: secretName } = handle ? { text: what.secret && what.text, secret: handle } : what;
    const text = given ?? (clear && secretName === undefined ? '' : undefined);
    if ((text === undefined) === (secretName === undefined)) throw badArguments('give either text or secret');
    if (text === '' && !clear) throw badArguments('text is empty');
    if (text && !text.isWellFormed()) throw badArguments('text holds half of a surrogate pair');
    return context.perform({
      needs: 'current',
      typed: text,
      resolve({ observation: { screen } }) {
        const stored = secretName === undefined ? undefined : context.filter.secret(secretName);
        const secret = stored && { name: stored.name, apps: stored.apps, anyField: stored.anyField, from: stored.from };
        const target = ref === undefined ? undefined : fieldTarget(screen, ref);
        const field = target?.element ?? focusedField(screen);
        if (clear && !field) throw new TargetError('No field has the focus, so there is nothing to clear. Give a ref.');
        if (text && field && isPrivateEntry(text, field, screen)) context.filter.neverStore(text, field);
        context.device.checkText(stored?.value ?? text ?? '', !!stored || !!field?.password);
        return { kind: 'type', field, point: target?.point, text: text ?? '', secret, clear, submit };
      },
    });
  },
});

function fieldTarget(screen: Screen, ref: string): Target {
  const target = resolveTarget(screen, { ref });
  if (target.element?.role !== 'field') throw new TargetError(`${ref} is not a text field.`);
  return target;
}
