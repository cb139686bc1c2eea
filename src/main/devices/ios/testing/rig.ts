import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { IosBackend } from '../backend';
import { Iphone } from './iphone';
import { SIMULATOR, standInGoIos, standInXcrun, UDID } from './programs';
import { startUsbmuxd } from './usbmuxd';
import { startWda } from './wda-server';

export async function serveWda(phone = new Iphone(), ports = undefined) {
  const wda = await startWda(phone, ports);
  onTestFinished(() => wda.close());
  return wda;
}

/** A computer with no tools for iOS but those that a test puts in its folder. */
export function computer(simulatorPorts = undefined, options = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'ios-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const socket = process.platform === 'win32' ? `\\\\.\\pipe\\${basename(folder)}` : join(folder, 'usbmuxd');
  const env = { HOME: folder, PATH: join(folder, 'bin'), USBMUXD_SOCKET_ADDRESS: `unix://${socket}` };
  const backend = new IosBackend({ home: folder, env, simulatorPorts, watchMs: 100, ...options });
  onTestFinished(() => backend.close());
  return {
    folder,
    env,
    backend,
    async usbmuxd() {
      const usbmuxd = await startUsbmuxd(socket);
      onTestFinished(() => usbmuxd.close());
      return usbmuxd;
    },
  };
}

/** The real driver, open on an iPhone that shows a chat. `route` is `url`, `usb` or `simulator`. */
export async function rig(route = 'url', hardware = {}) {
  const phone = new Iphone({ scale: 2, simulator: route === 'simulator', ...hardware });
  const wda = await serveWda(phone);
  const { folder, backend, ...rest } = computer(wda.ports);
  const usbmuxd = route === 'usb' ? await rest.usbmuxd() : undefined;
  usbmuxd?.plug(UDID, wda.ports);
  const calls = route === 'simulator' ? standInXcrun(folder, phone.pid) : standInGoIos(folder);
  const id = { url: wda.id, usb: `ios:${UDID}`, simulator: `simulator:${SIMULATOR}` }[route];
  const device = await backend.open(id);
  onTestFinished(() => device.close());
  return { phone, wda, folder, backend, usbmuxd, calls, id, device };
}
