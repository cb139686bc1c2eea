import type { Rect, Size } from '../../../shared/geometry';
import { BLANK_NODE } from '../../screen/blank-node';
import type { Role, UiNode, UiTree } from '../../screen/tree';
import type { Row } from './rows';

/** Text recognition gives only a point. It gets a box of this share of the screen's short side. */
const POINT_BOX = 0.04;

/** Android's class names and iOS's element types. The first match wins. */
const ROLES: [RegExp, Role][] = [
  [/(EditText|AutoComplete\w*|TextField|SearchField)$/, 'field'],
  [/(CheckBox|CheckedTextView)$/, 'checkbox'],
  [/(Switch\w*|Toggle(Button)?)$/, 'switch'],
  [/RadioButton$/, 'radio'],
  [/(SeekBar|Slider)$/, 'slider'],
  [/(Button|Link|Icon)$/, 'button'],
  [/WebView$/, 'web'],
  [/(RecyclerView|ListView|GridView|ScrollView|CollectionView|Table)$/, 'list'],
  [/Image(View)?$/, 'image'],
];

/** A flat list of elements, in the server's `space`, as a tree on `screen`. */
export function treeOf(rows: Row[], space: Size, screen: Size, frontApp: string | undefined): UiTree {
  const app = frontApp ?? ownerByIds(rows);
  const nodes = rows.flatMap((row) => {
    const bounds = boundsOf(row, space, screen);
    return bounds ? nodeOf(row, bounds, app) : [];
  });
  // The list does not say what is in front, so the smaller is taken to lie on the larger.
  const children = nodes.sort(({ bounds: a }, { bounds: b }) => b.width * b.height - a.width * a.height);
  return {
    roots: [{ ...BLANK_NODE, role: 'group', app, bounds: { x: 0, y: 0, ...screen }, children }],
    truncated: false,
  };
}

/** Android's ids name their app. That is too little to allow anything on, but enough to withhold a blocked app. */
function ownerByIds(rows: Row[]): string {
  return rows.map(({ id }) => /^(\w+\.[\w.]+):id\//.exec(id ?? '')?.[1]).find(Boolean) ?? '';
}

function boundsOf(row: Row, space: Size, screen: Size): Rect | undefined {
  const [across, down] = [screen.width / space.width, screen.height / space.height];
  const [x, y] = [Math.round(Number(row.x) * across), Math.round(Number(row.y) * down)];
  const half = Math.round((POINT_BOX * Math.min(screen.width, screen.height)) / 2);
  const bounds =
    row.width === undefined
      ? { x: x - half, y: y - half, width: 2 * half, height: 2 * half }
      : { x, y, width: Math.round(Number(row.width) * across), height: Math.round(Number(row.height) * down) };
  return Object.values(bounds).every(Number.isFinite) && bounds.width > 0 && bounds.height > 0 ? bounds : undefined;
}

function nodeOf(row: Row, bounds: Rect, app: string): UiNode {
  const { type = '', id = '', label = '' } = row;
  const role = ROLES.find(([pattern]) => pattern.test(type))?.[1] ?? 'text';
  const toggles = role === 'checkbox' || role === 'switch' || role === 'radio';
  const shown = row.text || (toggles ? '' : (row.value ?? ''));
  // An empty field reports its placeholder as its text.
  const text = role === 'field' && shown === label ? '' : shown;
  const password = role === 'field' && isPassword(row, text);
  return {
    ...BLANK_NODE,
    role,
    type,
    app,
    id,
    text: password ? '•'.repeat(text.length) : text,
    description: label,
    bounds,
    // The list does not say what takes a touch, so every label is judged as the name of a command.
    clickable: role !== 'list' && role !== 'web' && (role !== 'text' || Boolean(text || label)),
    scrollable: role === 'list',
    enabled: row.enabled !== 'false',
    focused: row.focused === 'true',
    selected: row.selected === 'true',
    password,
    ...(toggles && { checked: row.checked === 'true' || row.value === '1' }),
    children: [],
  };
}

/** Few servers report that a field is a password. */
function isPassword({ password, type, id, label }: Row, text: string): boolean {
  return password === 'true' || text.includes('•') || /secure|passw|passcode/i.test(`${type} ${id} ${label}`);
}
