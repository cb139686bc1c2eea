import { execFileSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../audit/testing/record';
import { canMount, smallDisk } from './testing/disk';
import { replaceFile, writeWholeFile } from './whole-file';

const posixTest = test.skipIf(process.platform === 'win32');

function existing(folder = tempFolder()) {
  const file = join(folder, 'out');
  writeFileSync(file, 'precious', { mode: 0o644 });
  return { folder, file };
}

test('a file is replaced only on request', async () => {
  const { folder, file } = existing();
  await expect(writeWholeFile(file, ['new'])).rejects.toThrow(/already exists.*--force/);
  expect(readFileSync(file, 'utf8')).toBe('precious');
  await writeWholeFile(file, ['new'], { replace: true });
  expect([readFileSync(file, 'utf8'), readdirSync(folder)]).toEqual(['new', ['out']]);
});

test('a file that appears during the write is kept', async () => {
  const folder = tempFolder();
  function* source() {
    yield 'new';
    existing(folder);
  }
  await expect(writeWholeFile(join(folder, 'out'), source())).rejects.toThrow('already exists');
  expect([readFileSync(join(folder, 'out'), 'utf8'), readdirSync(folder)]).toEqual(['precious', ['out']]);
});

test('of several writers to one new name, one wins', async () => {
  const file = join(tempFolder(), 'out');
  const results = await Promise.allSettled(
    ['a', 'b', 'c'].map((text) => writeWholeFile(file, [text]).then(() => text)),
  );
  expect(results.filter(({ status }) => status === 'fulfilled')).toMatchObject([{ value: readFileSync(file, 'utf8') }]);
});

posixTest('a dangling link counts as taken, and a folder or a pipe is never replaced', async () => {
  const folder = tempFolder();
  symlinkSync('nowhere', join(folder, 'link'));
  execFileSync('mkfifo', [join(folder, 'pipe')]);
  await expect(writeWholeFile(join(folder, 'link'), ['x'])).rejects.toThrow('already exists');
  await expect(writeWholeFile(join(folder, 'pipe'), ['x'], { replace: true })).rejects.toThrow('not a regular file');
  await expect(writeWholeFile(folder, ['x'], { replace: true })).rejects.toThrow('it is a folder');
  await expect(writeWholeFile(join(folder, 'no', 'out'), ['x'])).rejects.toThrow('does not exist');
  expect(readdirSync(folder)).toEqual(['link', 'pipe']);
});

posixTest('a replaced file is private, and a link to it stays a link', () => {
  const { folder, file } = existing();
  symlinkSync(file, join(folder, 'link'));
  replaceFile(join(folder, 'link'), 'new');
  expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual(['new', 0o600]);
  expect(lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true);
});

test.skipIf(!canMount)('a disk that fills part of the way through leaves the old file whole', async () => {
  const { folder, file } = existing(smallDisk().folder);
  const tooMuch = 'x'.repeat(8e6);
  expect(() => replaceFile(file, tooMuch)).toThrow('ENOSPC');
  await expect(writeWholeFile(file, [tooMuch], { replace: true })).rejects.toThrow('the disk is full');
  expect([readFileSync(file, 'utf8'), readdirSync(folder)]).toEqual(['precious', ['out']]);
});
