import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MESSAGES, rig, signal } from '../testing/rig';
import { parseDropbox } from './dropbox';
import { parseLogcat } from './logcat';
import { Owners } from './owners';

const BANK = 'com.example.bank';
const TIME = '12-26 16:18:03.038';

it('attributes each line to the apps that it is by or about, and filters', async () => {
  const { phone, device } = await rig({ faults: ['secure-folder'] });
  const read = (query) => device.logs.read({ kind: 'log', level: 'warn', limit: 50, ...query }, signal);
  phone.android.logAs(MESSAGES, 'I', 'Chat', 'chatter');
  phone.android.logAs(BANK, 'W', 'Net', 'balance 12\nsecond line');
  phone.android.logAs(undefined, 'W', 'ActivityManager', `Slow start of ${BANK}.MainActivity`);
  phone.android.logAs(undefined, 'E', 'Battery', 'low');
  phone.android.logAs('com.android.shell', 'W', 'adbd', "service requested 'input text 1234'");
  expect((await read()).map(({ apps }) => apps)).toEqual([[BANK], [BANK], [BANK], []]);
  expect(await read({ limit: 1 })).toMatchObject([{ text: expect.stringMatching(/ E Battery: low$/) }]);
  expect(await read({ app: MESSAGES })).toEqual([]);
  expect((await read({ app: MESSAGES, level: 'verbose' })).at(-1).text).toContain('chatter');
});

it('reads crashes and ANRs whole, and from the log where the drop box is off', async () => {
  const { phone, device } = await rig();
  const read = (query) => device.logs.read({ kind: 'crashes', level: 'info', limit: 5, ...query }, signal);
  phone.crash(MESSAGES, 'java.lang.IllegalStateException: boom');
  phone.crash(BANK, 'Input dispatching timed out', 'anr');
  const crash = { text: expect.stringMatching(/boom\n.*onCreate/), apps: [MESSAGES] };
  expect(await read()).toEqual([crash, { text: expect.stringContaining('timed out'), apps: [BANK] }]);
  expect(await read({ app: MESSAGES })).toEqual([crash]);
  phone.android.log.reports.length = 0;
  expect(await read()).toEqual([crash]);
});

it('neither shows what reading the screen logs, nor loses the app’s lines to it', async () => {
  const { phone, device } = await rig({ size: { width: 1080, height: 1200 } });
  const { log } = phone.android;
  const dumped = () => log.lines.filter(({ tag }) => tag === 'AccessibilityNodeInfoDumper');
  phone.open('com.example.shop');
  await device.tree(signal);
  expect(dumped()).toEqual([]);

  // As on a phone that refuses the property, or where another tool has read the screen.
  log.levels.clear();
  phone.android.logAs(MESSAGES, 'I', 'Chat', 'chatter');
  await device.tree(signal);
  phone.android.logAs('com.android.shell', 'I', dumped()[0].tag, `${dumped()[0].message}\n`.repeat(5000));
  const entries = await device.logs.read({ kind: 'log', level: 'info', limit: 1000 }, signal);
  expect(entries.at(-1).text).toContain('chatter');
});

it.each(['crash', 'native_crash'])('gives each %s once and in order, past the drop box’s limit', async (kind) => {
  const { phone, device } = await rig();
  const numbers = async (query) => {
    const entries = await device.logs.read({ kind: 'crashes', level: 'info', limit: 50, ...query }, signal);
    return entries.map(({ text }) => /boom (\d)/.exec(text)[1]).join('');
  };
  phone.crash(BANK, 'boom 0', kind);
  // The crash buffer has since been cleared.
  phone.android.log.lines = [];
  for (let number = 1; number <= 8; number++) phone.crash(MESSAGES, `boom ${number}`, kind);
  expect([await numbers(), await numbers({ app: MESSAGES, limit: 1 })]).toEqual(['012345678', '8']);
});

