import { intersection, type Rect } from '../../../../shared/geometry';
import type { Role, UiNode, WindowKind } from '../../../screen/tree';

export type Attributes = Record<string, string | undefined>;

const NOWHERE: Rect = { x: 0, y: 0, width: 0, height: 0 };
const BOUNDS = /^\[(-?\d{1,10}),(-?\d{1,10})\]\[(-?\d{1,10}),(-?\d{1,10})\]$/;
const COLLECTION = /(RecyclerView|ListView|GridView)$/;
const DIALOG_CLASS = /\.(Alert)?Dialog$/;
const DIALOG_ID = /:id\/(parentPanel|design_bottom_sheet|grant_dialog)$/;

/** The first match wins, so RadioButton comes before Button, and AutoCompleteTextView before TextView. */
const ROLES: [RegExp, Role][] = [
  [/(EditText|AutoCompleteTextView|SearchAutoComplete)$/, 'field'],
  [/(CheckBox|CheckedTextView)$/, 'checkbox'],
  [/(Switch|SwitchCompat|SwitchMaterial|ToggleButton)$/, 'switch'],
  [/RadioButton$/, 'radio'],
  [/(SeekBar|RatingBar|Slider)$/, 'slider'],
  [/(\$Tab|TabView)$/, 'tab'],
  [/Button$/, 'button'],
  [/WebView$/, 'web'],
  [/(RecyclerView|ListView|GridView|ScrollView|ViewPager2?)$/, 'list'],
  [/(ImageView|\.Image)$/, 'image'],
  [/TextView$/, 'text'],
];

/** A node that is not shown comes back blank and without size, since those inside it may still be shown. */
export function readNode(attributes: Attributes): UiNode {
  const bounds = readBounds(attributes);
  const own = bounds === NOWHERE ? {} : attributes;
  const type = own.class ?? '';
  const id = own['resource-id'] ?? '';
  const role = own.editable === 'true' || own.password === 'true' ? 'field' : roleOf(type);
  const node: UiNode = {
    role,
    type,
    app: attributes.package ?? '',
    id,
    ...readTexts(own, role),
    bounds,
    clickable: own.clickable === 'true',
    longClickable: own['long-clickable'] === 'true',
    scrollable: own.scrollable === 'true',
    enabled: own.enabled !== 'false',
    focused: own.focused === 'true',
    selected: own.selected === 'true',
    password: own.password === 'true',
    children: [],
  };
  if (isCheckable(own)) node.checked = own.checked === 'true';
  if (role === 'list' && COLLECTION.test(type)) node.collection = true;
  if (DIALOG_CLASS.test(type) || DIALOG_ID.test(id)) node.dialog = true;
  if (attributes['window-type']) node.window = readWindow(attributes, bounds);
  return node;
}

/**
 * `uiautomator dump` lists only what shows, but cuts the height of the bars off the screen's foot, and gives what lies
 * there no size. Such a text still names the control that it is in, unless that is as large as a page.
 */
export function readCutLabel(attributes: Attributes, control: UiNode, screen: Rect): UiNode | undefined {
  const { bounds, password, class: type = '' } = attributes;
  const isCut = bounds === '[0,0][0,0]' && !('visible-to-user' in attributes || 'displayed' in attributes);
  const isPage = control.bounds.height > (screen.y + screen.height) / 3;
  if (!isCut || isPage || password === 'true' || roleOf(type) === 'field') return undefined;
  const { text = '', 'content-desc': description = '' } = attributes;
  if (text === '' && description === '') return undefined;
  return { ...readNode(attributes), role: 'text', text, description, bounds: control.bounds };
}

export function isShown(node: UiNode): boolean {
  return node.bounds.width > 0;
}

function roleOf(type: string): Role {
  return ROLES.find(([pattern]) => pattern.test(type))?.[1] ?? 'group';
}

function readBounds(attributes: Attributes): Rect {
  if (attributes['visible-to-user'] === 'false' || attributes.displayed === 'false') return NOWHERE;
  const bounds = rectOf(attributes.bounds);
  const { 'window-type': type, 'window-active': active, 'window-bounds': touchArea } = attributes;
  // The root of a keyboard, a task bar or an edge handle can span the screen. Its window's bounds are what takes touches.
  const isCover = type === '2' || (type !== '1' && active !== 'true');
  return isCover && touchArea ? (intersection(bounds, rectOf(touchArea)) ?? NOWHERE) : bounds;
}

function rectOf(edges = ''): Rect {
  const [x = 0, y = 0, right = 0, bottom = 0] = (BOUNDS.exec(edges) ?? []).slice(1).map(Number);
  return right > x && bottom > y ? { x, y, width: right - x, height: bottom - y } : NOWHERE;
}

/** An empty field reports its placeholder as its text. */
function readTexts(attributes: Attributes, role: Role): Pick<UiNode, 'text' | 'description' | 'hint'> {
  const { text = '', hint = '', 'content-desc': description = '' } = attributes;
  const showing = attributes['hint-showing'] ?? attributes['showing-hint'];
  const placeholder = role === 'field' && (showing === undefined ? text === hint : showing === 'true');
  return placeholder ? { text: '', description, hint: hint || text } : { text, description, hint };
}

/** The snapshot helper leaves `checkable` out, and writes `checked` only for what can be checked. */
function isCheckable({ checkable, checked }: Attributes): boolean {
  return checkable === 'true' || checked === 'true' || (checkable === undefined && checked === 'false');
}

/** The numbers are AccessibilityWindowInfo's types. */
function readWindow(attributes: Attributes, { width, height }: Rect): { kind: WindowKind; active: boolean } {
  const active = attributes['window-active'] === 'true';
  const type = attributes['window-type'];
  if (type === '1') return { kind: 'app', active };
  if (type === '2') return { kind: 'keyboard', active };
  const strip = Math.max(width, height) > 6 * Math.min(width, height);
  return { kind: strip && !active ? 'bar' : 'overlay', active };
}
