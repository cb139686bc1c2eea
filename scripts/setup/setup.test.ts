import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { checkRelease, packageApp } from './installers.mjs';
import { exclusively } from './lock.mjs';
import { removeStale } from './output.mjs';
import { manifest, run } from './run.mjs';
import { STAND_INS } from './runtime.mjs';

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'chaperone-setup-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

test('set-ups take turns, also after one was killed or failed', async () => {
  writeFileSync(join(folder, 'setup.lock'), String(spawnSync(process.execPath, ['--version']).pid));
  const steps = [];
  const work = async () => {
    steps.push('in');
    await pause(150);
    steps.push('out');
    throw new Error('failed');
  };
  await Promise.allSettled([exclusively(folder, work), exclusively(folder, work)]);
  expect(steps).toEqual(['in', 'out', 'in', 'out']);
  expect(readdirSync(folder)).toEqual([]);
});

test('a program that fails, or is missing, is named with its cause', async () => {
  const failing = run(process.execPath, ['-e', 'console.error(6 * 7); process.exit(1)']);
  await expect(failing).rejects.toThrow(/failed:\n42$/);
  await expect(run('no-such-program', [])).rejects.toThrow(/no-such-program.*ENOENT/s);
});

test('a build leaves nothing of an earlier one', () => {
  for (const name of ['old', 'produced']) writeFileSync(join(folder, name), '');
  removeStale(folder, [join(folder, 'produced')]);
  expect(readdirSync(folder)).toEqual(['produced']);
});

test('a release is refused without its secrets, under another tag, or on the fallback runtime', async () => {
  const tagged = { GITHUB_REPOSITORY: 'example/example', GITHUB_REF_NAME: `v${manifest.version}` };
  expect(() => checkRelease(tagged, 'linux')).not.toThrow();
  expect(() => checkRelease({ ...tagged, CSC_LINK: '' }, 'darwin')).toThrow(/CSC_LINK.*APPLE_TEAM_ID/);
  expect(() => checkRelease(tagged, 'win32')).toThrow('WIN_CSC_LINK');
  expect(() => checkRelease({ ...tagged, GITHUB_REF_NAME: 'v0.0.0' }, 'linux')).toThrow('the tag is v0.0.0');
  const fallback = { runtime: join(STAND_INS.at(-1), 'electron'), targets: [], release: true };
  await expect(packageApp(fallback)).rejects.toThrow('official Electron');
});
