import { isBlocked } from '../../policy/apps';
import { layersOf } from '../../policy/ceiling';
import { readUrl } from '../../policy/url';
import { patternOf } from '../../system/java-pattern';
import type { Of } from '../format/commands';
import type { Selector } from '../format/selector';
import { type Driver, failure, StepFailure } from './driver';
import type { Lookup } from './lookup';
import { permissionChanges } from './permissions';
import type { Touches } from './touches';

const BROWSERS = ['com.android.chrome', 'org.mozilla.firefox'];
const JUST_ONCE = { id: 'android:id/button_once' };
const CHROME_WELCOME = ['terms_accept', 'negative_button'].map((id) => ({ id: `com.android.chrome:id/${id}` }));

/** A flow's commands that start, stop and reset apps. */
export class Apps {
  readonly #driver: Driver;
  readonly #lookup: Lookup;
  readonly #touches: Touches;
  /** What this run has set, by app and permission, for a phone that does not say. */
  readonly #granted = new Map<string, boolean>();

  constructor(driver: Driver, lookup: Lookup, touches: Touches) {
    this.#driver = driver;
    this.#lookup = lookup;
    this.#touches = touches;
  }

  async launch(app: string, step: Of<'launch'>): Promise<void> {
    const driver = this.#driver;
    if (step.clearKeychain) this.clearKeychain();
    if (step.clear) await this.clear(app);
    const permissions = step.permissions ?? (this.#mayGrantAll(app) ? { all: 'allow' } : undefined);
    if (permissions) await this.setPermissions(app, permissions);
    if (step.stop) await driver.stopBeforeLaunch(app);
    if (!step.arguments?.length) return driver.call('launch_app', { app });
    const call = { tool: 'launch_app', arguments: { app } };
    await driver.act(call, () => ({ kind: 'launch-app', app, arguments: step.arguments }), 'picture');
  }

  /** On iOS, Maestro stops the app. */
  async kill(app: string): Promise<void> {
    const kill = this.#driver.platform === 'android';
    await this.#driver.act(
      { tool: 'stop_app', arguments: { app } },
      () => ({ kind: 'stop-app', app, kill }),
      'picture',
    );
  }

  /** Android takes the app's permissions with its data. */
  clear(app: string): Promise<void> {
    return this.#driver.call('manage_app', { action: 'clear_data', app });
  }

  /** Android has no keychain, and Maestro does nothing there either. */
  clearKeychain(): void {
    if (this.#driver.platform === 'ios') throw failure('Chaperone cannot clear the keychain of an iOS device.');
  }

  async setPermissions(app: string, wanted: Record<string, string>): Promise<void> {
    const { context, platform } = this.#driver;
    if (isBlocked(context.profile, app)) throw new StepFailure({ status: 'denied', message: 'That app is blocked.' });
    const has = await context.device.packages?.permissionsOf?.(app, context.signal);
    if (!has) throw failure('The permissions of an app cannot be set on this device.');
    for (const [name, granted] of has) has.set(name, granted ?? this.#granted.get(`${app} ${name}`));
    for (const { permission, granted, isNamed } of permissionChanges(wanted, has, platform)) {
      const action = granted ? 'grant' : 'revoke';
      await this.#driver.call('manage_app', { action, app, permission }).catch((error: unknown) => {
        // Android keeps some permissions from most apps. The record shows which.
        if (isNamed || !(error instanceof StepFailure && error.result.status === 'failed')) throw error;
      });
      this.#granted.set(`${app} ${permission}`, granted);
    }
  }

  /** Maestro uses `browser` and `autoVerify` only on Android. */
  async open(app: string, { url, browser, autoVerify }: Of<'link'>): Promise<void> {
    const driver = this.#driver;
    const isAndroid = driver.platform === 'android';
    const installed = browser && isAndroid ? await driver.context.apps() : [];
    const handler = BROWSERS.find((id) => installed.some((each) => each.id === id));
    const call = { tool: 'open_url', arguments: { url } };
    if (handler) await driver.act(call, () => ({ kind: 'open-url', url: readUrl(url).href, handler, pinned: true }));
    else await driver.call(call.tool, call.arguments);
    if (autoVerify && isAndroid) await this.#passChooser(app);
  }

  /** Picks the flow's app where Android asks which is to open a link, and passes Chrome's first pages. */
  async #passChooser(app: string): Promise<void> {
    const name = patternOf(this.#driver.context.device.appName(app));
    if ((await this.#shows(JUST_ONCE)) && (await this.#shows({ text: `.*${name}.*` }))) {
      await this.#tapIfShown({ text: name });
      await this.#tapIfShown(JUST_ONCE);
    }
    for (const button of CHROME_WELCOME) await this.#tapIfShown(button);
  }

  async #shows(selector: Selector): Promise<boolean> {
    return this.#lookup.target(selector, await this.#driver.look()) !== undefined;
  }

  async #tapIfShown(selector: Selector): Promise<void> {
    if (!(await this.#shows(selector))) return;
    await this.#touches.tap({ kind: 'tap', press: 'tap', selector, times: 1, delayMs: 0, retry: false, timeoutMs: 0 });
  }

  /** Maestro grants every permission unless told otherwise. Here that is done only where it needs nobody's leave. */
  #mayGrantAll(app: string): boolean {
    const { ownApp, profile, device } = this.#driver.context;
    const isAllowed = layersOf(profile).every(
      ({ install, defaults }) => install?.ownApp && (defaults.manage ?? 'deny') !== 'deny',
    );
    return app === ownApp && isAllowed && device.packages?.permissionsOf !== undefined;
  }
}
