import { isDeepStrictEqual } from 'node:util';
import type { Key } from '../../shared/device';
import { PlainError } from '../../shared/errors';
import type { Direction } from '../../shared/geometry';
import { pause } from '../devices/deadline';
import type { Device, Input } from '../devices/device';
import { ScreenBuilder } from '../screen/build/builder';
import type { Element, Screen } from '../screen/model';
import { hasRecentsViews } from '../screen/query/recents';
import { scrollGesture } from '../screen/query/scroll';
import { focusedField, resolveTarget } from '../screen/query/target';
import type { PhoneState, WindowKind } from '../screen/tree';
import { NEVER_ABORTS } from '../system/never';

/** A failure in the self-test's own words, which quote nothing from the phone. */
export class Unmet extends PlainError {}

/** Something came between the test and Settings, so no route is to blame. */
export class Interrupted extends Unmet {}

const APPS = { android: 'com.android.settings', ios: 'com.apple.Preferences' };
/** Android's Settings has its search page in a second package. */
const SETTINGS = /^com\.((google\.)?android\.settings(\.intelligence)?|apple\.Preferences)$/;
/** Samsung's search button has no id, so its description is matched, in the languages that people most use. */
const SEARCH =
  /search|such|busca|recherch|cerca|pesquis|zoek|szuka|hled|sök|søg|søk|haku|cari\b|\bara\b|tìm|поиск|пошук|搜索|搜尋|検索|검색|بحث|खोज|ค้นหา/iu;
const COVERS: WindowKind[] = ['shade', 'recents', 'pop-up-notification'];
const POLL_MS = 100;

function shows({ windows }: PhoneState, kind: WindowKind): boolean {
  return windows.some((window) => window.kind === kind);
}

/** The one thing in Settings that is known to change nothing. A row or a switch is never taken for it. */
export function searchBoxOf({ elements }: Screen): Element | undefined {
  const isSearch = ({ role, id, label, row }: Element): boolean =>
    !/voice|mic\b/i.test(id) && (role === 'field' || /search/i.test(id) || (!row && SEARCH.test(label)));
  return elements.find((each) => each.control && !each.obscured && each.checked === undefined && isSearch(each));
}

/** Where each text stands, which a scroll changes. */
function layoutOf({ elements }: Screen): unknown {
  return elements.map(({ ref, bounds }) => [ref, bounds.y]);
}

/** The phone's Settings app. It sends a touch or a text only while Settings is in front with nothing over it. */
export class SettingsApp {
  /** Every text that was read, for keeping out of the report. */
  readonly seen = new Set<string>();
  /** Whether the last read of the screen failed. */
  isUnreadable = false;
  readonly #builder = new ScreenBuilder();
  readonly #device: Device;
  readonly #signal: AbortSignal;
  readonly #patienceMs: number;
  #isOpen = false;

  constructor(device: Device, signal: AbortSignal, patienceMs: number) {
    this.#device = device;
    this.#signal = signal;
    this.#patienceMs = patienceMs;
  }

