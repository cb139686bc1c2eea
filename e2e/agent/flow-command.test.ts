import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DomUtils, parseDocument } from 'htmlparser2';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { $, flowText } from '../../src/main/flows/testing/flows';
import { DemoPhone } from '../../src/main/simulator/phone';
import { workplace } from '../testing/serve';

const SIGN_IN = `appId: com.example.account
---
- launchApp
- tapOn: {id: email}
- inputText: ${$('EMAIL')}
- tapOn: Password
- inputText: ${$('SECRET_LOGIN')}
- tapOn: sign in
- assertVisible: ${$('EMAIL')}
- assertNotVisible: "<Error> & more"
- takeScreenshot: signed-in
`;

let place: Awaited<ReturnType<typeof workplace>>;

function run(source, profile, ...args) {
  writeFileSync(join(place.folder, 'sign in.yaml'), source);
  const session = ['--device', place.phone.serial, '--profile', profile, '--secret', 'LOGIN=com.example.account'];
  return place.run('flow', 'run', 'sign in.yaml', ...session, '--junit', 'reports/flow.xml', '--force', ...args);
}

function reported(tag) {
  const report = parseDocument(readFileSync(join(place.folder, 'reports/flow.xml'), 'utf8'), { xmlMode: true });
  return DomUtils.getElementsByTagName(tag, report).map(DomUtils.textContent);
}

beforeAll(async () => {
  place = await workplace({ size: { width: 540, height: 1200 } });
  place.env.LOGIN = 'correct-horse';
});

afterAll(() => place.close());

test('a missing script is refused by name and line before the first step', async () => {
  const { code, stderr } = await run(`${SIGN_IN}- runScript: x.js\n`, 'test-device', '-e', 'EMAIL=a@example.com');
  expect([code, place.phone.inputs]).toEqual([1, []]);
  expect(stderr).toContain('line 12: "x.js" does not exist');
  expect(reported('failure')).toEqual([expect.stringContaining('x.js')]);
});

test('what would be asked is denied, and the run fails there and is not tried again', async () => {
  const { code, stdout, stderr } = await run(SIGN_IN, 'ask-when-risky', '-e', 'EMAIL=a@example.com', '--retries', '1');
  expect([code, place.phone.account.signIns, stdout.match(/done +1\. /g).length]).toEqual([1, [], 1]);
  expect(stderr).toContain('nobody to ask');
  expect(reported('system-out')[0]).toContain('8. Check that "<Error> & more" does not show: not run');
});

test('a file from Windows runs to its end beside another session, and is recorded without the password', async () => {
  await place.serve('observe-only', { device: 'demo' });
  const result = await run(`\uFEFF${SIGN_IN.replaceAll('\n', '\r\n')}`, 'test-device', '-e', 'EMAIL=a+b@example.com');
  expect(result).toMatchObject({ code: 0, stdout: expect.stringMatching(/done +9\. .*\npassed/) });
  expect(place.phone.account.signIns).toEqual([{ email: 'a+b@example.com', password: 'correct-horse' }]);
  expect([reported('testcase').length, reported('failure')]).toEqual([1, []]);
  expect([place.filesHolding('Sign in').length > 0, place.filesHolding('correct-horse')]).toEqual([true, []]);
});

test('what no action has recorded is hidden in the lines of steps, and in JUnit', async () => {
  const steps = [
    'runFlow: {when: {platform: iOS}, env: {WORD: given-horse}, commands: [inputText: skipped-horse]}',
    'setClipboard: copied-horse',
    `evalScript: ${$('console.log(LOGIN_WORD)')}`,
    `assertTrue: ${$("maestro.copiedText != 'copied-horse'")}`,
    'inputText: unrun-horse',
  ];
  const { stdout, stderr } = await run(flowText(steps), 'test-device', '-e', 'LOGIN_WORD=logged-horse');
  const misspelt = await run('', 'test-device', '-e', 'PASS-WORD=echoed-horse');
  expect(misspelt.code).toBe(2);
  expect(stdout).toContain('skipped 1.1. Type "[redacted]"');
  expect(reported('system-out')[0]).toMatch(/4\. .*: failed\n5\. .*: not run/);
  expect([stdout, stderr, misspelt.stderr, reported('testcase'), place.filesHolding('-horse')].join()).not.toContain(
    'horse',
  );
});

