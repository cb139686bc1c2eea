import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DeviceError, type Files, type FingerprintSensor } from '../../device';
import { checkFileName, mediaKindOf } from '../../file-names';
import { inTemporaryFolder, type Program } from './program';
import { INSTALL_SECONDS } from './toolkit';

const ENROLMENT = 'com.apple.BiometricKit.enrollmentChanged';
/** Touch ID and Face ID. A simulator has one of them, and does not say which. */
const SENSORS = ['fingerTouch', 'pearl'];

function placeFor(name: string): string {
  checkFileName(name);
  if (['photo', 'video'].includes(mediaKindOf(name))) return 'Photos';
  if (/\.vcf$/i.test(name)) return 'Contacts';
  throw new DeviceError('A simulator takes only photos, videos and contacts (.vcf).');
}

export function simulatorFiles(xcrun: Program, udid: string): Files {
  return {
    placeFor,
    add: ({ name, bytes }, signal) =>
      inTemporaryFolder(async (folder) => {
        placeFor(name);
        const path = join(folder, name);
        await writeFile(path, bytes);
        await xcrun.change(['simctl', 'addmedia', udid, path], signal, { seconds: INSTALL_SECONDS });
      }),
  };
}

/** Posts the notifications that the Simulator's Features menu does. */
export function simulatorFingerprint(xcrun: Program, udid: string): FingerprintSensor {
  const notifyutil = ['simctl', 'spawn', udid, 'notifyutil'];
  return {
    async touch(matches, signal) {
      if ((await xcrun.read([...notifyutil, '-g', ENROLMENT], signal)).trim() === `${ENROLMENT} 0`) {
        throw new DeviceError(
          "Nothing is enrolled. Tick Enrolled under Face ID or Touch ID in the Simulator's Features menu.",
        );
      }
      const outcome = matches ? 'match' : 'nomatch';
      const posts = SENSORS.flatMap((sensor) => ['-p', `com.apple.BiometricKit_Sim.${sensor}.${outcome}`]);
      await xcrun.change([...notifyutil, ...posts], signal);
    },
  };
}
