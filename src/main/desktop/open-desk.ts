import { openHost } from '../app/host';
import { logChanges } from '../app/log-changes';
import { AuditReader } from '../audit/reader';
import { commandsFor } from './commands';
import type { Desk } from './desk';
import type { Frame } from './frame';
import { allHandlers } from './handlers/all';
import type { AllHandlers } from './ipc';
import { systemKeychain } from './keychain';
import { installMenu } from './menu';
import { keepWindowInformed } from './notices';
import { followPower } from './power';
import type { Preferences } from './preferences';
import { Presence } from './presence';

export type OpenDesk = Desk & { handlers: AllHandlers };

/** All that is behind the window. It loads while the page's script runs. */
export async function openDesk(home: string, frame: Frame, preferences: Preferences): Promise<OpenDesk> {
  const host = await openHost({ home, keychain: systemKeychain(), hasWindow: true });
  const commands = commandsFor(home, frame, host.supervisor);
  const presence = new Presence(frame, preferences, commands);
  const desk = { home, host, frame, window: frame.window, presence, preferences, reader: new AuditReader(home) };
  keepWindowInformed(desk);
  logChanges(host.supervisor);
  installMenu(commands);
  followPower(host.supervisor);
  return { ...desk, handlers: allHandlers(desk) };
}
