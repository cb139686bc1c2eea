import { messageOf } from '../../../../shared/errors';
import type { NamedFile } from '../../../system/named-file';
import { sha256Of } from '../../../system/sha256';
import { DeviceError, type Installable } from '../../device';
import type { Phone } from '../adb/phone';
import { sh } from '../adb/quote';
import { readApk } from './apk';
import { apksIn } from './apk-set';
import { type Apk, checkOneApp, chooseSplits, type Hardware } from './splits';

async function hardwareOf(phone: Phone, signal: AbortSignal): Promise<Hardware> {
  const { stdout } = await phone.read(sh`getprop ro.product.cpu.abilist; wm density`, signal);
  const abis = /^[\w,-]+$/m.exec(stdout)?.[0].split(',');
  // The density that the person chose follows the panel's own.
  const dpi = Number(stdout.match(/(?<=density: )\d+/g)?.at(-1));
  if (!abis || !dpi) throw new Error('the phone did not name its processor and density, so no splits can be chosen');
  return { abis, dpi };
}

async function readAll(files: NamedFile[]): Promise<Apk[]> {
  const apks: Apk[] = [];
  for (const file of files) {
    const manifest = await readApk(file.bytes).catch((error) => {
      throw files.length > 1 ? new Error(`${file.name}: ${messageOf(error)}`) : error;
    });
    apks.push({ ...file, ...manifest });
  }
  return apks;
}

/** Takes one APK, one archive of them, or the APKs of a folder, and gives those that this phone needs. */
export async function inspectApp(phone: Phone, given: NamedFile[], signal: AbortSignal): Promise<Installable> {
  const only = given.length === 1 ? given[0] : undefined;
  try {
    const apks = await readAll(only ? await apksIn(only, phone.facts.api) : given);
    const base = checkOneApp(apks);
    const offered = apks.filter((apk) => apk !== base);
    const splits = offered.length > 0 ? chooseSplits(offered, await hardwareOf(phone, signal)) : [];
    const files = [base, ...splits].map(({ bytes }) => bytes);
    const { app, version, permissions } = base;
    // A folder has no hash of its own, so the card shows that of the base and the listed splits, joined in order.
    const sha256 = await sha256Of(only?.bytes ?? Buffer.concat(files));
    return { files, facts: { app, version, permissions, sha256, splits: splits.flatMap(({ split }) => split ?? []) } };
  } catch (error) {
    if (error instanceof DeviceError) throw error;
    throw new DeviceError(`That is not an APK, or a set of them, that can be installed: ${messageOf(error)}.`);
  }
}
