import { PlainError } from '../../shared/errors';
import type { Rect, Size } from '../../shared/geometry';
import type { Account } from './apps/account';
import type { DemoApp } from './apps/app';
import type { Bank } from './apps/bank';
import type { Browser } from './apps/browser';
import type { Game } from './apps/game';
import type { Messages } from './apps/messages';
import type { Shop } from './apps/shop';
import { Android, type Hardware } from './system/android';
import type { Fault } from './system/faults';
import type { PhoneInput } from './system/inputs';
import { HELPER_APP } from './system/packages';
import { boxesIn, labelOf } from './ui/layout';

const DEFAULTS: Hardware = {
  serial: 'demo',
  model: 'Demo phone',
  variant: 'aosp-14',
  size: { width: 1080, height: 2400 },
  latencies: {},
  scrcpy: true,
};

/**
 * A simulated Android phone. Its methods are what its owner could do, without going through adb. Screens change with no
 * transition, a swipe has no momentum and the clock stays at 9:30, so that outside the game one state gives one picture.
 */
export class DemoPhone {
  readonly serial: string;
  readonly model: string;
  /** Its settings, files, packages and log. */
  readonly android: Android;
  /** Every input, launch, stop and URL that reached it, by whichever route. */
  readonly inputs: PhoneInput[];
  /** Every command line that adb gave it, as its daemon would log them: a script on stdin is not among them. */
  readonly commands: string[];
  readonly messages: Messages;
  readonly shop: Shop;
  readonly account: Account;
  readonly bank: Bank;
  readonly browser: Browser;
  readonly game: Game;

  constructor(options: Partial<Hardware> = {}) {
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    this.android = new Android({ ...DEFAULTS, ...Object.fromEntries(given) });
    const { hardware, inputs, commands, windowManager } = this.android;
    const { named } = windowManager;
    this.serial = hardware.serial;
    this.model = hardware.model;
    this.inputs = inputs;
    this.commands = commands;
    this.messages = named.messages;
    this.shop = named.shop;
    this.account = named.account;
    this.bank = named.bank;
    this.browser = named.browser;
    this.game = named.game;
  }

  /** The package in front. */
  get foreground(): string {
    return this.android.windowManager.front.facts.id;
  }

  /** What the focused field holds, even if it is a password. */
  get typed(): string | undefined {
    return this.android.windowManager.field?.text;
  }

  /** The command lines of what is still running. */
  get processes(): string[] {
    return [...this.android.processes].map((process) => process.args.join(' '));
  }

  get clipboard(): string | undefined {
    return this.android.keys.clipboard;
  }

  set clipboard(text: string | undefined) {
    this.android.keys.clipboard = text;
  }

  /** Where the control or text with this label is, in screen pixels. */
  boundsOf(label: string): Rect {
    const { display } = this.android;
    const found = display.windows
      .flatMap((window) => boxesIn(window.root).reverse())
      .filter(({ view }) => labelOf(view) === label);
    const box = found.find(({ view }) => view.onTap || view.field) ?? found[0];
    if (!box) throw new PlainError(`The demo phone shows nothing labelled "${label}".`);
    return display.toPixels(box.visible);
  }

  fault(name: Fault, on = true): void {
    this.android.faults[on ? 'add' : 'delete'](name);
    this.android.updateRotation();
  }

  open(app: string): void {
    this.android.windowManager.launch(this.#appOf(app));
  }

  openChat(name: string): void {
    this.android.windowManager.launch(this.messages);
    this.messages.openChat(name);
  }

  openCheckout(): void {
    this.android.windowManager.launch(this.shop);
    this.shop.openCheckout();
  }

  /** Delivers a message, and shows it in a pop-up notification if asked to. */
  receive(from: string, text: string, { popUp = false } = {}): void {
    const { windowManager } = this.android;
    const notification = { app: this.messages, title: from, text };
    windowManager.notifications.unshift(notification);
    if (popUp) windowManager.popUp = notification;
    this.messages.receive(from, text);
  }

  /** Shows the notification shade or recents. With neither, hides them and any pop-up notification. */
  show(panel?: 'shade' | 'recents'): void {
    this.change(() => Object.assign(this.android.windowManager, { panel, popUp: undefined }));
  }

  /** Shows a second app in the lower half of the screen, or as a bubble over the first. */
  showAlso(app: string | undefined, how: 'beside' | 'floating'): void {
    this.change(() => Object.assign(this.android.windowManager, { [how]: app && this.#appOf(app) }));
  }

  lock(locked = true): void {
    this.change(() => Object.assign(this.android.windowManager, { locked, awake: true }));
  }

  /** Turns the phone in the hand, to so many quarter turns from upright. */
  rotate(quarterTurns: 0 | 1 | 2 | 3): void {
    this.android.heldRotation = quarterTurns;
    this.android.updateRotation();
  }

  /** Changes the screen's upright size, as folding does. */
  resize(size: Size): void {
    this.change(() => Object.assign(this.android.display, { natural: size }));
  }

  /** As if the snapshot helper had been installed from this file on an earlier day. */
  installHelper(apk?: Buffer): void {
    this.android.packages.add(HELPER_APP, { system: false, signer: 'developer', apk });
  }

  /** Ends an app, with the log lines and the report that Android writes. */
  crash(
    app: string,
    exception = 'java.lang.IllegalStateException: Something went wrong',
    kind: 'crash' | 'native_crash' | 'anr' = 'crash',
  ): void {
    const { android } = this;
    const installed = android.packages.get(app);
    const { pid, uid } = installed ?? {};
    const trace =
      kind === 'native_crash'
        ? `${'*** '.repeat(15)}***\npid: ${pid}, tid: ${pid}, name: main  >>> ${app} <<<\n${exception}`
        : `${exception}\n\tat ${app}.MainActivity.onCreate(MainActivity.kt:42)`;
    const head = `Process: ${app}\nPID: ${pid}\nUID: ${uid}\nPackage: ${app} v1 (1.0)\nForeground: Yes`;
    android.windowManager.stop(this.#appOf(app));
    if (kind === 'crash')
      android.logAs(app, 'E', 'AndroidRuntime', `FATAL EXCEPTION: main\nProcess: ${app}, PID: ${pid}\n${trace}`);
    else if (kind === 'native_crash') android.log.write({ uid: uid ?? 0, pid: android.nextPid() }, 'F', 'DEBUG', trace);
    else android.logAs(undefined, 'E', 'ActivityManager', `ANR in ${app}`);
    android.log.report(app, `data_app_${kind}`, `${head}\n\n${trace}`);
    if (installed) installed.pid = android.nextPid();
  }

  /** Makes any other change to the phone's state, and redraws. */
  change(edit: () => unknown): void {
    edit();
    this.android.display.invalidate();
  }

  close(): void {
    for (const process of this.android.processes) process.kill();
    this.android.display.close();
  }

  #appOf(id: string): DemoApp {
    const app = this.android.windowManager.app(id);
    if (!app) throw new PlainError(`The demo phone has no app ${id}.`);
    return app;
  }
}
