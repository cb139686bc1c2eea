import type { Rect } from '../../../shared/geometry';
import type { Element } from '../model';
import { coincide, shareOf } from '../rects';
import type { Role, UiNode } from '../tree';
import { distinct } from '../wording';
import { isList, type Outline, type Spot, takesTouch, textsOf } from './outline';

/** An element that has no identity yet. */
export interface Draft {
  spot: Spot;
  element: Element;
  /** The foremost of its nodes that takes a touch. A switch or a selected tab may have none. */
  receiver?: Spot;
  /** The control that it stands in. */
  owner?: Draft;
  /** A switch's "ON" or "OFF", which is no part of its name. */
  stateText?: string;
  /** A control so large that the texts in it stay elements of their own. */
  backdrop: boolean;
}

const MOST_LABEL_NODES = 12;
const PLAIN_ROLES: Role[] = ['group', 'text', 'image'];

export function hasPlainRole({ role }: { role: Role }): boolean {
  return PLAIN_ROLES.includes(role);
}

/** One draft for each control, list and loose text of a window, in reading order. */
export function draftsOf(outline: Outline, screen: Rect): Draft[] {
  const drafts: Draft[] = [];
  const visit = (spot: Spot, owner: Draft | undefined): void => {
    let next = owner;
    if (owner && belongsTo(owner, spot)) absorb(owner, spot);
    else if (isElement(spot)) {
      const draft = draftOf(spot, owner);
      drafts.push(draft);
      draft.backdrop = draft.element.control && isBackdrop(spot, outline.root, screen);
      if (draft.backdrop || isContainer(spot.node)) next = undefined;
      else if (draft.element.control) next = draft;
    }
    for (const child of spot.children) visit(child, next);
  };
  visit(outline.root, undefined);
  for (const draft of drafts) finish(draft);
  return drafts;
}

function isContainer(node: UiNode): boolean {
  return node.role === 'web' || isList(node);
}

/** Android takes `clickable` off the selected tab, and web pages off a disabled button. */
function isControl({ node, parent, holdsControls }: Spot): boolean {
  if (isContainer(node)) return false;
  if (takesTouch(node) || !hasPlainRole(node) || node.checked !== undefined) return true;
  return node.selected && !parent?.node.selected && !holdsControls && node.children.length > 0;
}

function isElement(spot: Spot): boolean {
  return isControl(spot) || isContainer(spot.node) || textsOf(spot.node).length > 0;
}

function belongsTo(owner: Draft, { node }: Spot): boolean {
  if (isContainer(node)) return false;
  if (takesTouch(node)) return hasPlainRole(owner.element) && coincide(owner.spot.node.bounds, node.bounds);
  return node.checked === undefined || owner.element.checked === undefined;
}

/** Apps make a whole page, map or dialog clickable. Its texts are not its label. */
function isBackdrop(spot: Spot, root: Spot, screen: Rect): boolean {
  const { bounds } = spot.node;
  const crowded = spot.holdsControls || spot.end - spot.start > MOST_LABEL_NODES;
  return crowded && (shareOf(bounds, screen) > 0.6 || shareOf(bounds, root.node.bounds) > 0.9);
}

function draftOf(spot: Spot, owner: Draft | undefined): Draft {
  const { node } = spot;
  const element: Element = {
    ref: '',
    identity: '',
    role: isList(node) ? 'list' : node.role === 'group' && !isControl(spot) ? 'text' : node.role,
    type: node.type,
    app: node.app,
    id: node.id,
    label: '',
    labels: [],
    bounds: spot.visible ?? node.bounds,
    control: isControl(spot),
    row: false,
    scrollable: node.scrollable,
    enabled: node.enabled,
    focused: node.focused,
    selected: node.selected,
    password: node.password,
  };
  if (!spot.visible) element.obscured = 'off screen';
  const draft = {
    spot,
    element,
    owner,
    receiver: element.control && takesTouch(node) ? spot : undefined,
    backdrop: false,
  };
  takeContent(draft, node);
  element.label = element.labels[0] ?? '';
  return draft;
}

/** Compose puts a control's role on a node inside it, and a settings row holds a switch that takes no touch itself. */
function absorb(draft: Draft, spot: Spot): void {
  const { element } = draft;
  const { node } = spot;
  const inner = takesTouch(node);
  const speaksForIt = inner || node.checked !== undefined || shareOf(node.bounds, draft.spot.node.bounds) > 0.4;
  if (speaksForIt && hasPlainRole(element) && !hasPlainRole(node)) {
    element.role = node.role;
    element.type = node.type;
  }
  if (inner) {
    if (spot.z > (draft.receiver?.z ?? -1)) draft.receiver = spot;
    element.id = node.id || element.id;
    element.enabled = node.enabled;
    element.scrollable ||= node.scrollable;
    element.password ||= node.password;
  }
  element.focused ||= node.focused;
  takeContent(draft, node);
}

function takeContent(draft: Draft, node: UiNode): void {
  const { element } = draft;
  const texts = textsOf(node);
  if (node.role === 'field') element.value = node.text;
  if (node.checked !== undefined) element.checked = node.checked;
  const namedElsewhere = texts.length + element.labels.length > 1;
  if (node.role === 'switch' && node.text !== '' && (namedElsewhere || /^(on|off)$/i.test(node.text))) {
    draft.stateText ??= texts.shift();
  }
  element.labels.push(...texts);
}

function finish(draft: Draft): void {
  const { element, stateText = '' } = draft;
  const { value } = element;
  const names = distinct(element.labels).filter((text) => !value || !echoes(text, value));
  element.label = names.includes(element.label) ? element.label : names.join(', ');
  element.labels = distinct([...names, stateText]);
  element.row = isRow(draft);
}

/** React Native and some web pages repeat a field's content in its description. */
function echoes(text: string, value: string): boolean {
  return text === value.trim() || text.endsWith(`, ${value}`) || text.startsWith(`${value}, `);
}

/** A page that scrolls is as likely a form as a list, so there a single text makes a button and not a row. */
function isRow({ spot, element }: Draft): boolean {
  if (!spot.item || !element.control || !hasPlainRole(element)) return false;
  if (shareOf(spot.node.bounds, spot.item.node.bounds) < 0.6) return false;
  return spot.list?.node.collection === true || element.labels.length > 1 || element.label.includes('\n');
}
