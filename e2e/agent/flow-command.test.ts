import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DomUtils, parseDocument } from 'htmlparser2';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { $ } from '../../src/main/flows/testing/flows';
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

test('what would be asked is denied, and the run fails there', async () => {
  const { code, stderr } = await run(SIGN_IN, 'ask-when-risky', '-e', 'EMAIL=a@example.com');
  expect([code, place.phone.account.signIns]).toEqual([1, []]);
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
