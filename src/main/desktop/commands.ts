import { shell } from 'electron';
import type { Place } from '../../shared/requests/desktop';
import type { Session } from '../session/session';
import type { Supervisor } from '../session/supervisor';
import { logError, logFile } from '../system/log';
import type { MainWindow } from './main-window';

/** What the menus, the tray and the global shortcut can do. Answering a card is not among them. */
export interface Commands {
  bringUp(place?: Place): void;
  toggleCompact(): void;
  pauseAll(): void;
  stopAll(): void;
  showLog(): void;
}

export function commandsFor(home: string, mainWindow: MainWindow, supervisor: Supervisor): Commands {
  const sessions = (): Session[] => supervisor.overview().sessions.map(({ id }) => supervisor.session(id));
  return {
    bringUp: (place) => mainWindow.bringUp(place),
    toggleCompact: () => mainWindow.setCompact(!mainWindow.compact),
    pauseAll() {
      for (const session of sessions()) session.pause();
    },
    stopAll() {
      for (const session of sessions()) session.stop().catch((error) => logError('stop', error));
    },
    showLog: () => shell.showItemInFolder(logFile(home)),
  };
}
