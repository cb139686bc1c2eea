import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { app, shell } from 'electron';
import { ADB_DOWNLOAD } from '../../../shared/doctor';
import { PlainError } from '../../../shared/errors';
import type { deviceRequests } from '../../../shared/requests/devices';
import type { Handlers } from '../../../shared/requests/request';
import type { SelfTestStep } from '../../../shared/selftest';
import { rememberAdb } from '../../devices/android/adb/chosen-adb';
import { notify } from '../ipc';
import type { Services } from '../services';
import { askWhatToOpen } from './file-dialogs';

export function deviceHandlers({ home, host, window }: Services): Handlers<typeof deviceRequests> {
  const { devices, phones, selfTests, supervisor } = host;
  let testing = new AbortController();
  return {
    listDevices: () => devices.list(),
    openAdbDownload: () => shell.openExternal(ADB_DOWNLOAD),
    chooseAdb: async () => {
      // The dialog opens where the download usually unpacks. Nothing there runs unless the person picks it.
      const unpacked = join(app.getPath('downloads'), 'platform-tools');
      const adb = await askWhatToOpen(window, {
        title: 'Locate adb, in Android’s platform-tools folder',
        defaultPath: existsSync(unpacked) ? unpacked : undefined,
        properties: ['openFile', 'showHiddenFiles'],
      });
      if (!adb) return;
      // biome-ignore lint/correctness/useHookAtTopLevel: not a React hook
      devices.android.useAdb(adb);
      rememberAdb(home, adb);
    },
    pairDevice: ({ address, code }) => devices.android.pair(address, code),
    connectDevice: ({ address }) => devices.android.connect(address),
    addWda: ({ address }) => devices.ios.add(address),
    removeDevice: ({ id }) => devices.remove(id),
    appAccess: () => supervisor.appAccess(),
    chooseApp: ({ hardwareId, app, choice }) => supervisor.chooseApp(hardwareId, app, choice),
    selfTest: ({ device, installHelper }) => {
      testing = new AbortController();
      const onStep = (step: SelfTestStep): void => notify(window, 'selfTestStep', step);
      return supervisor.selfTest(device, 'window', { installHelper, signal: testing.signal, onStep });
    },
    cancelSelfTest: () => testing.abort(new PlainError('The test was cancelled.')),
    selfTestResults: () => selfTests.list().map(({ deviceId, ok }) => ({ deviceId, ok })),
    knownPhones: () => phones.list(),
    setUnattended: ({ hardwareId, unattended }) => phones.setUnattended(hardwareId, unattended),
  };
}
