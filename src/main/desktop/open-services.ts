import { openHost } from '../app/host';
import { logChanges } from '../app/log-changes';
import { AuditReader } from '../audit/reader';
import { commandsFor } from './commands';
import { allHandlers } from './handlers/all';
import { DesktopIntegration } from './integration';
import type { AllHandlers } from './ipc';
import { systemKeychain } from './keychain';
import type { MainWindow } from './main-window';
import { installMenu } from './menu';
import { keepWindowInformed } from './notices';
import { followPower } from './power';
import type { Preferences } from './preferences';
import type { Services } from './services';

export type OpenServices = Services & { handlers: AllHandlers };

/** Starts the host, and connects it to the window, the menus and the tray. */
export async function openServices(
  home: string,
  mainWindow: MainWindow,
  preferences: Preferences,
): Promise<OpenServices> {
  const host = await openHost({ home, keychain: await systemKeychain(), hasWindow: true });
  const commands = commandsFor(home, mainWindow, host.supervisor);
  const integration = new DesktopIntegration(mainWindow, preferences, commands);
  const services = {
    home,
    host,
    mainWindow,
    window: mainWindow.window,
    integration,
    preferences,
    reader: new AuditReader(home),
  };
  keepWindowInformed(services);
  logChanges(host.supervisor);
  installMenu(commands);
  followPower(host.supervisor, mainWindow.window);
  return { ...services, handlers: allHandlers(services) };
}