it('orders a logged crash, which has no year, among the reports around New Year', async () => {
  const { phone, device } = await rig();
  const { log } = phone.android;
  const crashAt = (time, text) => {
    const before = log.lines.length;
    phone.crash(MESSAGES, text);
    for (const entry of [...log.lines.slice(before), log.reports.at(-1)]) entry.time = new Date(time);
  };
  crashAt('2019-12-31T23:58Z', 'first');
  log.reports.pop();
  crashAt('2019-12-31T23:59Z', 'second');
  crashAt('2020-01-01T00:01Z', 'third');
  log.reports.pop();
  const entries = await device.logs.read({ kind: 'crashes', level: 'info', limit: 5 }, signal);
  expect(entries.map(({ text }) => /first|second|third/.exec(text)[0])).toEqual(['first', 'second', 'third']);
});

it('does not call a line the system’s when its writer is unknown', () => {
  const writers = ['', 'root', '1000', '10100', '1010100', 'u0_a100', '10999', '99001', 'u0_i1'];
  const lines = parseLogcat(writers.map((uid) => `${TIME} ${uid}  12  12 I Tag: hello`).join('\n'));
  const owners = new Owners('package:a.one uid:10100\npackage:a.two uid:10100\npackage:a.settings uid:1000', lines);
  const shared = ['a.one', 'a.two'];
  const unknown = undefined;
  expect(lines.map((line) => owners.appsOf(line))).toEqual([
    unknown,
    [],
    [],
    shared,
    shared,
    shared,
    unknown,
    unknown,
    unknown,
  ]);
  expect(owners.concerns(lines[2], 'a.settings')).toBe(true);
});

it('reads any message in each form of logcat, among noise', () => {
  const entry = fc.record({
    uid: fc.constantFrom(undefined, 'root', '10123'),
    pid: fc.nat(4_000_000),
    level: fc.constantFrom(...'VDIWEF'),
    tag: fc.stringMatching(/^[A-Za-z][\w.]{0,20}$/),
    message: fc.oneof(fc.string({ unit: 'grapheme', minLength: 1 }), fc.constant(`x: ${TIME} 1 1 E Forged: y`)),
  });
  const threadtime = ({ uid = '', pid, level, tag, message }) =>
    `${TIME} ${uid.padStart(5)} ${String(pid).padStart(5)}     7 ${level} ${tag.padEnd(8)}: ${message}\nvendor noise`;
  const long = ({ uid, pid, level, tag, message }) =>
    `[ ${TIME} ${uid ? `${uid}:` : ''}${String(pid).padStart(5)}:    7 ${level}/${tag.padEnd(8)} ]\n${message}\n`;
  fc.assert(
    fc.property(
      fc.array(entry),
      fc.constantFrom(threadtime, long),
      fc.constantFrom('\n', '\r\n'),
      (entries, form, end) => {
        const output = ['--------- beginning of main', ...entries.map(form)].join('\n').replaceAll('\n', end);
        expect(parseLogcat(output).map(({ text, ...fields }) => fields)).toEqual(entries);
      },
    ),
    { seed: 9 },
  );
});

it('splits any drop box into its reports, each under its own app', () => {
  const report = fc.record({ app: fc.stringMatching(/^[a-z]+\.[a-z]+$/), body: fc.string({ unit: 'grapheme' }) });
  fc.assert(
    fc.property(fc.array(report), (reports) => {
      const entries = reports.map(
        ({ app, body }) =>
          `${'='.repeat(40)}\n2025-10-24 14:11:11 data_app_crash (text, 9 bytes)\nProcess: ${app}:worker\n\n` +
          `Package: not.this\n${body}\n`,
      );
      const parsed = parseDropbox(`Drop box contents: 3 entries\n\n${entries.join('\n')}`);
      expect(parsed.map(({ apps }) => apps)).toEqual(reports.map(({ app }) => [app]));
    }),
    { seed: 10 },
  );
});
