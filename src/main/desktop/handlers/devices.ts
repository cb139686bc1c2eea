import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { app, shell } from 'electron';
import { ADB_DOWNLOAD } from '../../../shared/doctor';
import type { deviceRequests } from '../../../shared/requests/devices';
import type { Handlers } from '../../../shared/requests/request';
import { rememberAdb } from '../../devices/android/adb/chosen-adb';
import type { Services } from '../services';
import { askWhatToOpen } from './file-dialogs';

export function deviceHandlers({ home, host, window }: Services): Handlers<typeof deviceRequests> {
  const { devices, phones, supervisor } = host;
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
    knownPhones: () => phones.list(),
    setUnattended: ({ hardwareId, unattended }) => phones.setUnattended(hardwareId, unattended),
  };
}
