import { z } from 'zod';
import { fold } from '../../shared/fold';
import { LONGEST_TYPED } from '../../shared/text-limits';
import type { Step } from '../gate/step';
import { isPrivateEntry } from '../policy/privacy/entry';
import { asHandle } from '../screen/mask';
import { type Element, type Screen, type Target, TargetError } from '../screen/model';
import { findByText } from '../screen/query/find';
import { holdsLetters } from '../screen/query/mentions';
import { focusedField } from '../screen/query/target';
import { badArguments, defineTool } from './tool';
import { reachTarget, ref } from './touch';

export const type = defineTool({
  name: 'type',
  inRules: 'Type',
  description:
    'Type text, or a stored secret or one-time code by name, into a field: by ref, by its label in field, or the focused one. clear empties it first. submit presses Enter once the text reads back right.',
  effect: 'consequential',
  input: {
    text: z.string().min(1).max(LONGEST_TYPED).optional(),
    secret: z.string().min(1).max(64).optional(),
    ref: ref.optional(),
    field: z.string().min(1).max(500).optional(),
    clear: z.boolean().optional(),
    submit: z.boolean().optional(),
  },
  async handle({ ref, field: label, clear = false, submit = false, ...what }, context) {
    // Agents put a code's handle into either argument.
    const handle = asHandle(what.secret ?? what.text ?? '');
    const { text: given, secret: secretName } = handle ? { text: what.secret && what.text, secret: handle } : what;
    const text = given ?? (clear && secretName === undefined ? '' : undefined);
    if ((text === undefined) === (secretName === undefined)) throw badArguments('give either text or secret');
    if (ref && label) throw badArguments('give ref or field, not both');
    if (text && !text.isWellFormed()) throw badArguments('text holds half of a surrogate pair');
    const typing = (text: string | undefined): Step => ({
      corrected: typing,
      needs: 'current',
      typed: text,
      resolve({ observation: { screen } }) {
        const stored = secretName === undefined ? undefined : context.filter.secret(secretName);
        const secret = stored && { name: stored.name, apps: stored.apps, anyField: stored.anyField, from: stored.from };
        const named = label === undefined ? ref : fieldLabelled(screen, label).ref;
        const target = named === undefined ? undefined : fieldTarget(screen, named);
        const field = target?.element ?? focusedField(screen);
        if (clear && !field) throw new TargetError('No field has the focus, so there is nothing to clear. Give a ref.');
        // A drawn field may be for a password, and its text would be read back from the picture.
        if (text && (field ? isPrivateEntry(text, field, screen) : screen.holes?.length !== 0))
          context.filter.neverStore(text, field);
        context.device.checkText(stored?.value ?? text ?? '', !!stored || !!field?.password);
        return { kind: 'type', field, point: target?.point, text: text ?? '', secret, clear, submit };
      },
    });
    return context.perform(typing(text));
  },
});

function fieldTarget(screen: Screen, ref: string): Target {
  const target = reachTarget(screen, { ref });
  if (target.element?.role !== 'field') throw new TargetError(`${ref} is not a text field.`);
  return target;
}

/** A field goes by its own label, and also by a caption that stands just ahead of it. */
function fieldLabelled(screen: Screen, label: string): Element {
  const fields = screen.elements.flatMap((element, at) => {
    if (element.role !== 'field') return [];
    const ahead = screen.elements[at - 1];
    const caption = ahead && !ahead.control ? ahead.labels : [];
    return { ...element, labels: [...element.labels, ...caption] };
  });
  if (!fields.some((field) => holdsLetters(field, label)))
    throw new TargetError('No text field has that label. Give the ref of one from a snapshot.');
  const exact = screen.elements.filter(
    ({ role, labels }) => role === 'field' && labels.map(fold).includes(fold(label)),
  );
  return findByText({ ...screen, elements: exact.length > 0 ? exact : fields }, label);
}
