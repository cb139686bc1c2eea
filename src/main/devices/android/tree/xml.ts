import { Parser } from 'htmlparser2';
import type { UiNode, UiTree } from '../../../screen/tree';
import { DeviceError } from '../../device';
import { hidePassword, TREE_LIMITS, tooLarge } from '../../tree-guards';
import { type Attributes, isShown, readCutLabel, readNode } from './xml-node';

const END = '</hierarchy>';

interface Frame {
  /** Where the nodes inside this tag go. */
  into: Placed[];
  node?: UiNode;
  root?: UiNode;
  /** The innermost control that this tag is, or is inside. */
  control?: UiNode;
  /** The text of the password field that this tag is, or is inside. */
  password: string;
}

interface Placed {
  node: UiNode;
  order: number;
}

/** Reads the XML of `uiautomator dump`, the snapshot helper or Appium, whatever is printed around it. */
export function parseTreeXml(output: string): UiTree {
  if (output.length > TREE_LIMITS.characters) throw tooLarge(`${TREE_LIMITS.characters} characters`);
  const roots = readRoots(hierarchyIn(output));
  if (roots.length === 0) throw new DeviceError('The phone sent a UI tree with nothing in it. Try again.');
  return { roots, truncated: false };
}

function hierarchyIn(output: string): string {
  const start = output.search(/<hierarchy[\s>/]/);
  if (start < 0) throw new DeviceError(whyNoTree(output));
  const end = output.indexOf(END, start);
  if (end >= 0) return output.slice(start, end + END.length);
  if (output[output.indexOf('>', start) - 1] === '/') return '';
  throw new DeviceError('The UI tree was cut off before its end. Try again.');
}

function whyNoTree(output: string): string {
  if (output.includes('could not get idle state')) {
    return 'The UI tree could not be read, because the screen never stops moving (could not get idle state).';
  }
  if (output.includes('null root node')) return 'The UI tree could not be read: no window is ready (null root node).';
  if (output.includes('already registered')) {
    return 'The UI tree could not be read, because another automation tool is using the phone. Stop that tool.';
  }
  return 'The phone sent no UI tree.';
}

function readRoots(xml: string): UiNode[] {
  const top: Frame = { into: [], password: '' };
  const open: Frame[] = [];
  let count = 0;
  const onopentag = (_name: string, attributes: Attributes): void => {
    const parent = open.at(-1);
    if (parent && ++count > TREE_LIMITS.nodes) throw tooLarge(`${TREE_LIMITS.nodes} nodes`);
    if (open.length > TREE_LIMITS.depth) throw tooLarge(`${TREE_LIMITS.depth} levels`);
    open.push(parent ? enter(parent, attributes, parent.into === top.into) : top);
  };
  const onclosetag = (): void => {
    const frame = open.pop();
    if (frame?.node) frame.node.children = backToFront(frame.into, hasDrawingOrder(frame.into));
  };
  new Parser({ onopentag, onclosetag }, { xmlMode: true }).end(xml);
  return backToFront(top.into, true);
}

function enter(parent: Frame, attributes: Attributes, root: boolean): Frame {
  // Appium wraps each window in a tag of its own, which has no bounds.
  if (attributes.bounds === undefined) return { ...parent, node: undefined };
  const label = parent.control && parent.root && readCutLabel(attributes, parent.control, parent.root.bounds);
  const node = label ?? readNode(attributes);
  const password = node.password ? node.text : parent.password;
  hidePassword(node, password);
  const order = Number(attributes[root ? 'window-layer' : 'drawing-order']) || 0;
  parent.into.push({ node, order });
  const isControl = node.clickable || node.longClickable || node.selected || node.checked !== undefined;
  return { into: [], node, password, root: parent.root ?? node, control: isControl ? node : parent.control };
}

/** Views count from 1. Compose reports 0, and lists its nodes and the Views among them from back to front. */
function hasDrawingOrder(siblings: Placed[]): boolean {
  return siblings.every(({ node, order }) => order > 0 || !isShown(node));
}

function backToFront(placed: Placed[], byOrder: boolean): UiNode[] {
  return placed
    .filter(({ node }) => isShown(node) || node.children.length > 0)
    .sort((a, b) => (byOrder ? a.order - b.order : 0))
    .map(({ node }) => node);
}
