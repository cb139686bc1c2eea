import { messageOf } from '../../../../shared/errors';
import type { NamedFile } from '../../../system/named-file';
import { DeviceError, DoubtError, type Installable, type Packages } from '../../device';
import type { Phone } from '../adb/phone';
import { sh } from '../adb/quote';
import { errorTextOf, type ShellResult } from '../adb/shell';
import type { Restorations } from '../restorations';
import { type Apps, currentUser } from './apps';
import { inspectApp } from './inspect';
import { expectSuccess, installApk, installSplits } from './install';
import { checkedApp, checkedPermission } from './well-formed';

const PM_SECONDS = 30;

/** adbkit's own `uninstall` and `clear` are not used: they leave the app id unquoted, and misread failures. */
export class PhonePackages implements Packages {
  readonly #phone: Phone;
  readonly #restorations: Restorations;
  readonly #apps: Apps;

  constructor(phone: Phone, restorations: Restorations, apps: Apps) {
    this.#phone = phone;
    this.#restorations = restorations;
    this.#apps = apps;
  }

  inspect(given: NamedFile[], signal: AbortSignal): Promise<Installable> {
    return inspectApp(this.#phone, given, signal);
  }

  install(files: Buffer[], signal: AbortSignal): Promise<void> {
    const [base, split] = files;
    if (base && !split) return installApk(this.#phone, this.#restorations, base, signal);
    return installSplits(this.#phone, this.#restorations, files, signal);
  }

  async uninstall(app: string, signal: AbortSignal): Promise<void> {
    // With `--user`, `pm` removes even Settings, and nothing on the phone brings it back.
    if (await this.#cameWithPhone(checkedApp(app), signal)) {
      throw new DeviceError('That app came with the phone, so it is not uninstalled.');
    }
    await this.#apps.checkStop(app, signal);
    expectSuccess(await this.#pm('uninstall', [app], signal), 'uninstall the app');
  }

  async clearData(app: string, signal: AbortSignal): Promise<void> {
    // System packages with no icon store the phone's messages, contacts and settings.
    if ((await this.#cameWithPhone(checkedApp(app), signal)) && !(await this.#hasIcon(app, signal))) {
      throw new DeviceError('That is part of the system, so its data is not erased.');
    }
    await this.#apps.checkStop(app, signal);
    expectSuccess(await this.#pm('clear', [app], signal), "clear the app's data");
  }

  async setPermission(app: string, permission: string, granted: boolean, signal: AbortSignal): Promise<void> {
    const verb = granted ? 'grant' : 'revoke';
    const result = await this.#pm(verb, [checkedApp(app), checkedPermission(permission)], signal);
    if (result.code !== 0 || /Exception|Error|Failure/.test(result.stdout + result.stderr)) {
      throw new DeviceError(`The phone did not ${verb} the permission: ${errorTextOf(result)}`);
    }
    if (await this.#differs(app, permission, granted, signal)) {
      throw new DeviceError(
        `The phone did not ${verb} the permission, and left it as it was. ` +
          'The app may not ask for it, or the system may have fixed it.',
      );
    }
  }

  async permissionsOf(app: string, signal: AbortSignal): Promise<Map<string, boolean>> {
    const user = await currentUser(this.#phone, signal);
    const { stdout } = await this.#phone.read(sh`dumpsys package ${checkedApp(app)}`, signal);
    const ofUser = stdout.slice(Math.max(0, stdout.indexOf(`User ${user}:`)));
    const runtime = /runtime permissions:\s*\n((?:.*: granted=.*\s*)*)/.exec(ofUser)?.[1] ?? '';
    const lines = [...runtime.matchAll(/([\w.]+): granted=(true|false)(.*)/g)];
    const changeable = lines.filter(([, , , flags = '']) => !/(SYSTEM|POLICY)_FIXED/.test(flags));
    return new Map(changeable.map(([, name = '', granted]) => [name, granted === 'true']));
  }

  async #hasIcon(app: string, signal: AbortSignal): Promise<boolean> {
    return (await this.#apps.list(signal)).some(({ id }) => id === app);
  }

  async #cameWithPhone(app: string, signal: AbortSignal): Promise<boolean> {
    const user = await currentUser(this.#phone, signal);
    const lists = async (filter: string[]): Promise<boolean> => {
      const { stdout } = await this.#phone.read(sh`pm list packages --user ${user} ${[...filter, app]}`, signal);
      return stdout.split(/\s+/).includes(`package:${app}`);
    };
    return !(await lists(['-3'])) && lists([]);
  }

  /** `pm` exits with 0 for a permission that is fixed or restricted, and on new builds for one that is not requested. */
  async #differs(app: string, permission: string, granted: boolean, signal: AbortSignal): Promise<boolean> {
    const { stdout } = await this.#phone.read(sh`dumpsys package ${app}`, signal).catch((error) => {
      throw new DoubtError(`The permission could not be read back. ${messageOf(error)}`);
    });
    if (!stdout.includes(`Package [${app}]`)) return false;
    // Each user has a line, and older builds leave out one that is not granted.
    const shows = (value: boolean): boolean => stdout.includes(` ${permission}: granted=${value}`);
    return granted ? !shows(true) : shows(true) && !shows(false);
  }

  async #pm(verb: string, words: string[], signal: AbortSignal): Promise<ShellResult> {
    const user = await currentUser(this.#phone, signal);
    return this.#phone.change(sh`pm ${verb} --user ${user} ${words}`, signal, { seconds: PM_SECONDS });
  }
}
