import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';

const mountPoint = () => mkdtempSync(join(tmpdir(), 'chaperone-disk-'));
const mounted = (folder) => spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=4m,mode=700', 'test', folder]).status === 0;

function remove(folder) {
  spawnSync('umount', ['-l', folder]);
  rmdirSync(folder);
}

function tryMounting() {
  const folder = mountPoint();
  const worked = mounted(folder);
  remove(folder);
  return worked;
}

/** Tests that need a real full or read-only disk run only as root on Linux. */
export const canMount = process.platform === 'linux' && process.getuid?.() === 0 && tryMounting();

/** A 4 MB disk that lasts for one test. */
export function smallDisk() {
  const folder = mountPoint();
  onTestFinished(() => remove(folder));
  expect(mounted(folder)).toBe(true);
  const filler = join(folder, 'filler');
  return {
    folder,
    fill: () => expect(() => writeFileSync(filler, Buffer.alloc(5e6))).toThrow('ENOSPC'),
    free: () => rmSync(filler),
    makeReadOnly: () => execFileSync('mount', ['-o', 'remount,ro', folder]),
  };
}
