const numbered = (names: string, first: number): [string, number][] =>
  [...names].map((name, index) => [name, first + index]);

/** From android.view.KeyEvent, without the `KEYCODE_` prefix. */
const CODES = new Map<string, number>([
  ...numbered('0123456789', 7),
  ...numbered('ABCDEFGHIJKLMNOPQRSTUVWXYZ', 29),
  ...Object.entries({
    UNKNOWN: 0,
    HOME: 3,
    BACK: 4,
    DPAD_UP: 19,
    DPAD_DOWN: 20,
    DPAD_LEFT: 21,
    DPAD_RIGHT: 22,
    DPAD_CENTER: 23,
    VOLUME_UP: 24,
    VOLUME_DOWN: 25,
    POWER: 26,
    SHIFT_LEFT: 59,
    TAB: 61,
    SPACE: 62,
    ENTER: 66,
    DEL: 67,
    MENU: 82,
    ESCAPE: 111,
    FORWARD_DEL: 112,
    CTRL_LEFT: 113,
    CTRL_RIGHT: 114,
    MOVE_HOME: 122,
    MOVE_END: 123,
    APP_SWITCH: 187,
    SLEEP: 223,
    WAKEUP: 224,
    CUT: 277,
    COPY: 278,
    PASTE: 279,
  }),
]);

export function keyName(code: number): string {
  return [...CODES].find(([, known]) => known === code)?.[0] ?? String(code);
}

/** Reads a key as `input keyevent` does: a number is a code, and a name that it does not know is no error. */
export function parseKey(word: string): string {
  if (/^\d+$/.test(word)) return keyName(Number(word));
  const name = word.replace(/^KEYCODE_/, '');
  return CODES.has(name) ? name : 'UNKNOWN';
}

/** Whether the virtual keyboard's character map has keys for all of a text. */
export function hasKeys(text: string): boolean {
  return /^[\x20-\x7e\n\t]*$/.test(text);
}
