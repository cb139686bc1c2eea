import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { loadFlow } from '../../src/main/flows/load';
import { appRoot, ensureHome } from '../../src/main/paths';
import { AttendedPhones } from '../../src/main/session/attended-phones';
import { workplace } from '../testing/serve';

let place: Awaited<ReturnType<typeof workplace>>;
beforeEach(async () => {
  place = await workplace({ scrcpy: true, size: { width: 540, height: 1200 } });
});
afterEach(() => place.close());

const report = (name) => readFileSync(join(place.folder, 'reports', name), 'utf8');

function check() {
  const args = [join(appRoot, 'scripts/check-phone.mjs'), 'android', place.phone.serial, 'reports'];
  return new Promise((resolve) =>
    execFile('node', args, { env: place.env, cwd: place.folder }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, output: stdout + stderr }),
    ),
  );
}

test("the workflow's script passes on the demo phone, and keeps both reports", async () => {
  const { code, output } = await check();
  expect(code, output).toBe(0);
  expect(JSON.parse(report('selftest.json'))).toMatchObject({ ok: true, model: 'Test phone' });
  expect(report('flow.xml')).toContain('failures="0"');
  expect(place.phone.inputs).toContainEqual(expect.objectContaining({ kind: 'tap', label: 'Battery' }));
});

test('it fails when they do, as on a phone that is attended', async () => {
  ensureHome(place.home);
  new AttendedPhones(place.home).remember(place.phone.serial, 'Test phone');
  expect(await check()).toEqual({
    code: 1,
    output: expect.stringContaining('the self-test and the flow failed'),
  });
  expect(report('flow.xml')).toContain('<error');
});

test('the iOS flow is one that Chaperone can run', () => {
  expect(() => loadFlow(join(import.meta.dirname, 'ios.yaml'))).not.toThrow();
});
