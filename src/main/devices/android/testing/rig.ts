import { expect, onTestFinished } from 'vitest';
import { centreOf } from '../../../../shared/geometry';
import { startAdbServer } from '../../../simulator/adb-server';
import { DemoPhone } from '../../../simulator/phone';
import { AndroidBackend } from '../backend';

export const signal = new AbortController().signal;

export const MESSAGES = 'com.example.messages';

export function demoPhone(options = {}) {
  const phone = new DemoPhone({ scrcpy: false, ...options });
  onTestFinished(() => phone.close());
  return phone;
}

export async function serve(phones, port = 0) {
  const server = await startAdbServer(phones, port);
  onTestFinished(() => server.close());
  return server;
}

export function backendAt(port, options = {}) {
  const backend = new AndroidBackend({ port, startServer: false, ...options });
  onTestFinished(() => backend.close());
  return backend;
}

export const routeOf = (device, job) => device.link.routes.find((route) => route.job === job);

/** The real driver, open on a demo phone that shows a chat. */
export async function rig({ faults = [], installHelper = false, ...hardware } = {}) {
  const phone = demoPhone(hardware);
  for (const fault of faults) phone.fault(fault);
  phone.openChat('Mum');
  const server = await serve([phone]);
  const backend = backendAt(server.port);
  const device = await backend.open(phone.serial, { installHelper });
  if (hardware.scrcpy) await expect.poll(() => routeOf(device, 'mirror').fast).toBe(true);
  const tapAt = (point, more = {}, abort = signal) =>
    device.input({ kind: 'tap', point, count: 1, holdMs: 0, ...more }, abort);
  return {
    phone,
    server,
    backend,
    device,
    tapAt,
    tap: (label, more = {}, abort = signal) => tapAt(centreOf(phone.boundsOf(label)), more, abort),
    type: (text, secret = false) => device.input({ kind: 'text', text, secret }, signal),
    press: (key) => device.input({ kind: 'key', key }, signal),
  };
}
