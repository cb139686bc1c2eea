import { DeviceError, DoubtError } from '../../device';
import { type Phone, temporaryPath } from '../adb/phone';
import { sh } from '../adb/quote';
import { errorTextOf, type ShellResult } from '../adb/shell';
import type { Restorations } from '../restorations';
import { currentUser } from './apps';

const INSTALL_SECONDS = 120;

const ADVICE: [RegExp, string][] = [
  [
    /UPDATE_INCOMPATIBLE|INCONSISTENT_CERTIFICATES/,
    'The installed app has another signature. It was left as it is, since uninstalling would erase its data.',
  ],
  [/VERSION_DOWNGRADE/, 'A newer version is installed. It was left as it is.'],
  [/USER_RESTRICTED/, 'Accept the install on the phone, or turn on "Install via USB" in its Developer options.'],
  [/INSUFFICIENT_STORAGE/, 'Free some space on the phone.'],
];

/** `pm` reports most failures in words, and older builds exit with 0 after them. */
export function expectSuccess(result: ShellResult, job: string): void {
  const output = `${result.stdout}\n${result.stderr}`;
  if (/^Success\b/m.test(output)) return;
  const advice = ADVICE.find(([pattern]) => pattern.test(output))?.[1] ?? '';
  const message = `The phone did not ${job}: ${errorTextOf(result)}. ${advice}`.trim();
  throw /^(Fail|Error)|Exception/m.test(output) ? new DeviceError(message) : new DoubtError(message);
}

export async function installApk(
  phone: Phone,
  restorations: Restorations,
  apk: Buffer,
  signal: AbortSignal,
): Promise<void> {
  const user = await currentUser(phone, signal);
  const path = temporaryPath('apk');
  restorations.file(path);
  await phone.push(apk, path, signal);
  const command = sh`pm install -r -t --user ${user} ${path}; rm -f ${path}`;
  const result = await phone.change(command, signal, { seconds: INSTALL_SECONDS });
  restorations.forget(path);
  expectSuccess(result, 'install the app');
}