test('a failure shows the screen as the record holds it, and the evidence has the name that JUnit has', async () => {
  const steps = '- launchApp\n- extendedWaitUntil: {visible: Nope, timeout: 1}';
  const source = `appId: com.example.messages\nname: Read the inbox\n---\n${steps}`;
  const { stderr } = await run(source, 'test-device', '--export', 'inbox.zip');
  expect(stderr).toContain('Your verification code is [');
  expect([stderr, reported('failure')].join()).not.toMatch(/code is \d|address you/);
  expect((await place.run('verify', 'inbox.zip')).stdout).toMatch(/^Failed: the flow "Read the inbox"/);
});

test('flow check leaves out the flows that a run would', async () => {
  mkdirSync(join(place.folder, 'tagged'));
  const files = { config: 'excludeTags: [ai]', a: SIGN_IN, b: flowText(['assertWithAI: Fine'], 'tags: [ai]\n') };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(place.folder, `tagged/${name}.yaml`), text);
  expect(await place.run('flow', 'check', 'tagged')).toMatchObject({
    code: 0,
    stdout: 'Checked 1 flow: no problems.\n',
  });
});

test('flow check gives every problem of each flow, with no device and no values', async () => {
  writeFileSync(join(place.folder, 'good.yaml'), SIGN_IN);
  writeFileSync(join(place.folder, 'bad.yaml'), `${SIGN_IN}${'- tap\n'.repeat(12)}`);
  const { code, stdout } = await place.run('flow', 'check', 'good.yaml', 'bad.yaml', '--json');
  const [good, bad] = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([code, good, bad.ok]).toEqual([1, { file: 'good.yaml', ok: true, problems: [] }, false]);
  expect([bad.problems.length, bad.problems[11]]).toMatchObject([12, { file: 'bad.yaml', line: 23 }]);
});

test('a folder is shared over devices, with a case for each flow, a picture of the failure and evidence', async () => {
  const second = new DemoPhone({ serial: 'TEST0002', scrcpy: false, size: { width: 540, height: 1200 } });
  place.adb.plug(second);
  onTestFinished(() => second.close());
  const steps = { a: 'launchApp', b: 'extendedWaitUntil: {visible: Nope, timeout: 1}', c: 'noSuchCommand' };
  mkdirSync(join(place.folder, 'suite'));
  for (const [name, step] of Object.entries(steps))
    writeFileSync(join(place.folder, `suite/${name}.yaml`), `appId: com.example.shop\n---\n- ${step}\n`);
  const devices = [place.phone.serial, 'missing', second.serial].flatMap((id) => ['--device', id]);
  const reports = ['--junit', 'reports/flow.xml', '--export', 'reports/run.zip', '--force'];
  const result = await place.run(
    'flow',
    'run',
    'suite',
    ...devices,
    '--profile',
    'test-device',
    '--retries',
    '1',
    ...reports,
  );
  expect(result).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('1 of 3 flows passed, 1 failed, 1 refused.'),
  });
  expect(result.stderr).toContain('missing cannot be used');
  expect(['testcase', 'failure', 'rerunFailure'].map((tag) => reported(tag).length)).toEqual([3, 2, 1]);
  const [, picture] = /\[\[ATTACHMENT\|(.*)]]/.exec(reported('system-out')[1]);
  expect(readFileSync(join(place.folder, picture)).toString('hex', 0, 2)).toBe('ffd8');
  expect(result.stdout).toContain('to reports/run-2.zip');
  // The only flow that ran on this bundle's device passed.
  const verified = await place.run('verify', 'reports/run.zip');
  expect(verified).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Failed: 1 of 3 flows passed/) });
  expect(verified.stdout).toMatch(/"b" failed in session .*\n.*"c" did not run/);
});
