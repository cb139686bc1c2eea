import type { IconName } from '../ui/icons';
import { COLORS } from '../ui/theme';
import { column, icon, row, text, type View } from '../ui/view';
import type { WindowManager } from './window-manager';

const LETTERS = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'];
const ROWS = {
  letters: LETTERS,
  capitals: LETTERS.map((keys) => keys.toUpperCase()),
  symbols: ['1234567890', '@#$_&-+()', '*"\':;!?'],
};
const SPECIAL = '#d3d9ec';

export const KEYBOARD_FILL = '#e9ecf6';

export function keyboardView(windowManager: WindowManager, keyHeight: number, enter: () => void): View {
  const mode = windowManager.keyboard ?? 'letters';
  const key = (description: string, onTap: () => void, view: View): View => ({
    type: 'android.view.View',
    description,
    onTap,
    height: keyHeight,
    grow: 1,
    radius: 8,
    fill: COLORS.white,
    ...view,
  });
  const face = (label: string, size = 21): View => ({
    flow: 'stack',
    children: [text(label, { size, color: COLORS.ink, align: 'center' }, { type: undefined })],
  });
  const glyph = (name: IconName, color: string = COLORS.ink): View => ({ icon: icon(name, color, 22).icon, grow: 1.5 });
  const type = (character: string) => (): void => {
    windowManager.field?.insert(character);
    if (mode === 'capitals') windowManager.keyboard = 'letters';
  };
  const switchTo = (other: keyof typeof ROWS) => (): void => {
    windowManager.keyboard = mode === other ? 'letters' : other;
  };
  const characters = (keys = ''): View[] => [...keys].map((each) => key(each, type(each), face(each)));
  const [top, middle, bottom] = ROWS[mode];
  return column(
    { id: 'keyboard_view', fill: KEYBOARD_FILL, padding: [12, 5, 6], gap: keyHeight / 5 },
    row({ gap: 5 }, ...characters(top)),
    row({ gap: 5, padding: [0, 20] }, ...characters(middle)),
    row(
      { gap: 5 },
      key('Shift', switchTo('capitals'), { ...glyph('shift'), fill: SPECIAL }),
      ...characters(bottom),
      key('Delete', () => windowManager.field?.erase('before'), { ...glyph('erase'), fill: SPECIAL }),
    ),
    row(
      { gap: 5 },
      key('Symbols', switchTo('symbols'), {
        ...face(mode === 'symbols' ? 'ABC' : '?123', 14),
        grow: 1.5,
        fill: SPECIAL,
      }),
      ...characters(','),
      key('Space', type(' '), { grow: 5.5 }),
      ...characters('.'),
      key('Enter', enter, { ...glyph('enter', COLORS.white), fill: COLORS.blue }),
    ),
  );
}
