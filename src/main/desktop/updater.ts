import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import library, { type AppUpdater } from 'electron-updater';
import { appImage } from '../paths';

/** The Linux packages are made from one folder, so each may hold the `package-type` file that marks the deb. */
const isDeb = (): boolean => dirname(process.execPath) === '/opt/Chaperone';

/** Only release builds have an update feed. On Linux, a copy unpacked from a tar.gz cannot replace itself. */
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
  // lockdown.ts blocks the network for every Electron session. The updater's never loads a page, so it is exempt.
  autoUpdater.netSession.webRequest.onBeforeRequest(null);
  return autoUpdater;
}
