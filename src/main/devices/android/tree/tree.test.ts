import fc from 'fast-check';
import { expect, it } from 'vitest';
import { HELPER_APP } from '../../../simulator/system/packages';
import { DeviceError } from '../../device';
import { expectFailure } from '../../testing/failure';
import { rig, routeOf, signal } from '../testing/rig';
import { parseHelperOutput } from './helper';

const textOf = async (device) => JSON.stringify(await device.tree(signal));
const count = (phone, word) => phone.commands.filter((command) => command.startsWith(word)).length;

it('reads through a stack trace, one read at a time, and leaves no file', async () => {
  const { phone, device } = await rig({ variant: 'xiaomi-14', latencies: { uiautomator: 20 } });
  for (const text of await Promise.all([textOf(device), textOf(device), textOf(device)])) expect(text).toContain('Mum');
  expect(count(phone, 'uiautomator')).toBe(3);
  expect([...phone.android.files.keys()].filter((path) => path.endsWith('.xml'))).toEqual([]);
});

it.each([
  ['animating', /never stops moving/],
  ['null-root', /no window is ready/],
  ['uiautomation-taken', /another automation tool/],
])('gives no old tree when %s, after a bounded retry, while a picture still works', async (fault, cause) => {
  const { phone, device } = await rig();
  await device.tree(signal);
  phone.fault(fault);
  await expectFailure(device.tree(signal), DeviceError, cause);
  expect(count(phone, 'uiautomator')).toBe(4);
  expect((await device.picture(signal)).black).toBe(false);
});

it('ends a dump that is cancelled, so that the next is not shut out', async () => {
  const latencies = { uiautomator: 60_000 };
  const { phone, device } = await rig({ latencies });
  const cancel = new AbortController();
  const reading = expectFailure(device.tree(cancel.signal), DeviceError, /cancelled/);
  await expect.poll(() => phone.processes.join()).toContain('uiautomator');
  cancel.abort();
  await reading;
  await expect.poll(() => phone.processes.join()).not.toContain('uiautomator');
  latencies.uiautomator = 0;
  expect(await textOf(device)).toContain('Mum');
});

it('neither installs nor uses the helper without consent', async () => {
  const { phone, device } = await rig();
  phone.installHelper();
  await device.tree(signal);
  expect(count(phone, 'am instrument') + count(phone, 'pm install')).toBe(0);
  expect(routeOf(device, 'tree')).toMatchObject({ fast: false, reason: expect.stringContaining('consent') });
});

it('with consent uses the helper in one-shot mode, falls back when it is blind, and removes it at the end', async () => {
  const { phone, device } = await rig({ installHelper: true });
  await expect.poll(() => routeOf(device, 'tree').fast).toBe(true);
  expect(await textOf(device)).toContain('Mum');
  expect(count(phone, 'uiautomator')).toBe(0);
  expect(phone.commands.join()).not.toContain('sessionPort');
  phone.fault('helper-blind');
  expect(await textOf(device)).toContain('Mum');
  expect(count(phone, 'uiautomator')).toBe(1);
  await device.close();
  expect(phone.android.packages.has(HELPER_APP)).toBe(false);
});

it('gives up a helper that keeps failing, and says so', async () => {
  const { phone, device } = await rig({ installHelper: true });
  await expect.poll(() => routeOf(device, 'tree').fast).toBe(true);
  phone.android.packages.delete(HELPER_APP);
  for (let read = 0; read < 4; read++) expect(await textOf(device)).toContain('Mum');
  expect(count(phone, 'am instrument')).toBe(3);
  expect(routeOf(device, 'tree').reason).toMatch(/keeps failing/);
});

it("says why the helper is not in use, and leaves another tool's copy alone", async () => {
  const { phone, backend, device } = await rig({ installHelper: true, faults: ['no-install'] });
  await expect.poll(() => routeOf(device, 'tree').reason).toMatch(/Install via USB/);
  await device.close();
  phone.installHelper(Buffer.from('another version'));
  const second = await backend.open(phone.serial, { installHelper: true });
  await expect.poll(() => routeOf(second, 'tree').reason).toMatch(/Another version/);
  await second.close();
  expect(count(phone, 'am instrument')).toBe(0);
  expect(phone.android.packages.has(HELPER_APP)).toBe(true);
});

it("joins the helper's chunks wherever they are cut, and notices a missing one", () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', minLength: 8 }), fc.integer({ min: 1, max: 7 }), (xml, size) => {
      const bytes = Buffer.from(xml);
      const chunkCount = Math.ceil(bytes.length / size);
      const records = Array.from({ length: chunkCount }, (_, chunkIndex) => {
        const payloadBase64 = bytes.toString('base64', chunkIndex * size, (chunkIndex + 1) * size);
        const fields = Object.entries({ payloadBase64, chunkIndex, chunkCount });
        return `${fields.map(([key, value]) => `INSTRUMENTATION_STATUS: ${key}=${value}\n`).join('')}INSTRUMENTATION_STATUS_CODE: 1\n`;
      });
      const result = 'INSTRUMENTATION_RESULT: ok=true\nINSTRUMENTATION_RESULT: truncated=true\n';
      expect(parseHelperOutput(records.join('') + result)).toEqual({ xml, truncated: true });
      expect(() => parseHelperOutput(records.slice(1).join('') + result)).toThrow('missing');
    }),
    { seed: 6 },
  );
});

it.each([
  ['1', 0],
  ['0', 2],
])('with accelerometer_rotation %s, a read asks for %i settings', async (value, count) => {
  const { phone, device } = await rig();
  phone.android.setSetting('system/accelerometer_rotation', value);
  await device.state(signal);
  phone.commands.length = 0;
  await device.tree(signal);
  expect(phone.commands.filter((command) => command.includes('settings'))).toHaveLength(count);
});

it.each([false, true])('leaves a locked rotation as it was, in a sideways app (helper: %s)', async (installHelper) => {
  const { phone, device } = await rig({ installHelper, faults: ['landscape-app'] });
  await expect.poll(() => routeOf(device, 'tree').fast).toBe(installHelper);
  const { android } = phone;
  android.setSetting('system/accelerometer_rotation', '0');
  for (const own of ['0', undefined, '2']) {
    android.setSetting('system/user_rotation', own);
    await device.state(signal);
    await device.tree(signal);
    expect(android.settings.get('system/user_rotation')).toBe(own);
  }
  android.setSetting('system/user_rotation', '3');
  await device.close();
  expect(android.settings.get('system/user_rotation')).toBe('3');
});
