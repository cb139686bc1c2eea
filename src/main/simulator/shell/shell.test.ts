import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PROGRAMS } from '../commands/programs';
import { phoneWithShell } from '../testing/shell-rig';

const show = ({ args }) => `${args.map((arg) => `<${arg}>`).join('')}\n`;
const withShow = new Map([...PROGRAMS, ['show', show]]);

function realShell(line) {
  const prelude = `show() { for each in "$@"; do printf '<%s>' "$each"; done; echo; }\n`;
  return spawnSync('/bin/sh', ['-c', prelude + line], {
    cwd: tmpdir(),
    env: { PATH: '/nonexistent', HOME: '/' },
    encoding: 'utf8',
  });
}

describe.skipIf(process.platform === 'win32')('beside a real sh', () => {
  test('splits, quotes and expands any line alike', async () => {
    const { sh } = phoneWithShell({}, withShow);
    const loose = fc.constantFrom(
      'x',
      'é',
      '%s',
      ' ',
      ' ',
      '\t',
      "'",
      '"',
      '\\x',
      '\\"',
      "\\'",
      '\\\\',
      '\\ ',
      '\\$',
      '#',
      '$V ',
      '"$V"',
      `\${V}`,
      `\${E}`,
      '$? ',
      ' ~ ',
      "''",
      '$(show y z)',
      '"$(show "y  z")"',
    );
    const joins = fc.constantFrom(
      '; show ',
      ' && show ',
      ' || show ',
      '; false || show ',
      '; false && show ',
      '; E=1; show ',
      '; (E=2); show ',
    );
    const line = fc.array(fc.oneof({ arbitrary: loose, weight: 6 }, joins), { maxLength: 14, size: 'max' });
    let ran = 0;
    await fc.assert(
      fc.asyncProperty(line, async (pieces) => {
        const source = `V=' p  q '; show ${pieces.join('')}`;
        const [real, ours] = [realShell(source), await sh(source)];
        expect([ours.out, ours.status === 0]).toEqual([real.stdout, real.status === 0]);
        ran += Number(real.status === 0);
      }),
      { seed: 14, numRuns: 150 },
    );
    expect(ran).toBeGreaterThan(50);
  });
});

test('any text in single quotes is one argument', async () => {
  const { sh } = phoneWithShell({}, withShow);
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), async (text) => {
      expect((await sh(`show '${text.replaceAll("'", "'\\''")}'`)).out).toBe(`<${text}>\n`);
    }),
    { seed: 14 },
  );
});

test('text that was not quoted runs as a command, as on a phone', async () => {
  const { phone, sh, tap } = phoneWithShell();
  phone.openChat('Mum');
  await tap('Message');
  await sh('input text see you; input keyevent 3');
  expect(phone.inputs.slice(1)).toMatchObject([{ text: 'see' }, { key: 'HOME' }]);
});

test.each([
  ['reboot', 127, '/system/bin/sh: reboot: inaccessible or not found\n'],
  ['constructor', 127, '/system/bin/sh: constructor: inaccessible or not found\n'],
  ["echo it's", 1, '/system/bin/sh: no closing quote\n'],
  ['echo (a)', 1, "/system/bin/sh: syntax error: unexpected '('\n"],
  ['echo a &&', 1, "/system/bin/sh: syntax error: unexpected 'EOF'\n"],
  ['echo a > /system/x', 1, "/system/bin/sh: can't create /system/x: Read-only file system\n"],
  ['('.repeat(5000), 1, '/system/bin/sh: nested too deeply\n'],
])('refuses bad line %#', async (line, status, err) => {
  expect(await phoneWithShell().sh(line)).toMatchObject({ status, err, out: '' });
});

test('has pipes, files, patterns and a script on stdin', async () => {
  const { sh } = phoneWithShell();
  await sh('echo one > /sdcard/a.txt; echo two >> /sdcard/a.txt; cat /sdcard/none 2> /sdcard/b.txt');
  expect((await sh('cat /sdcard/*.txt | cat')).out).toBe('one\ntwo\ncat: /sdcard/none: No such file or directory\n');
  expect(await sh('sh', { stdin: 'echo hidden\nexit 3\necho never' })).toMatchObject({ out: 'hidden\n', status: 3 });
});

test('a hangup kills a lone command, but in a list or a script only the shell', async () => {
  const { phone, sh } = phoneWithShell();
  const hangup = new AbortController();
  const [lone, list] = ['sleep 50', 'sleep 60; input keyevent 3'].map((line) => sh(line, { signal: hangup.signal }));
  const script = sh('sh', { stdin: 'sleep 70', signal: hangup.signal });
  await expect.poll(() => phone.processes).toEqual(['sleep 50', 'sleep 60', 'sleep 70']);
  hangup.abort();
  await lone;
  expect(phone.processes).toEqual(['sleep 60', 'sleep 70']);
  for (const process of phone.android.processes) process.kill();
  await Promise.all([list, script]);
  expect(phone.inputs).toEqual([]);
});
