import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { hasAdb, realAdb } from '../devices/android/testing/real-adb';
import { startAdbServer } from './adb-server';
import { startAdbd } from './testing/adbd';
import { phoneWithShell } from './testing/shell-rig';

const framed = (request) => Buffer.byteLength(request).toString(16).padStart(4, '0') + request;

function ask(port, ...requests) {
  const socket = connect(port, '127.0.0.1');
  socket.write(requests.map(framed).join(''));
  return text(socket);
}

async function serverWith(...phones) {
  const server = await startAdbServer(phones);
  onTestFinished(() => server.close());
  return server;
}

test('the server keeps phones apart, and refuses those that are not ready', async () => {
  const serial = 'adb-AB12-xy (2)._adb-tls-connect._tcp';
  const [first, second] = [phoneWithShell().phone, phoneWithShell({ serial }).phone];
  const { port, plug, unplug } = await serverWith(first, second);
  expect(await ask(port, `host:transport:${serial}`, 'shell:input keyevent 3; nothing')).toBe(
    'OKAYOKAY/system/bin/sh: nothing: inaccessible or not found\n',
  );
  expect([first.inputs.length, second.inputs.length]).toEqual([0, 1]);
  plug(first, 'unauthorized');
  expect(await ask(port, 'host:devices')).toBe(`OKAY${framed(`demo\tunauthorized\n${serial}\tdevice\n`)}`);
  expect(await ask(port, 'host:transport:demo')).toMatch(/^FAIL.{4}device unauthorized/);
  unplug(first);
  expect(await ask(port, 'host:transport:demo')).toBe(`FAIL${framed("device 'demo' not found")}`);
});

test('unplugging cuts a hung command, and leaves no process', async () => {
  const { phone } = phoneWithShell();
  const { port, unplug } = await serverWith(phone);
  phone.fault('hang');
  const reply = ask(port, 'host:transport:demo', 'shell,v2,raw:input tap 1 1');
  await expect.poll(() => phone.processes).toEqual(['input tap 1 1']);
  unplug(phone);
  expect(await reply).toBe('OKAYOKAY');
  await expect.poll(() => phone.processes).toEqual([]);
  expect(phone.inputs).toEqual([]);
});

test('a wireless phone connects only after pairing', async () => {
  const { port, offerWireless } = await serverWith();
  offerWireless(phoneWithShell().phone, { pairAddress: 'phone.test:1', code: '123456', address: 'phone.test:2' });
  expect(await ask(port, 'host:connect:phone.test:2')).toContain('failed to connect');
  expect(await ask(port, 'host:pair:000000:phone.test:1')).toContain('Failed: Wrong password');
  expect(await ask(port, 'host:pair:123456:phone.test:1')).toContain('Successfully paired');
  await ask(port, 'host:connect:phone.test:2');
  expect(await ask(port, 'host:devices')).toContain('phone.test:2\tdevice');
});

test('what is not adb is hung up on, and the server goes on', async () => {
  const { port } = await serverWith();
  const socket = connect(port, '127.0.0.1');
  socket
    .on('error', () => {})
    .resume()
    .write('GET / HTTP/1.1\r\n\r\n');
  await new Promise((resolve) => socket.once('close', resolve));
  expect(await ask(port, 'host:version')).toBe('OKAY00040029');
});

test.skipIf(!hasAdb)('the real adb attaches the phone through its daemon', async () => {
  const { phone } = phoneWithShell({ size: { width: 360, height: 720 } });
  const daemon = await startAdbd(phone);
  onTestFinished(() => daemon.close());
  const { home, adb: run } = await realAdb();
  const serial = `127.0.0.1:${daemon.port}`;
  const adb = (...args) => run('-s', serial, ...args);
  await adb('connect', serial);
  await adb('wait-for-device');

  expect(String((await adb('devices', '-l')).out)).toContain('model:Demo_phone');
  expect((await adb('shell', 'exit 7')).code).toBe(7);
  expect((await adb('exec-out', 'screencap')).out.length).toBe(16 + 360 * 720 * 4);
  expect(String((await adb('exec-out', 'uiautomator dump /dev/tty')).out)).toContain('</hierarchy>UI hierchary');
  const bytes = randomBytes(700_000);
  writeFileSync(join(home, 'sent'), bytes);
  await adb('push', join(home, 'sent'), '/sdcard/Download');
  await adb('pull', '/sdcard/Download/sent', join(home, 'back'));
  expect(readFileSync(join(home, 'back')).equals(bytes)).toBe(true);
});
