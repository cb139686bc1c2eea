import type { Locator } from '../../../shared/record';
import type { Element } from '../model';
import { byPosition, deepest, type ShownNode, shortId } from './nodes';

const LONGEST_TEXT = 200;
/** An avatar's initials, or a count, name nothing. */
const INITIALS = 2;

const same = (a: string, b: string): boolean => a.toLowerCase() === b.replaceAll('\n', ' ').toLowerCase();

/** How to find this element again on another day and another screen. Absent if it has neither id nor text. */
export function locatorOf(nodes: ShownNode[], element: Element): Locator | undefined {
  const node = namesake(
    nodes.filter((each) => each.element === element),
    element,
  );
  if (!node) return undefined;
  const id = shortId(node.id) || undefined;
  // A field's hint goes once it is filled, and a number in a button's text is likely to change.
  const isSteady = element.row || (element.role !== 'field' && !/\d/.test(nameOf(node) ?? ''));
  const text = id && !isSteady && equals(nodes, { id }).length === 1 ? undefined : nameOf(node);
  const all = byPosition(equals(nodes, { id, text }));
  const index = all.findIndex((each) => each.element === element);
  if (index < 0) return undefined;
  return { id, text, index: all.length > 1 ? index : undefined, scrolls: node.scrolls || undefined };
}

function nameOf({ names }: ShownNode): string | undefined {
  return names.find((name) => name.length <= LONGEST_TEXT)?.replaceAll('\n', ' ');
}

/** Every row of a list has the same id, so a row goes by its heading. */
function namesake(own: ShownNode[], { row }: Element): ShownNode | undefined {
  const heading = own.find((node) => (nameOf(node)?.length ?? 0) > INITIALS) ?? own.find(nameOf);
  const [first] = own;
  if (!row && first && (nameOf(first) || (first.id && !heading))) return first;
  return heading ?? own.find(({ id }) => id !== '');
}

function equals(nodes: ShownNode[], { id, text }: Locator): ShownNode[] {
  return deepest(
    nodes,
    (node) => (!id || same(id, shortId(node.id))) && (!text || node.texts.some((each) => same(text, each))),
  );
}
