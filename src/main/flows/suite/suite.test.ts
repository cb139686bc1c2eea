import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DomUtils, parseDocument } from 'htmlparser2';
import { expect, onTestFinished, test } from 'vitest';
import { FlowLibrary } from '../library';
import { flowText } from '../testing/flows';
import { junitReport } from './junit';
import { planSuite } from './plan';
import { tally, verdictWords } from './results';
import { runSuite } from './schedule';

const flow = (header = '', step = 'back') => flowText([step], header && `${header}\n`);
const ABC = { a: flow(), b: flow(), c: flow() };
const FAILS = { verdict: 'failed', problem: 'No.', mayRepeat: true };

function plan(files, options = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'chaperone-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, `${name}.yaml`), text);
  return planSuite([folder], { library: new FlowLibrary(folder), check() {}, ...options });
}

/** `answer` is given each attempt as "flow@device", and passes it by returning nothing. */
async function run(files, answer, { devices = ['x'], ...options } = {}) {
  const [planned, attempts, ended] = [plan(files), [], new AbortController()];
  const runners = devices.map((id) => ({
    id,
    isConnected: true,
    async run({ name }) {
      attempts.push(`${name}@${id}`);
      return { device: id, session: id, seconds: 1, verdict: 'passed', ...answer(`${name}@${id}`, this, ended) };
    },
  }));
  const quiet = { started() {}, ended() {}, async waitForDevice() {} };
  await runSuite(planned, { runners, retries: 0, signal: ended.signal, ...quiet, ...options });
  const cases = [...planned.ordered, ...planned.others];
  return { cases, attempts: attempts.join(' '), verdicts: cases.map(verdictWords).join(', ') };
}

test('a config that PowerShell saved as UTF-16 is read', () => {
  const config = Buffer.from('\uFEFFexcludeTags: [slow]\r\n', 'utf16le');
  expect(plan({ config, a: flow(), b: flow('tags: [slow]') }).others.map(({ name }) => name)).toEqual(['a']);
});

test("the config's tags add to those given, and leave out a refused flow only if its tags can be read", () => {
  const files = {
    config: 'includeTags: smoke\nexcludeTags: [slow]',
    a: flow('tags: [smoke]'),
    b: flow('tags: [smoke, slow]', 'noSuchCommand'),
    c: flow('tags: [pay]'),
    d: flow(),
    e: '- [',
    f: flow('tags:\n#  - smoke'),
  };
  const { others } = plan(files, { includeTags: ['pay'] });
  expect(others.map(({ name, unrun }) => `${name} ${unrun?.verdict}`)).toEqual([
    'a undefined',
    'c undefined',
    'e refused',
  ]);
  expect(() => plan(ABC, { includeTags: ['pay'] })).toThrow('The tags select no flow');
  expect(() => plan({ ...ABC, config: 'executionOrder: {flowsOrder: [z, a]}' })).toThrow('starts with "z"');
});

test.each([
  ['true', 'd@x b@x a@x c@y', 'failed, passed, passed, passed'],
  ['false', 'd@x a@x c@y', 'failed, skipped, passed, passed'],
])('ordered flows go first, on one device, with continueOnFailure: %s', async (goOn, attempts, verdicts) => {
  const config = `executionOrder: {continueOnFailure: ${goOn}, flowsOrder: [Sign in, b]}`;
  const files = { ...ABC, d: flow('name: Sign in'), config };
  expect(await run(files, (at) => at === 'd@x' && FAILS, { devices: ['x', 'y'] })).toMatchObject({
    attempts,
    verdicts,
  });
});

test('a flow is tried again only while that is safe, and says so if it then passes', async () => {
  const answers = { 'a@x': [FAILS], 'b@x': [{ verdict: 'failed' }], 'c@x': [FAILS, FAILS, FAILS] };
  const { cases, verdicts } = await run(ABC, (at) => answers[at].shift(), { retries: 2 });
  expect(verdicts).toBe('passed on attempt 2, failed, failed on attempt 3');
  expect(tally(cases)).toBe('1 of 3 flows passed (1 on a retry), 2 failed.');
});

test('a device that goes away leaves its flows to the others, and with none left they are errors', async () => {
  const dies = (at, runner) => {
    runner.isConnected = !at.endsWith('y');
    return !runner.isConnected && { verdict: 'error', mayRepeat: true };
  };
  expect((await run(ABC, dies, { devices: ['x', 'y'] })).verdicts).toBe('passed, error, passed');
  expect((await run({ a: flow(), b: flow() }, dies, { devices: ['x', 'y'], retries: 1 })).attempts).toBe('a@x b@y b@x');
  expect(await run(ABC, dies, { devices: ['y'] })).toMatchObject({ attempts: 'a@y', verdicts: 'error, error, error' });
});

test('once the command is ended, nothing more starts', async () => {
  const { verdicts } = await run(ABC, (_at, _runner, ended) => ended.abort() ?? FAILS, { retries: 1 });
  expect(verdicts).toBe('failed, skipped, skipped');
});

test('the report keeps any text as text, in characters that XML allows', async () => {
  const header = `name: '<a> & "b" ]]>'\ntags: [x, y]\nproperties: {junitClassname: shop, 'k"': "\\0\\e\\uFFFF\\uD800"}`;
  const answers = [{ ...FAILS, problem: '</failure>\u0001\uDC00', picture: 'p' }];
  const { cases } = await run({ a: flow(header) }, () => answers.shift(), { retries: 1 });
  const pictures = new Map([['p', 'r/a&b.jpg']]);
  const report = junitReport({ cases, startedAt: new Date(), seconds: 2, pictures, warnings: [] });
  expect(report).toMatch(/^[\n\x20-\uD7FF\uE000-\uFFFD]+$/);
  const all = (tag) => DomUtils.getElementsByTagName(tag, parseDocument(report, { xmlMode: true }));
  expect(all('testcase')[0].attribs).toMatchObject({ name: '<a> & "b" ]]>', classname: 'shop', time: '2.000' });
  expect(all('property').map(({ attribs }) => attribs.name)).toEqual(['k"', 'tags', 'session', 'device', 'attempts']);
  expect([all('failure').length, DomUtils.textContent(all('flakyFailure'))]).toEqual([0, '</failure>\\u{1}\uFFFD']);
  expect(DomUtils.textContent(all('system-out'))).toBe('[[ATTACHMENT|r/a&b.jpg]]');
});
