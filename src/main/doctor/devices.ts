import type { BackendProblem, DeviceEntry, DeviceList } from '../../shared/device';
import { type Check, MAKERS_SWITCHES, USB_DEBUGGING_STEPS } from '../../shared/doctor';
import { WDA_WARNING } from '../../shared/wda';
import { chosenAdb } from '../devices/android/adb/chosen-adb';
import { findAdb } from '../devices/android/adb/find-adb';
import { WDA_SETUP } from '../devices/ios/advice';
import { isIosId } from '../devices/ios/discovery';

const INSTALL_ADB: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'brew install --cask android-platform-tools',
  win32: 'winget install Google.PlatformTools',
  linux: 'sudo apt install adb',
};

function checkAdb(home: string, problem: BackendProblem | undefined): Check {
  const about = { id: 'adb', title: 'adb' };
  const adb = chosenAdb(home) ?? findAdb();
  if (problem) {
    const install = !adb && ({ command: INSTALL_ADB[process.platform], help: 'adb' } as const);
    return { ...about, status: 'failed', finding: problem.problem, fix: problem.fix, ...install };
  }
  if (adb) return { ...about, status: 'ok', finding: `Its server answers. The program is ${adb}.` };
  return {
    ...about,
    status: 'warning',
    finding: 'An adb server answers, but there is no adb program with which to start it again.',
    fix: 'Locate adb in the Chaperone window, or set ANDROID_HOME.',
    help: 'adb',
  };
}

function checkDevice({ id, model, detail, state, fix }: DeviceEntry): Check {
  const about = { id: `device:${id}`, title: model };
  const which = id === model ? detail : `${detail} · ${id}`;
  if (state === 'ready') return { ...about, status: 'ok', finding: `It is ready (${which}).` };
  return { ...about, status: 'failed', finding: `It is listed as “${state}” (${which}).`, fix };
}

const NO_PHONE: Check = {
  id: 'phones',
  title: 'Phones',
  status: 'warning',
  finding: 'Only the demo phone is here. An Android phone needs USB debugging:',
  fix: [...USB_DEBUGGING_STEPS.map((step, index) => `${index + 1}. ${step}`), ...MAKERS_SWITCHES].join('\n'),
};

/** How to start WebDriverAgent, and what it exposes. One that has stopped is reported under its device. */
function checkWda(devices: DeviceEntry[]): Check {
  const about = { id: 'webdriveragent', title: 'WebDriverAgent' };
  const phones = devices.filter(({ id }) => isIosId(id));
  if (phones.length === 0)
    return {
      ...about,
      status: 'ok',
      finding:
        'No iPhone or simulator is here to need it. For one, build and start WebDriverAgent with Xcode, and keep its port private: it has no authentication.',
    };
  if (phones.every(({ state }) => state === 'ready')) {
    return { ...about, status: 'warning', finding: 'It answers.', fix: WDA_WARNING };
  }
  return {
    ...about,
    status: 'warning',
    finding: 'Not every iOS device is ready.',
    fix: [...WDA_SETUP, WDA_WARNING].join('\n'),
  };
}

/** adb, and each device that any back end lists. Listing an iPhone asks its WebDriverAgent how it is. */
export function checkDevices(home: string, { devices, problems }: DeviceList): Check[] {
  const own = devices.filter(({ id }) => id !== 'demo');
  const android = problems.find(({ backend }) => backend === 'Android');
  const others = problems
    .filter((problem) => problem !== android)
    .map(({ backend, problem, fix }): Check => {
      return { id: `backend:${backend}`, title: 'Devices', status: 'failed', finding: problem, fix };
    });
  return [checkAdb(home, android), ...others, ...(own.length > 0 ? own.map(checkDevice) : [NO_PHONE]), checkWda(own)];
}
