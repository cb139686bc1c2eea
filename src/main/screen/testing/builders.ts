import type { Rect } from '../../../shared/geometry';
import { BLANK_NODE } from '../blank-node';
import { buildScreen } from '../build/build';
import { Refs } from '../build/refs';
import type { Element, Screen } from '../model';
import type { PhoneState, UiNode, UiTree } from '../tree';

export const APP = 'com.example.app';

const ROW_HEIGHT = 120;
const unplaced = new WeakSet<Rect>();

export function rect(x: number, y: number, width: number, height: number): Rect {
  return { x, y, width, height };
}

/** A node without `bounds` is given a row of its own by `treeOf`, and one without `app` takes the state's. */
export function node(fields: Partial<UiNode> = {}): UiNode {
  const bounds = rect(0, 0, 1080, ROW_HEIGHT);
  unplaced.add(bounds);
  return {
    ...BLANK_NODE,
    role: 'group',
    type: 'android.view.View',
    app: '',
    bounds,
    children: [],
    ...fields,
  };
}

export function text(words: string, fields: Partial<UiNode> = {}): UiNode {
  return node({ role: 'text', type: 'android.widget.TextView', text: words, ...fields });
}

export function button(label: string, fields: Partial<UiNode> = {}): UiNode {
  return node({ role: 'button', type: 'android.widget.Button', text: label, clickable: true, ...fields });
}

export function field(hint: string, fields: Partial<UiNode> = {}): UiNode {
  return node({ role: 'field', type: 'android.widget.EditText', hint, clickable: true, ...fields });
}

export function group(children: UiNode[], fields: Partial<UiNode> = {}): UiNode {
  return node({ children, ...fields });
}

export function row(children: UiNode[], fields: Partial<UiNode> = {}): UiNode {
  return group(children, { clickable: true, ...fields });
}

export function list(rows: UiNode[], fields: Partial<UiNode> = {}): UiNode {
  const type = 'androidx.recyclerview.widget.RecyclerView';
  return group(rows, { role: 'list', type, scrollable: true, collection: true, ...fields });
}

export function dialog(children: UiNode[], fields: Partial<UiNode> = {}): UiNode {
  return group(children, { dialog: true, ...fields });
}

export function phoneState(fields: Partial<PhoneState> = {}): PhoneState {
  const app = 'app' in fields ? fields.app : APP;
  return {
    app,
    activity: `${app}.MainActivity`,
    focus: 'window-1',
    surface: 'app',
    locked: false,
    size: { width: 1080, height: 2400 },
    rotation: 0,
    windows: [{ kind: 'app', app }],
    ...fields,
  };
}

/** One window that fills the screen, with the nodes that have no bounds stacked from the top. */
export function treeOf(nodes: UiNode[], state: PhoneState = phoneState()): UiTree {
  let y = ROW_HEIGHT;
  const place = (source: UiNode): UiNode => {
    const top = y;
    const children = source.children.map(place);
    const app = source.app || (state.app ?? APP);
    if (!unplaced.has(source.bounds)) return { ...source, app, children };
    if (y === top) y += ROW_HEIGHT;
    return { ...source, app, children, bounds: rect(0, top, state.size.width, y - top) };
  };
  return { roots: [place(group(nodes, { bounds: { x: 0, y: 0, ...state.size } }))], truncated: false };
}

export function screenOf(nodes: UiNode[], fields: Partial<PhoneState> = {}, refs = new Refs()): Screen {
  const state = phoneState(fields);
  return buildScreen(state, treeOf(nodes, state), refs);
}

export function elementNamed(screen: Screen, label: string): Element {
  const found = screen.elements.find((element) => element.labels.includes(label));
  if (!found) throw new Error(`No element is labelled ${label}.`);
  return found;
}
