import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readlinkSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';

/** Chromium keeps this file open, and shares it with no writer. */
function isLockedOnWindows(folder: string): boolean {
  try {
    closeSync(openSync(join(folder, 'lockfile'), 'r+'));
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EBUSY';
  }
}

/** Chromium's lock is a link to HOST-PID, which a crash leaves behind. */
function isLockedOnLinux(folder: string): boolean {
  try {
    const pid = Number(/-(\d+)$/.exec(readlinkSync(join(folder, 'SingletonLock')))?.[1]);
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Whether an Electron app runs, by the lock in one of its data folders. A Mac app needs no lock, so its name is used. */
export function isAppRunning(platform: NodeJS.Platform, name: string, folders: string[]): boolean {
  if (platform !== 'darwin') return folders.some(platform === 'win32' ? isLockedOnWindows : isLockedOnLinux);
  // -a includes our own ancestors, since the app may have started this command.
  return spawnSync('/usr/bin/pgrep', ['-ax', '-U', String(userInfo().uid), name]).status === 0;
}
