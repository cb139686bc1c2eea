import type { Field } from '../ui/field';
import { boxesIn } from '../ui/layout';
import type { Display } from './display';
import type { Fault } from './faults';
import type { InputRoute, PhoneInput } from './inputs';
import type { WindowManager } from './window-manager';

const SHORTCUTS: Record<string, string> = { 'CTRL+C': 'COPY', 'CTRL+X': 'CUT', 'CTRL+V': 'PASTE' };

const EDITS: Record<string, (field: Field) => void> = {
  DEL: (field) => field.erase('before'),
  FORWARD_DEL: (field) => field.erase('after'),
  DPAD_LEFT: (field) => field.moveCaret(-1),
  DPAD_RIGHT: (field) => field.moveCaret(1),
  MOVE_HOME: (field) => field.moveCaret(-Infinity),
  MOVE_END: (field) => field.moveCaret(Infinity),
  SPACE: (field) => field.insert(' '),
  'CTRL+A': (field) => field.selectAll(),
};

const SYSTEM_KEYS: Record<string, (windowManager: WindowManager) => void> = {
  BACK: (windowManager) => windowManager.back(),
  // An Escape that no app handles falls back to Back.
  ESCAPE: (windowManager) => windowManager.back(),
  HOME: (windowManager) => windowManager.home(),
  APP_SWITCH: (windowManager) => windowManager.toggleRecents(),
  SLEEP: (windowManager) => windowManager.sleep(),
  WAKEUP: wake,
  POWER: (windowManager) => (windowManager.awake ? windowManager.sleep() : wake(windowManager)),
};

function wake(windowManager: WindowManager): void {
  windowManager.awake = true;
}

/** Key presses and typed text, and the clipboard that some keys use. */
export class Keys {
  /** Absent until something has been copied. */
  clipboard: string | undefined;
  readonly #windowManager: WindowManager;
  readonly #display: Display;
  readonly #faults: ReadonlySet<Fault>;
  readonly #record: (input: PhoneInput) => void;

  constructor(
    windowManager: WindowManager,
    display: Display,
    faults: ReadonlySet<Fault>,
    record: (input: PhoneInput) => void,
  ) {
    this.#windowManager = windowManager;
    this.#display = display;
    this.#faults = faults;
    this.#record = record;
  }

  press(pressed: string, route: InputRoute): void {
    // A modifier does nothing by itself.
    if (/^(CTRL|SHIFT)_/.test(pressed)) return;
    const key = SHORTCUTS[pressed] ?? pressed;
    const { field } = this.#windowManager;
    if (key === 'PASTE' && !(pressed === 'PASTE' && this.#faults.has('flutter'))) {
      this.#record({ kind: 'paste', route, ...this.#receiver(), text: this.clipboard });
      this.#insert(this.clipboard ?? '');
    } else {
      this.#record({ kind: 'key', route, ...this.#receiver(), key });
      SYSTEM_KEYS[key]?.(this.#windowManager);
      if (field) this.#edit(field, key);
    }
    this.#display.invalidate();
  }

  /** Text arrives as key events, so a newline is Enter and a tab is Tab. */
  type(text: string, route: InputRoute): void {
    this.#record({ kind: 'text', route, ...this.#receiver(), text });
    for (const piece of text.split(/([\n\t])/)) {
      if (piece === '\n') this.enter();
      else if (piece === '\t') this.#focusNext();
      else this.#insert(piece);
      this.#display.invalidate();
    }
  }

  enter(): void {
    const submit = this.#windowManager.field?.options.onSubmit;
    if (submit) submit();
    else this.#focusNext();
  }

  #insert(text: string): void {
    const { field } = this.#windowManager;
    field?.insert(this.#faults.has('lossy-typing') ? [...text].slice(0, -1).join('') : text);
    if (field && this.#faults.has('formatted-numbers'))
      field.text = field.text.replace(/^(\d{3})(\d{3})(\d{4})$/, '($1) $2-$3');
  }

  #edit(field: Field, key: string): void {
    if (key === 'CTRL+A' && this.#faults.has('no-select-all')) return;
    EDITS[key]?.(field);
    if (key.length === 1) field.insert(key.toLowerCase());
    if (key === 'ENTER') this.enter();
    if (key === 'TAB') this.#focusNext();
    if ((key === 'COPY' || key === 'CUT') && field.selection) {
      this.clipboard = field.selection;
      if (key === 'CUT') field.text = '';
    }
  }

  #focusNext(): void {
    const { field } = this.#windowManager;
    const root = this.#display.focusedWindow?.root;
    const fields = (root ? boxesIn(root) : []).flatMap((box) => box.view.field ?? []);
    const next = field && fields[fields.indexOf(field) + 1];
    if (next) this.#windowManager.focus(next);
    else this.#windowManager.keyboard = undefined;
  }

  #receiver(): Pick<PhoneInput, 'app' | 'label'> {
    return { app: this.#display.focusedWindow?.app ?? '', label: this.#windowManager.field?.hint ?? '' };
  }
}
