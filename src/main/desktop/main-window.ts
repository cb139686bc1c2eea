import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { app, type BrowserWindow, type Rectangle, type Size, screen } from 'electron';
import { z } from 'zod';
import type { Place } from '../../shared/requests/desktop';
import { readJsonFile, writeJsonFile } from '../system/json-file';
import { logError } from '../system/log';
import { notify } from './ipc';
import { placeOn } from './placement';
import { openWindow } from './window';

const FULL = { usual: { width: 1200, height: 820 }, least: { width: 1024, height: 700 } };
const COMPACT = { usual: { width: 400, height: 620 }, least: { width: 360, height: 420 } };
const COMPACT_MARGIN = 16;
const SAVE_AFTER_MS = 500;

const bounds = z.object({ x: z.int32(), y: z.int32(), width: z.int32(), height: z.int32() });
const schema = z.object({
  version: z.literal(1),
  maximized: z.boolean(),
  full: bounds.optional(),
  compact: bounds.optional(),
});

type WindowState = z.infer<typeof schema>;

function readWindowState(file: string): WindowState | undefined {
  try {
    return readJsonFile(file, schema);
  } catch (error) {
    logError('window-state', error);
    return undefined;
  }
}

function onScreen(wanted: Rectangle | Size, least: Size): Rectangle {
  const areas = screen.getAllDisplays().map(({ workArea }) => workArea);
  return placeOn([screen.getPrimaryDisplay().workArea, ...areas], wanted, least);
}

/** The app's window. It has a full and a compact mode, and remembers its position in each. */
export class MainWindow {
  readonly events = new EventEmitter<{ change: [] }>();
  readonly window: BrowserWindow;
  compact = false;

  readonly #file = join(app.getPath('userData'), 'state.json');
  readonly #state: WindowState = readWindowState(this.#file) ?? { version: 1, maximized: false };
  #saving: NodeJS.Timeout | undefined;

  constructor() {
    const window = openWindow(onScreen(this.#state.full ?? FULL.usual, FULL.least), FULL.least);
    this.window = window;
    if (this.#state.maximized) window.maximize();
    const saveSoon = (): void => {
      clearTimeout(this.#saving);
      this.#saving = setTimeout(() => this.#save(), SAVE_AFTER_MS);
    };
    window.on('move', saveSoon).on('resize', saveSoon);
    window.on('close', () => this.#save());
    window.on('restore', () => notify(window, 'raised', undefined));
    screen.on('display-removed', () => this.#moveOntoDisplay());
  }

  /** Call this only at the person's own request, so that an agent cannot take the focus. */
  bringUp(place?: Place): void {
    const { window } = this;
    if (window.isDestroyed()) return;
    if (place && place !== 'card') this.setCompact(false);
    notify(window, 'raised', place);
    if (window.isMinimized()) window.restore();
    window.show();
  }

  setCompact(compact: boolean): void {
    const { window } = this;
    if (compact === this.compact) return;
    if (window.isFullScreen()) {
      window.once('leave-full-screen', () => setImmediate(() => this.setCompact(compact)));
      window.setFullScreen(false);
      return;
    }
    this.#save();
    this.compact = compact;
    const { usual, least } = compact ? COMPACT : FULL;
    const wanted = compact ? (this.#state.compact ?? this.#corner()) : (this.#state.full ?? usual);
    if (window.isMaximized()) window.unmaximize();
    window.setMinimumSize(least.width, least.height);
    window.setBounds(onScreen(wanted, least));
    window.setAlwaysOnTop(compact);
    window.setFullScreenable(!compact);
    if (!compact && this.#state.maximized) window.maximize();
    this.events.emit('change');
  }

  #corner(): Rectangle {
    const { x, y, width } = screen.getDisplayMatching(this.window.getBounds()).workArea;
    return { ...COMPACT.usual, x: x + width - COMPACT.usual.width - COMPACT_MARGIN, y: y + COMPACT_MARGIN };
  }

  #moveOntoDisplay(): void {
    const { window } = this;
    if (window.isDestroyed() || !window.isNormal()) return;
    window.setBounds(onScreen(window.getBounds(), (this.compact ? COMPACT : FULL).least));
  }

  #save(): void {
    const { window } = this;
    clearTimeout(this.#saving);
    if (window.isDestroyed() || window.isMinimized() || !window.isVisible()) return;
    const now = window.getNormalBounds();
    Object.assign(this.#state, this.compact ? { compact: now } : { full: now, maximized: window.isMaximized() });
    try {
      writeJsonFile(this.#file, this.#state);
    } catch (error) {
      logError('window-state', error);
    }
  }
}
