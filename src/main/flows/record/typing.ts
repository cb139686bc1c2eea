import type { Observation } from '../../observe/observer';
import { takesSecret } from '../../policy/risk/control';
import { isMasked } from '../../screen/mask';
import type { Element } from '../../screen/model';
import { shortId } from '../../screen/query/nodes';
import type { FlowBuilder } from './flow-builder';

/** What Maestro's `eraseText` takes away when it is given no count. */
const USUAL_ERASURE = 50;

/**
 * Adds what was typed into `field`, as it was before, by comparing it with the screen afterwards. No keystroke is ever
 * kept, so it works with the phone's own keyboard too, and nothing of a password is there to leak.
 */
export function addTyping(builder: FlowBuilder, field: Element, after: Observation): void {
  const name = field.label || shortId(field.id);
  const now = after.hidden ? undefined : after.screen.elements.find(({ ref }) => ref === field.ref);
  const [was = '', is] = [field.value, now && (now.value ?? '')];
  const isSecret = takesSecret(field) || (now !== undefined && takesSecret(now));
  if (is === was && !now?.masked) return;
  const keeps = is === undefined || (isSecret ? was === '' : is.startsWith(was));
  if (!keeps) builder.add(was.length > USUAL_ERASURE ? { eraseText: was.length } : 'eraseText');
  if (is === '') return;
  const text = keeps ? is?.slice(was.length) : is;
  if (isSecret) builder.typeSecret(name, name);
  // A card number or a token is left for each run to give.
  else builder.type(name, text !== undefined && !isMasked(is ?? '') ? text : undefined);
}
