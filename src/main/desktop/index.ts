import { join } from 'node:path';
import { app, dialog } from 'electron';
import { messageOf } from '../../shared/errors';
import { ensureHome, ensurePrivateFolder, homeFolder } from '../paths';
import { logError, startLog } from '../system/log';
import { lockDown } from './lockdown';
import { installMenu } from './menu';
import { runWindow } from './run-window';

/** The build fills it in from the repository: see scripts/setup/identity.mjs. */
declare const APP_ID: string;

async function main(): Promise<void> {
  const home = homeFolder();
  ensureHome(home);
  // The single-instance lock lives in this folder, so there is one app for each home.
  app.setPath('userData', ensurePrivateFolder(join(home, 'window')));
  if (!app.requestSingleInstanceLock()) return app.exit(0);
  startLog(home, 'window');
  // Windows shows notifications only from an app that names the id which its installer registered.
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  lockDown();
  installMenu(undefined);
  await app.whenReady();
  runWindow(home);
}

// Not awaited: Electron becomes ready only after this module has finished loading.
main().catch((error) => {
  logError('open', error);
  dialog.showErrorBox('Chaperone could not open', messageOf(error));
  app.exit(1);
});
