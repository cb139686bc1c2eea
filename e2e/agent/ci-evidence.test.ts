import { spawn } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { fingerprintOf } from '../../src/main/audit/chain/signer';
import { LAUNCHER } from '../testing/agent';
import { workplace } from '../testing/serve';

const FLOW = 'appId: com.example.account\n---\n- extendedWaitUntil: {visible: Receipt, timeout: 1}\n';

function newKey() {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  return { pem: privateKey.export({ type: 'pkcs8', format: 'pem' }), fingerprint: fingerprintOf(publicKey) };
}

test('a runner signs a failed flow with its secret key, and does not export it for a later run that was refused', async () => {
  const place = await workplace({ size: { width: 540, height: 1200 } });
  onTestFinished(() => place.close());
  const [key, other] = [newKey(), newKey()];
  place.env.CHAPERONE_SIGNING_KEY = key.pem.replaceAll('\n', '\\n');
  writeFileSync(join(place.folder, 'a.yaml'), FLOW);
  const run = (device) => place.run('flow', 'run', 'a.yaml', '--device', device, '--profile', 'test-device');
  expect(await run(place.phone.serial)).toMatchObject({ code: 1 });
  expect(await place.run('export', 'a.zip')).toMatchObject({ code: 0, stdout: expect.stringContaining('Failed: ') });
  const verified = await place.run('verify', 'a.zip', '--json', '--key', other.fingerprint, '--key', key.fingerprint);
  const flows = [{ apps: [{ version: '1.0 (1)' }] }];
  expect([verified.code, JSON.parse(verified.stdout)]).toMatchObject([0, { verified: true, verdict: 'failed', flows }]);
  const strict = await place.run('verify', 'a.zip', '--require-pass');
  expect(strict).toMatchObject({ code: 1, stdout: expect.stringMatching(/^Failed: .*is verified/s) });
  expect(existsSync(join(place.home, 'signing-key.pem'))).toBe(false);
  expect(place.filesHolding(key.pem.split('\n')[1])).toEqual([]);

  expect(await run('no-such-phone')).toMatchObject({ code: 1 });
  expect(await place.run('export', 'b.zip')).toMatchObject({ code: 1, stderr: expect.stringContaining('--session') });
  place.env.CHAPERONE_SIGNING_KEY = other.pem;
  expect((await run(place.phone.serial)).stderr).toContain(`was signed by ${key.fingerprint}`);
});

test.skipIf(process.platform === 'win32')('serve --fail-on-denial ends with 1, and says what was denied', async () => {
  const place = await workplace({ size: { width: 540, height: 1200 } });
  onTestFinished(() => place.close());
  const options = ['--device', place.phone.serial, '--profile', 'observe-only', '--fail-on-denial'];
  const server = spawn('node', [LAUNCHER, 'serve', ...options], { env: place.env });
  onTestFinished(() => void server.kill());
  await once(server.stdout, 'data');
  await (await place.agent()).call('press', { key: 'back' });
  server.kill('SIGTERM');
  const [said, [code]] = await Promise.all([text(server.stderr), once(server, 'exit')]);
  expect([code, said]).toEqual([1, expect.stringMatching(/denied 1 action:\n.*Press Back/i)]);
});
