import { homedir } from 'node:os';
import { z } from 'zod';
import type { DeviceEntry } from '../../../shared/device';
import { messageOf } from '../../../shared/errors';
import { withDeadline } from '../deadline';
import { START_WDA } from './advice';
import type { Found } from './device';
import { iosTools } from './tools/find';
import { goIosToolkit } from './tools/go-ios';
import { Program } from './tools/program';
import { bootedSimulators, processesOf, simulatorToolkit } from './tools/simctl';
import { Usbmux, usbmuxAddress } from './usbmux';
import { type Endpoint, endpointAt, type Ports, URL_ID } from './wda/endpoint';
import { type PhoneFacts, readFacts } from './wda/facts';
import { send } from './wda/http';

export const USB_ID = 'ios:';
const SIMULATOR_ID = 'simulator:';

export function isIosId(id: string): boolean {
  return [USB_ID, SIMULATOR_ID, URL_ID].some((prefix) => id.startsWith(prefix));
}

/** A device that can be listed. It can be used only if its WebDriverAgent answered. */
export type Discovered = Found | { entry: DeviceEntry };

export interface Search {
  env: NodeJS.ProcessEnv;
  /** Where the first simulator's WebDriverAgent listens. */
  ports: Ports;
  /** For each answer. */
  seconds: number;
  signal: AbortSignal;
}

const frontSchema = z.object({ pid: z.number() });

function ready(id: string, model: string, { version }: PhoneFacts, route: string): DeviceEntry {
  return { id, model, platform: 'ios', detail: `iOS ${version} · ${route}`, simulated: false, state: 'ready' };
}

function unready(id: string, model: string, detail: string, fix = START_WDA): Discovered {
  return { entry: { id, model, platform: 'ios', detail, simulated: false, state: 'no WebDriverAgent', fix } };
}

export async function atAddress(address: string, name: string, { seconds, signal }: Search): Promise<Discovered> {
  const endpoint = endpointAt(address);
  try {
    const facts = await readFacts(endpoint, seconds, signal);
    return {
      entry: ready(URL_ID + address, facts.name, facts, facts.simulator ? 'Simulator' : 'WebDriverAgent'),
      endpoint,
      facts,
    };
  } catch (error) {
    return unready(URL_ID + address, name, 'iOS', `Nothing usable answers there (${messageOf(error)}). ${START_WDA}`);
  }
}

/** Most computers have no usbmuxd, and on Linux it runs only while a phone is plugged in. So its absence is no problem. */
export async function onUsb({ env, seconds, signal }: Search): Promise<Discovered[]> {
  const usbmux = new Usbmux(usbmuxAddress(env));
  const phones = await withDeadline(seconds * 1000, signal, (scope) => usbmux.phones(scope)).catch(() => undefined);
  const discoveries = [...(phones?.keys() ?? [])].map(async (udid): Promise<Discovered> => {
    const endpoint = usbmux.endpoint(udid);
    const facts = await readFacts(endpoint, seconds, signal).catch(() => undefined);
    if (!facts) return unready(USB_ID + udid, 'iPhone', 'iOS · USB', `Unlock it and trust this computer. ${START_WDA}`);
    const { goIos } = iosTools(env);
    const toolkit = goIos ? goIosToolkit(goIos, env, udid, facts.version) : undefined;
    return { entry: ready(USB_ID + udid, facts.name, facts, 'USB'), endpoint, facts, toolkit };
  });
  return Promise.all(discoveries);
}

/** Each WebDriverAgent takes the first free port from 8100 up, and only the first gets the video port. */
async function simulatorAgents(
  count: number,
  { ports, seconds, signal }: Search,
): Promise<{ endpoint: Endpoint; facts: PhoneFacts; pid: number }[]> {
  const agents = Array.from({ length: count }, async (_, index) => {
    const endpoint = endpointAt(
      `http://127.0.0.1:${ports.control + index}${index === 0 ? `?mjpeg=${ports.video}` : ''}`,
    );
    const facts = await readFacts(endpoint, seconds, signal);
    const { pid } = frontSchema.parse(
      await send(endpoint, { method: 'GET', path: '/wda/activeAppInfo', seconds }, signal),
    );
    return facts.simulator ? [{ endpoint, facts, pid }] : [];
  });
  return (await Promise.all(agents.map((agent) => agent.catch(() => [])))).flat();
}

export async function simulators(search: Search): Promise<Discovered[]> {
  const { env, signal } = search;
  const { simctl } = iosTools(env);
  if (!simctl) return [];
  const xcrun = new Program('simctl', simctl, { DEVELOPER_DIR: env.DEVELOPER_DIR });
  const booted = await bootedSimulators(xcrun, signal);
  const agents = await simulatorAgents(booted.length, search);
  const discoveries = booted.map(async ({ udid, name, version }): Promise<Discovered> => {
    // A port says nothing of which simulator is behind it, but the process in front does.
    const processes = agents.length > 0 ? await processesOf(xcrun, udid, signal).catch(() => undefined) : undefined;
    const agent = agents.find(({ pid }) => processes?.has(pid));
    if (!agent) return unready(SIMULATOR_ID + udid, name, `iOS ${version} · Simulator`);
    const { endpoint, facts } = agent;
    const toolkit = simulatorToolkit(xcrun, udid, env.HOME ?? homedir());
    return { entry: ready(SIMULATOR_ID + udid, name, facts, 'Simulator'), endpoint, facts, toolkit };
  });
  return Promise.all(discoveries);
}
