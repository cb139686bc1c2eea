import { app, nativeTheme } from 'electron';
import { answerRequests } from './ipc';
import { MainWindow } from './main-window';
import { openServices } from './open-services';
import { Preferences } from './preferences';
import type { Services } from './services';

/** A phone that hangs must not keep the app from quitting. */
const CLOSE_WITHIN_MS = 15_000;

function closeOnQuit(services: Promise<Services>): void {
  app.on('will-quit', (event) => event.preventDefault());
  app.once('will-quit', () => {
    setTimeout(() => app.exit(1), CLOSE_WITHIN_MS);
    services
      .then(({ host, reader }) => host.close().finally(() => reader.close()))
      .then(
        () => app.exit(0),
        () => app.exit(1),
      );
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => app.quit());
}

/** Opens the window and the services behind it, and closes both when the app quits. */
export function runWindow(home: string): void {
  const preferences = new Preferences(home);
  nativeTheme.themeSource = preferences.current.theme;
  const mainWindow = new MainWindow();
  const services = openServices(home, mainWindow, preferences);
  answerRequests(
    mainWindow.window,
    services.then(({ handlers }) => handlers),
  );
  app.on('second-instance', () => mainWindow.bringUp());
  app.on('activate', () => mainWindow.bringUp());
  app.on('window-all-closed', () => app.quit());
  closeOnQuit(services);
}
