import type { DeviceSettings, Mode } from '../../../shared/device';
import type { Of } from '../format/commands';
import type { Location } from '../format/phone-commands';
import { type Driver, failure, StepFailure } from './driver';

const EARTH_RADIUS_METRES = 6_371_000;
/** Maestro's number of stops between two points. Each is a step of the record, so there is at most one a second. */
const MOST_STOPS = 50;

export async function changeSettings(driver: Driver, settings: DeviceSettings): Promise<void> {
  const { context } = driver;
  const { location, ...rest } = settings;
  const resolve = () => {
    context.require('settings');
    context.device.check?.({ kind: 'settings', settings });
    return { kind: 'set-device', settings } as const;
  };
  await driver.act({ tool: 'set_device', arguments: { ...rest, ...location } }, resolve, 'picture');
}

export async function isOn({ context }: Driver, mode: Mode): Promise<boolean> {
  const answer = await context.device.settings?.isOn?.(mode, context.signal);
  if (answer === undefined) throw failure('This device does not say whether that mode is on.');
  return answer;
}

export async function expectDark(driver: Driver, dark: boolean): Promise<void> {
  const holds = (await isOn(driver, 'darkMode')) === dark;
  const result = driver.context.recordAside(
    `Check that dark mode is ${dark ? 'on' : 'off'}`,
    holds ? { status: 'done', message: '' } : { status: 'failed', message: `Dark mode is ${dark ? 'off' : 'on'}.` },
  );
  if (!holds) throw new StepFailure(result, true);
}

export async function travel(driver: Driver, { points, speed }: Of<'travel'>): Promise<void> {
  for (const [at, to] of points.entries()) {
    const from = points[at - 1] ?? to;
    const seconds = metresBetween(from, to) / speed;
    const stops = Math.max(1, Math.min(MOST_STOPS, Math.floor(seconds)));
    const startedAt = performance.now();
    for (let stop = 1; stop <= stops; stop++) {
      const part = stop / stops;
      const along = (key: keyof Location): number => from[key] * (1 - part) + to[key] * part;
      await driver.context.sleep(Math.max(0, startedAt + part * seconds * 1000 - performance.now()));
      await changeSettings(driver, { location: { latitude: along('latitude'), longitude: along('longitude') } });
    }
  }
}

function metresBetween(a: Location, b: Location): number {
  const radians = (degrees: number): number => (degrees * Math.PI) / 180;
  const haversine = (degrees: number): number => Math.sin(radians(degrees) / 2) ** 2;
  const across = Math.cos(radians(a.latitude)) * Math.cos(radians(b.latitude)) * haversine(b.longitude - a.longitude);
  return 2 * EARTH_RADIUS_METRES * Math.asin(Math.sqrt(haversine(b.latitude - a.latitude) + across));
}
