import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, it, onTestFinished, vi } from 'vitest';
import { listen } from '../../simulator/adb/listen';
import { DeviceError, DoubtError } from '../device';
import { expectFailure } from '../testing/failure';
import { fingerprintSensorOf } from './emulator';
import { backendAt, demoPhone, rig, serve, signal } from './testing/rig';

const WELCOME = "Android Console: type 'help' for a list of commands\r\nOK\r\n";
const LOCKED = "Android Console: Authentication required\r\nAndroid Console: type 'auth <auth_token>'\r\nOK\r\n";

/** A stand-in for an emulator's console, and a home folder that holds `saved` as its token. */
async function emulator({ token = 'secret', saved = 'secret\n', avd = 'Demo', greeting = '', dies = false } = {}) {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  if (saved) writeFileSync(join(home, '.emulator_console_auth_token'), saved);
  vi.stubEnv('HOME', home).stubEnv('USERPROFILE', home);
  const [heard, fingers] = [[], []];
  const { port, close } = await listen(0, async (socket) => {
    let trusted = !token;
    socket.write(greeting || (trusted ? WELCOME : LOCKED));
    for await (const line of createInterface({ input: socket })) {
      heard.push(line);
      const finger = /^finger touch (\d+)$/.exec(line)?.[1];
      if (!trusted && line.startsWith('auth ')) {
        trusted = line === `auth ${token}`;
        socket.write(trusted ? WELCOME : 'KO: authentication token does not match ~/.emulator_console_auth_token\r\n');
      } else if (trusted && line === 'avd name') socket.write(`${avd}\r\nOK\r\n`);
      else if (!trusted || !finger) socket.write("KO: unknown command, try 'help'\r\n");
      else if (dies) socket.end();
      else {
        fingers.push(Number(finger));
        socket.write('OK\r\n');
      }
    }
  });
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
    await close();
  });
  const serial = `emulator-${port}`;
  const sensor = fingerprintSensorOf({ serial, facts: { emulator: { avd: 'Demo' } }, local: true });
  return { serial, sensor, heard, fingers };
}

it("touches an emulator's sensor with the enrolled finger, or with another", async () => {
  const { serial, fingers } = await emulator();
  const { device } = await rig({ serial });
  await device.fingerprint.touch(true, signal);
  await device.fingerprint.touch(false, signal);
  expect(fingers).toEqual([1, 987_654_321]);
});

it('has no sensor on a real phone, or on an emulator of another computer', async () => {
  const { serial } = await emulator();
  const { port } = await serve([demoPhone({ serial })]);
  const remote = await backendAt(port, { remote: true }).open(serial, { installHelper: false });
  const forwarded = fingerprintSensorOf({ serial, facts: {}, local: true });
  expect([(await rig()).device.fingerprint, remote.fingerprint, forwarded]).toEqual([undefined, undefined, undefined]);
});

it('shows the token only to a console that asks for it', async () => {
  const open = await emulator({ token: '' });
  await open.sensor.touch(true, signal);
  const other = await emulator({ greeting: 'Authentication required\r\nOK\r\n' });
  await expectFailure(other.sensor.touch(true, signal), DeviceError, /another program/);
  expect([open.heard, other.heard]).toEqual([['avd name', 'finger touch 1'], []]);
});

it.each([
  [{ saved: 'wrong' }, DeviceError, /does not match/],
  [{ saved: '' }, DeviceError, /cannot be read/],
  [{ avd: 'Other' }, DeviceError, /another emulator/],
  [{ dies: true }, DoubtError, /closed the connection/],
])('says why a console with %o failed', async (options, kind, why) => {
  const { sensor, fingers } = await emulator(options);
  await expectFailure(sensor.touch(true, signal), kind, why);
  expect(fingers).toEqual([]);
});
