import { execFile } from 'node:child_process';
import { cpSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { edit, openTestAudit, recordedHome, tempFolder } from '../../audit/testing/record';
import { intentOf, recordErrand, start } from '../../audit/testing/samples';
import { builtFile } from '../../paths';
import { canMount, smallDisk } from '../../system/testing/disk';

const run = (home, ...args) =>
  new Promise((resolve) =>
    execFile(
      process.execPath,
      [builtFile('main/cli.js'), ...args],
      { env: { ...process.env, CHAPERONE_HOME: home } },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );

const linesOf = ({ stdout }) => stdout.split('\n').filter(Boolean);

test('search prints one line for each action, and nothing that a terminal would act on', async () => {
  const { home, id } = recordedHome();
  const summary = '-5% \u001b[2J\u009b\u202e\nforged';
  openTestAudit(home).audit.begin(start).intent(intentOf(summary));
  const json = await run(home, 'audit', 'search', '--json', '--since', '2020-01-01');
  expect(linesOf(json).map((line) => JSON.parse(line))).toMatchObject([
    { summary, status: 'pending' },
    { session: id, agent: 'courier', tool: 'open_url', status: 'denied' },
    { tool: 'type', status: 'done' },
    { tool: 'tap', status: 'done' },
  ]);
  const plain = await run(home, 'audit', 'search', '-5%', '--limit', '2');
  expect(linesOf(plain)).toEqual([expect.stringMatching(/scout.*: -5%/)]);
  expect([...linesOf(json), ...linesOf(plain)].join('')).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(await run(home, 'audit', 'search', '--jsno')).toMatchObject({ code: 2, stdout: '' });
});

test('search blames the screen only for a step that the screen withdrew', async () => {
  const { home, audit } = openTestAudit();
  const record = audit.begin(start);
  for (const choice of ['approve', 'correct', 'self']) {
    const step = record.intent(intentOf('Type'));
    step.ruling({ choice, by: 'person' });
    step.outcome({ status: 'failed', withdrawn: true, message: choice === 'approve' ? 'The screen changed.' : 'No.' });
  }
  const remarks = linesOf(await run(home, 'audit', 'search')).map((line) => line.split('Type  ')[1]);
  expect(remarks).toEqual(['(Done by hand)', '(Corrected)', '(Withdrawn: The screen changed.)']);
});

test('export says what it withheld, and verify exits 1 naming the first bad event', async () => {
  const { home, id } = recordedHome();
  const exported = await run(home, 'export', join(tempFolder(), 'a.zip'), '--no-pictures', '--withhold', '4,7');
  expect(exported.stdout).toContain('all pictures and recordings and the content of 2 actions (#4, #7)');
  edit(home, "UPDATE events SET content = replace(content, 'six', 'ten')");
  const verified = await run(home, 'audit', 'verify');
  expect(verified).toMatchObject({ code: 1, stderr: expect.stringContaining(`Event 4 of session ${id} was altered`) });
});

test.each([[['export']], [['receipt']], [['audit', 'search', '--csv']]])(
  '%j replaces a file only with --force',
  async (command) => {
    const { home } = recordedHome();
    const file = join(tempFolder(), 'out');
    writeFileSync(file, 'precious');
    expect(await run(home, ...command, file)).toMatchObject({ code: 1, stderr: expect.stringContaining('--force') });
    expect(readFileSync(file, 'utf8')).toBe('precious');
    expect(await run(home, ...command, file, '--force')).toMatchObject({ code: 0 });
    expect(statSync(file).size).toBeGreaterThan(100);
  },
);

test.skipIf(!canMount).each([
  ['read-only', 'was closed'],
  ['read-only', 'is still in its log'],
  ['read-only', "is still in its log, without the log's index"],
  ['full', 'was closed'],
])('on a %s disk, a record that %s verifies, is searched and is exported', async (state, left) => {
  const { home: original, audit } = openTestAudit();
  recordErrand(audit);
  if (left === 'was closed') audit.close();
  else expect(statSync(join(original, 'audit.db-wal')).size).toBeGreaterThan(statSync(join(original, 'audit.db')).size);
  const disk = smallDisk();
  const home = join(disk.folder, 'home');
  cpSync(original, home, { recursive: true });
  if (left.endsWith('index')) rmSync(join(home, 'audit.db-shm'));
  if (state === 'full') disk.fill();
  else disk.makeReadOnly();
  expect(await run(home, 'audit', 'verify')).toMatchObject({ code: 0, stdout: expect.stringContaining('12 events') });
  expect(linesOf(await run(home, 'audit', 'search', 'Zoë'))).toEqual([expect.stringContaining('Type in Messages')]);
  const bundle = join(tempFolder(), 'a.zip');
  expect(await run(home, 'export', bundle)).toMatchObject({ code: 0, stderr: '' });
  expect(await run(home, 'verify', bundle)).toMatchObject({ code: 0, stdout: expect.stringContaining('3 actions') });
  expect(await run(home, 'audit', 'reindex')).toMatchObject({ code: 1, stderr: expect.stringContaining(state) });
});
