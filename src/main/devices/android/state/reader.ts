import { isDeepStrictEqual } from 'node:util';
import type { Size } from '../../../../shared/geometry';
import type { PhoneState } from '../../../screen/tree';
import type { Toast } from '../../device';
import type { Phone } from '../adb/phone';
import { type Command, sh } from '../adb/quote';
import type { Change } from '../scrcpy/freshness';
import { parseAutoRotate, parseDisplayDump, parseLocked, parseResumedActivity, parseWmSize } from './display-dump';
import { type Dumps, interpret, needsNotifications } from './interpret';
import { parseWindowDump } from './window-dump';

/** Since Android 9 most launchers draw recents in their own window. Some print the state's name, some its number. */
const OVERVIEW = /^\s*m(?:CurrentStable)?State:\s*(?:\S*(?:Overview|QuickSwitch|Background)|Ordinal-2\b)/im;

/** The window dumps are needed whole. Any other is filtered on the phone: a launcher's can hold 32 MiB of logs. */
const LIMITS = { maxBytes: 64 * 2 ** 20 };
const STATE_LINES = '^[[:space:]]*m(CurrentStable)?State:';
const NOTIFICATION_LINES = 'Toast Queue:|TextToastRecord[{]|NotificationRecord[(]';
const MOST_TOAST_LINES = 20;

const NOTIFIER = /NotificationRecord\(\w+: pkg=([\w.]+)/g;
const TOASTER = /TextToastRecord\{\w+ \d+:([\w.]+)\//g;
/** The first in the queue is the one that shows. */
const SHOWN_TOAST = /^ {2}Toast Queue:\s+TextToastRecord\{(\w+) \d+:([\w.]+)\/[^\n]*? text=(.*?) duration=\d+\}/ms;
const MOST_TOASTS = 3;

export class StateReader {
  launcher: string | undefined;
  /** Whether the last state had a window that forbids screenshots. */
  secure = false;
  /** Whether auto-rotate was on in the last state. */
  autoRotates = false;
  change: Change = { after: Number.NEGATIVE_INFINITY, before: Number.NEGATIVE_INFINITY };
  #last: { state: PhoneState; askedAt: number } | undefined;
  #toasts: Toast[] = [];
  #lastToastId: string | undefined;
  readonly #phone: Phone;

  constructor(phone: Phone) {
    this.#phone = phone;
  }

  async read(signal: AbortSignal): Promise<PhoneState> {
    const askedAt = performance.now();
    let dumps = await this.#dump(signal);
    const { focus } = dumps.display;
    // The dumps are taken side by side, so a window that has just opened can be in only one of them.
    if (focus && !dumps.list.windows.some(({ id }) => id === focus)) dumps = await this.#dump(signal);
    if (needsNotifications(dumps.list)) dumps.notifications = await this.#notifications(signal);
    const state = interpret(dumps);
    this.secure = dumps.list.windows.some((window) => window.visible && window.secure);
    if (await this.#showsOverview(state, signal)) state.windows.push({ kind: 'recents', app: state.app });
    if (state.windows.some(({ kind }) => kind === 'shade')) {
      state.notifiers = (dumps.notifications ?? (await this.#notifications(signal))).notifiers;
    }
    if (!isDeepStrictEqual(state, this.#last?.state)) {
      this.change = { after: this.#last?.askedAt ?? Number.NEGATIVE_INFINITY, before: performance.now() };
    }
    this.#last = { state, askedAt };
    return state;
  }

  /** The size in the last state, which is the one that the caller's points refer to. */
  async size(signal: AbortSignal): Promise<Size> {
    return (this.#last?.state ?? (await this.read(signal))).size;
  }

  takeToasts(): Toast[] {
    return this.#toasts.splice(0);
  }

  async #text(command: Command, signal: AbortSignal): Promise<string> {
    return (await this.#phone.read(command, signal, LIMITS)).stdout;
  }

  async #dump(signal: AbortSignal): Promise<Dumps> {
    // Plain `dumpsys window` leaves out the frames, and opens with the focus at the time of the last ANR.
    const [policy, displays, windows] = await Promise.all([
      this.#text(sh`dumpsys window policy`, signal),
      this.#text(sh`dumpsys window displays`, signal),
      this.#text(sh`dumpsys window windows`, signal),
    ]);
    const locked = parseLocked(policy);
    this.autoRotates = parseAutoRotate(displays, policy);
    const list = parseWindowDump(windows);
    const display = parseDisplayDump(displays, list.trailer);
    if (!display.focusedApp && !list.windows.some(({ id }) => id === display.focus)) {
      const resumed = await this.#text(sh`dumpsys activity activities | grep -a ResumedActivity`, signal);
      display.focusedApp = parseResumedActivity(resumed);
    }
    const size = display.size ?? parseWmSize(await this.#text(sh`wm size`, signal), display.rotation);
    return { list, display, size, locked, launcher: this.launcher };
  }

  /** The shade, bubbles and toasts are all System UI's windows, and do not say whose content they hold. */
  async #notifications(signal: AbortSignal): Promise<NonNullable<Dumps['notifications']>> {
    const command = sh`dumpsys notification | grep -a -A ${MOST_TOAST_LINES} -E ${NOTIFICATION_LINES}`;
    const dump = await this.#text(command, signal);
    const [, id, app = '', text = ''] = SHOWN_TOAST.exec(dump) ?? [];
    if (id && id !== this.#lastToastId) this.#toasts = [...this.#toasts, { app, text }].slice(-MOST_TOASTS);
    this.#lastToastId = id;
    const appsIn = (record: RegExp): string[] => [...new Set(dump.matchAll(record).map(([, app = '']) => app))].sort();
    return { notifiers: appsIn(NOTIFIER), toasters: appsIn(TOASTER) };
  }

  async #showsOverview({ surface, app, activity, windows }: PhoneState, signal: AbortSignal): Promise<boolean> {
    if (surface !== 'launcher' || !activity || windows.some(({ kind }) => kind === 'recents')) return false;
    // The two lines come ahead of the logs, which then need not be read.
    const command = sh`dumpsys activity ${`${app}/${activity}`} | grep -a -m 2 -E ${STATE_LINES}`;
    return OVERVIEW.test(await this.#text(command, signal));
  }
}
