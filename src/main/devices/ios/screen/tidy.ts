import { intersection, type Rect } from '../../../../shared/geometry';
import { flatten, type UiNode } from '../../../screen/tree';
import { isBar } from './node';

/** Keeps the work linear. */
const MOST_BARS = 16;

function wordsOf(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

/** iOS gives a container the texts inside it as its own label. Returns the words that are said here or further in. */
function dropEchoes(node: UiNode): Set<string> {
  const said = new Set(node.children.flatMap((child) => [...dropEchoes(child)]));
  const own = [...wordsOf(node.text), ...wordsOf(node.description)];
  if (node.role === 'group' || node.role === 'text' || node.role === 'list') {
    const isEcho = (text: string): boolean => wordsOf(text).every((word) => said.has(word));
    if (isEcho(node.text)) node.text = '';
    if (isEcho(node.description)) node.description = '';
  }
  return said.union(new Set(own));
}

/** The text beside a switch is that switch's label, and a link that wraps a link is only its frame. */
function dropDoubles(node: UiNode): void {
  const switches = new Set(node.children.filter(({ role }) => role === 'switch').map(({ text }) => text));
  node.children = node.children.filter(({ role, text }) => role !== 'text' || !switches.has(text));
  node.children.forEach(dropDoubles);
  const isSameLink = (inner: UiNode): boolean => inner !== node && inner.role === 'link' && inner.text === node.text;
  if (node.role === 'link' && flatten(node).some(isSameLink))
    Object.assign(node, { role: 'group', clickable: false, text: '' });
}

function dropBlanks(node: UiNode): void {
  node.children.forEach(dropBlanks);
  node.children = node.children.filter(
    ({ role, text, description, clickable, children }) =>
      role !== 'group' || clickable || text !== '' || description !== '' || children.length > 0,
  );
}

/** What is left of a list once a bar that spans it has been taken off its nearer end. */
function beside(list: Rect, bar: Rect): Rect {
  const shared = intersection(list, bar);
  if (!shared || shared.width < 0.9 * list.width || shared.height > list.height / 2) return list;
  const above = shared.y - list.y;
  const below = list.height - above - shared.height;
  return above < below ? { ...list, y: shared.y + shared.height, height: below } : { ...list, height: above };
}

/** Lists run on beneath the bars, where a row cannot be touched. */
function keepClear(node: UiNode, bars: UiNode[]): void {
  if (isBar(node)) return;
  const holdsBar = node.children.some(isBar);
  for (const child of node.children) {
    const isPage = holdsBar && child.role === 'group' && !child.clickable && !isBar(child);
    if (child.role === 'list' || isPage)
      child.bounds = bars.reduce((rest, bar) => beside(rest, bar.bounds), child.bounds);
    keepClear(child, bars);
  }
}

/** Makes one window read as a person sees it. */
export function tidy(window: UiNode): UiNode {
  dropEchoes(window);
  dropDoubles(window);
  dropBlanks(window);
  const bars = flatten(window).filter(isBar).slice(0, MOST_BARS);
  keepClear(window, bars);
  for (const bar of bars) {
    // A bar's own label is the word "Toolbar".
    bar.text = '';
    const title = bar.type === 'NavigationBar' && bar.children.find(({ text, clickable }) => text !== '' && !clickable);
    if (title) title.id = 'title';
  }
  return window;
}
