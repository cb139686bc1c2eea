import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { exclusively } from './lock.mjs';
import { removeStale } from './output.mjs';
import { run } from './run.mjs';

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