  /** Stops it first, since it would otherwise come back on whichever page it was left. */
  async open(): Promise<void> {
    const app = APPS[this.#device.entry.platform];
    await this.#device.stopApp(app, this.#signal);
    await this.#device.launchApp(app, undefined, this.#signal);
    this.#isOpen = true;
    const unmet = new Unmet('Settings was started, but the phone does not say that it is in front.');
    await this.until(() => this.#device.state(this.#signal), isInFront, unmet);
  }

  /** It takes no signal, since a cancelled test must leave too. */
  async leave(): Promise<void> {
    const app = APPS[this.#device.entry.platform];
    if (this.#isOpen) await this.#device.stopApp(app, NEVER_ABORTS).catch(() => {});
  }

  async read(): Promise<Screen> {
    this.isUnreadable = true;
    const state = await this.#inFront();
    const tree = await this.#device.tree(this.#signal);
    if (!tree.roots.some(({ app }) => SETTINGS.test(app))) throw new Unmet('The tree is not that of the app in front.');
    this.isUnreadable = false;
    const screen = this.#builder.build(state, tree);
    for (const { labels, value = '' } of screen.elements) for (const text of [...labels, value]) this.seen.add(text);
    return screen;
  }

  /** False also on a phone that has locked or does not answer. */
  isShowing(): Promise<boolean> {
    return this.#device.state(this.#signal).then(isInFront, () => false);
  }

  /** Moves the list with a finger, and expects it to follow. */
  async scroll(): Promise<void> {
    const before = await this.read();
    if (!before.elements.some(({ scrollable }) => scrollable)) throw new Interrupted('Settings has no list to scroll.');
    await this.#swipe(before, 'up');
    await this.#awaitScreen((now) => !isDeepStrictEqual(layoutOf(now), layoutOf(before)), 'The list did not move.');
  }

  async tapSearch(): Promise<void> {
    let screen = await this.read();
    // On iOS the search box is above the top of the list.
    if (!searchBoxOf(screen)) screen = await this.#swipe(screen, 'down').then(() => this.read());
    const box = searchBoxOf(screen);
    if (!box) throw new Interrupted('No search box was found in Settings, and nothing else there is safe to tap.');
    const { point } = resolveTarget(screen, { ref: box.ref });
    await this.#send({ kind: 'tap', point, count: 1, holdMs: 0 });
    await this.#awaitScreen((now) => focusedField(now) !== undefined, 'The search box did not take the focus.');
  }

  /** Types into the search box, reads the text back, and empties the box. It never submits, which would save the search. */
  async type(text: string): Promise<void> {
    if (!focusedField(await this.read())) throw new Interrupted('The search box has lost the focus.');
    await this.#send({ kind: 'text', text, secret: false });
    await this.#awaitScreen((now) => focusedField(now)?.value === text, 'The box does not hold what was typed.');
    await this.#send({ kind: 'clear', length: text.length });
    await this.#awaitScreen((now) => !focusedField(now)?.value?.includes(text.charAt(0)), 'The box was not emptied.');
  }

  /** Back closes the keyboard first, and the search page next. */
  async goBack(): Promise<void> {
    const summary = (screen: Screen): unknown => [shows(screen.state, 'keyboard'), focusedField(screen)?.ref];
    const before = summary(await this.read());
    await this.press('back');
    await this.#awaitScreen((now) => !isDeepStrictEqual(summary(now), before), 'Back changed nothing.');
  }

  /** From the left, since some makers open their quick settings from the right. */
  async pullShade(): Promise<void> {
    const { width, height } = (await this.#inFront()).size;
    const x = Math.round(width / 4);
    await this.#send({ kind: 'swipe', from: { x, y: 1 }, to: { x, y: Math.round(height * 0.6) }, holdMs: 0 });
  }

  async press(key: Key): Promise<void> {
    await this.#device.input({ kind: 'key', key }, this.#signal);
    await this.#device.settle(this.#signal);
  }

  /** Tells a panel as a session does. The tree is read only where the state may not tell recents. */
  async showsPanel(kind: WindowKind): Promise<boolean> {
    const state = await this.#device.state(this.#signal);
    if (shows(state, kind)) return true;
    if (kind !== 'recents' || state.surface === 'app') return false;
    return hasRecentsViews(state, await this.#device.tree(this.#signal));
  }

  /** A reading that began within the time allowed counts, and so does one more, however slow the phone. */
  async until<Value>(
    read: () => Promise<Value> | Value,
    holds: (value: Value) => boolean,
    unmet: Unmet,
  ): Promise<Value> {
    const end = performance.now() + this.#patienceMs;
    for (;;) {
      const isLast = performance.now() > end;
      const value = await read();
      if (holds(value)) return value;
      if (isLast) throw unmet;
      await pause(POLL_MS, this.#signal);
      this.#signal.throwIfAborted();
    }
  }

  #awaitScreen(holds: (screen: Screen) => boolean, otherwise: string): Promise<Screen> {
    return this.until(() => this.read(), holds, new Unmet(otherwise));
  }

  #inFront(): Promise<PhoneState> {
    const unmet = new Interrupted('Something else came in front of Settings, so nothing was sent.');
    return this.until(() => this.#device.state(this.#signal), isInFront, unmet);
  }

  #swipe(screen: Screen, direction: Direction): Promise<void> {
    const { target, to } = scrollGesture(screen, direction);
    return this.#send({ kind: 'swipe', from: target.point, to, holdMs: 0 });
  }

  async #send(input: Input): Promise<void> {
    await this.#inFront();
    await this.#device.input(input, this.#signal);
    await this.#device.settle(this.#signal);
  }
}

function isInFront(state: PhoneState): boolean {
  return SETTINGS.test(state.app ?? '') && !state.locked && !COVERS.some((kind) => shows(state, kind));
}
