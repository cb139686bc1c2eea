import type { Field } from './field';
import type { IconName } from './icons';
import { COLORS, FONTS } from './theme';
import { type Child, column, type Fill, icon, row, text, type View } from './view';

export function button(label: string, id: string, fill: Fill, onTap: () => void, view: View = {}): View {
  const font = { ...FONTS.strong, color: view.disabled ? COLORS.faint : COLORS.white, align: 'center' } as const;
  const shape = { height: 54, radius: 27, padding: [0, 24], fill: view.disabled ? COLORS.tint : fill };
  return text(label, font, { type: 'android.widget.Button', id, onTap, ...shape, ...view });
}

export function textButton(label: string, id: string, color: string, onTap: () => void): View {
  const font = { size: 15, bold: true, color, align: 'center' } as const;
  return text(label, font, { type: 'android.widget.Button', id, onTap, height: 48, padding: [0, 14] });
}

export function iconButton(name: IconName, description: string | undefined, onTap: () => void, view: View = {}): View {
  return icon(name, COLORS.ink, 24, {
    type: 'android.widget.ImageButton',
    description,
    onTap,
    width: 48,
    height: 48,
    ...view,
  });
}

/** A white icon on a coloured disc or tile. */
export function badge(name: IconName, fill: Fill, size: number, radius = size / 2): View {
  return icon(name, COLORS.white, size * 0.54, { width: size, height: size, radius, fill });
}

export function input(field: Field, id: string, view: View = {}): View {
  const shape = { padding: [15, 18], radius: 14, fill: COLORS.tint };
  return { type: 'android.widget.EditText', id, field, font: { ...FONTS.body, lines: 4 }, ...shape, ...view };
}

export function topBar(title: string, back: () => void, ...actions: Child[]): View {
  return row(
    { id: 'toolbar', type: 'android.view.ViewGroup', height: 64, padding: [0, 6], gap: 4 },
    iconButton('back', 'Navigate up', back),
    text(title, FONTS.title, { id: 'title', grow: 1 }),
    ...actions,
  );
}

export function heading(title: string, ...actions: Child[]): View {
  return row(
    { id: 'toolbar', type: 'android.view.ViewGroup', height: 76, padding: [8, 12, 0, 20] },
    text(title, FONTS.display, { id: 'title', grow: 1 }),
    ...actions,
  );
}

export function listRow(lead: View, title: string, detail: string, view: View, ...trail: Child[]): View {
  return row(
    { padding: [12, 20], gap: 16, ...view },
    lead,
    column(
      { grow: 1, gap: 1 },
      text(title, { ...FONTS.strong, lines: 1 }, { id: 'name' }),
      text(detail, { ...FONTS.detail, lines: 1 }, { id: 'summary' }),
    ),
    ...trail,
  );
}

export function toggle(checked: boolean): View {
  const track = { width: 50, height: 30, radius: 15, padding: 4, fill: checked ? COLORS.blue : COLORS.line };
  return row(
    { type: 'android.widget.Switch', id: 'switch_widget', checked, justify: checked ? 'end' : 'start', ...track },
    { width: 22, height: 22, radius: 11, fill: COLORS.white },
  );
}

/** The middle of a page that has one thing to say. */
export function notice(lead: View, title: string, detail: string): View {
  return column(
    { grow: 1, align: 'center', justify: 'center', gap: 12, padding: [0, 36] },
    lead,
    text(title, { ...FONTS.display, size: 24, align: 'center' }, { id: 'headline' }),
    text(detail, { ...FONTS.body, color: COLORS.muted, align: 'center' }, { id: 'detail' }),
  );
}
