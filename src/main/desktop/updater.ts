import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import type { AppUpdater } from 'electron-updater';
import { appImage } from '../paths';

const isDeb = (): boolean => dirname(process.execPath) === '/opt/Chaperone';

/** Only release builds have an update feed. On Linux, a copy unpacked from a tar.gz cannot replace itself. */
export function canUpdate(): boolean {
  if (!app.isPackaged || !existsSync(join(process.resourcesPath, 'app-update.yml'))) return false;
  return process.platform !== 'linux' || appImage() !== undefined || isDeb();
}

async function systemUpdater(): Promise<AppUpdater> {
  const { default: library } = await import('electron-updater');
  if (appImage()) return new library.AppImageUpdater();
  return isDeb() ? new library.DebUpdater() : library.autoUpdater;
}

export async function createUpdater(): Promise<AppUpdater> {
  const autoUpdater = await systemUpdater();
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
