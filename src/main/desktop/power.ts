import { type BrowserWindow, powerMonitor } from 'electron';
import type { Supervisor } from '../session/supervisor';
import { notify } from './ipc';

const LOCK_POLL_MS = 2000;

/** Tells the supervisor when the person can no longer be watching, and the window also when they can again. */
export function followPower(supervisor: Supervisor, window: BrowserWindow): void {
  const isLocked = (): boolean => powerMonitor.getSystemIdleState(1) === 'locked';
  const tell = (locked: boolean): void => notify(window, 'locked', locked ? Date.now() : undefined);
  let wasLocked = false;
  function follow(locked: boolean): void {
    if (locked !== wasLocked) tell(locked);
    wasLocked = locked;
    if (locked) supervisor.computerLocked();
  }
  powerMonitor.on('suspend', () => {
    tell(true);
    supervisor.computerSleeps();
  });
  powerMonitor.on('resume', () => tell(isLocked()));
  powerMonitor.on('lock-screen', () => follow(true));
  powerMonitor.on('unlock-screen', () => follow(false));
  // Linux has no such events, but most of its desktops say whether they are locked when asked.
  if (process.platform === 'linux') setInterval(() => follow(isLocked()), LOCK_POLL_MS);
}
