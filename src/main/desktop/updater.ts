import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import library, { type AppUpdater } from 'electron-updater';
import { appImage } from '../paths';

/** The Linux packages are made from one folder, so each may hold the `package-type` file that marks the deb. */
const isDeb = (): boolean => dirname(process.execPath) === '/opt/Chaperone';

/** Only a release names a feed. On Linux, an unpacked tar.gz has nothing that could replace it. */
export function canUpdate(): boolean {
  if (!app.isPackaged || !existsSync(join(process.resourcesPath, 'app-update.yml'))) return false;
  return process.platform !== 'linux' || appImage() !== undefined || isDeb();
}

export function createUpdater(): AppUpdater {
  const autoUpdater = appImage() ? new library.AppImageUpdater() : library.autoUpdater;
  autoUpdater.autoDownload = false;
  autoUpdater.autoInstallOnAppQuit = false;
  autoUpdater.disableWebInstaller = true;
  autoUpdater.logger = null;
  // It would send an id by which the server could follow this computer from check to check.
  autoUpdater.requestHeaders = { 'x-user-staging-id': 'none' };
  // The lockdown cuts every session off from the network. This one never holds a page.
  autoUpdater.netSession.webRequest.onBeforeRequest(null);
  return autoUpdater;
}
