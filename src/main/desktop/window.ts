import { join } from 'node:path';
import { BrowserWindow, nativeTheme, type Rectangle, type Size } from 'electron';
import { requests } from '../../shared/ipc';
import { appRoot, builtFile } from '../paths';
import { log } from '../system/log';
import { PAGE_URL } from './lockdown';

const RELOAD_AFTER_MS = 1000;

export function openWindow(bounds: Rectangle, least: Size): BrowserWindow {
  const window = new BrowserWindow({
    ...bounds,
    minWidth: least.width,
    minHeight: least.height,
    title: 'Chaperone',
    icon: join(appRoot, 'resources/icons/icon-128.png'),
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#161819' : '#f6f6f4',
    webPreferences: {
      preload: builtFile('preload/index.cjs'),
      additionalArguments: [`--chaperone-verbs=${Object.keys(requests).join()}`],
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      webgl: false,
      // The mirror's frames are the record's pictures too, so it decodes while hidden.
      backgroundThrottling: false,
    },
  });
  // Everything live is in the main process, so a fresh page shows the same cards.
  window.webContents.on('render-process-gone', (_event, { reason, exitCode }) => {
    log('page-gone', { reason, exitCode });
    setTimeout(() => window.isDestroyed() || window.reload(), RELOAD_AFTER_MS);
  });
  void window.loadURL(PAGE_URL);
  return window;
}
