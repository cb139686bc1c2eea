import { messageOf } from '../../../../shared/errors';
import { NEVER_ABORTS } from '../../../system/never';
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
  [/MISSING_SPLIT/, 'The app needs more of its splits. Give its .apks, or the folder that holds them all.'],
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

/** Nothing is installed before the commit, so only a failure of that can leave doubt. */
function certain(error: unknown): never {
  throw new DeviceError(messageOf(error));
}

async function createSession(phone: Phone, bytes: number, signal: AbortSignal): Promise<string> {
  const user = await currentUser(phone, signal);
  // It may have to free that much space first.
  const command = sh`pm install-create -r -t --user ${user} -S ${bytes}`;
  const result = await phone.change(command, signal, { seconds: INSTALL_SECONDS });
  expectSuccess(result, 'start the install');
  const session = /\[(\d+)\]/.exec(result.stdout)?.[1];
  if (!session) throw new DeviceError('The phone named no install session.');
  return session;
}

/** In one session of the package manager, which installs all of them or none. */
export async function installSplits(
  phone: Phone,
  restorations: Restorations,
  apks: Buffer[],
  signal: AbortSignal,
): Promise<void> {
  const bytes = apks.reduce((sum, { length }) => sum + length, 0);
  const session = await createSession(phone, bytes, signal).catch(certain);
  const path = temporaryPath('apk');
  const abandon = await restorations.before(path, () => sh`rm -f ${path}; pm install-abandon ${session}`);
  const write = async (apk: Buffer, name: string): Promise<void> => {
    await phone.push(apk, path, signal);
    const command = sh`pm install-write -S ${apk.length} ${session} ${name} ${path}; rm -f ${path}`;
    expectSuccess(await phone.change(command, signal, { seconds: INSTALL_SECONDS }), 'take one of the APKs');
  };
  try {
    for (const [index, apk] of apks.entries()) await write(apk, `${index}.apk`).catch(certain);
    const result = await phone.change(sh`pm install-commit ${session}`, signal, { seconds: INSTALL_SECONDS });
    expectSuccess(result, 'install the app');
    restorations.forget(path);
  } catch (error) {
    // A cancelled install is abandoned too. If the phone is away, that waits among the restorations.
    await phone.change(abandon, NEVER_ABORTS).then(
      () => restorations.forget(path),
      () => {},
    );
    throw error;
  }
}
