import { release } from 'node:os';
import manifest from '../../../package.json';
import type { SelfTestReport, SelfTestStep } from '../../shared/selftest';
import type { Device, OpenOptions } from '../devices/device';
import type { SelfTestResults } from './results';
import { Run } from './run';
import { SettingsApp } from './settings-app';
import * as steps from './steps';

export interface SelfTestOptions {
  installHelper: boolean;
  signal: AbortSignal;
  onStep(step: SelfTestStep): void;
  /** How long the phone has to show the effect of an input. It must outlast a pop-up notification. */
  patienceMs?: number;
}

type Open = (options: OpenOptions) => Promise<Device>;

const PATIENCE_MS = 8000;
const NO_CONSENT = 'The snapshot helper is installed only with your consent.';

async function footprintOf(open: Open, signal: AbortSignal): Promise<Map<string, string>> {
  const device = await open({ installHelper: false, setUp: 'nothing' });
  try {
    return (await device.footprint?.(signal)) ?? new Map();
  } finally {
    await device.close();
  }
}

/** Each step needs some of those before it, and is left out if they failed. */
async function tryAll(run: Run, helperNeeds: string | undefined): Promise<void> {
  const skipAll = (cause: string, ...left: steps.Step[]): void => {
    for (const step of left) run.skip(step, cause);
  };
  const { TREE, PICTURE, MIRROR, SCROLL, TAP, ASCII_TEXT, UNICODE_TEXT, BACK, SHADE, RECENTS, LOGS, RECORD } = steps;
  const touching = [TAP, ASCII_TEXT, BACK, SCROLL, SHADE, RECENTS, UNICODE_TEXT];
  const inSettings = [TREE, PICTURE, MIRROR, ...touching, LOGS, RECORD];
  if (!(await run.step(steps.STATE))) return skipAll('The phone is not ready.', steps.APP, ...inSettings);
  if (!(await run.step(steps.APP))) return skipAll('Settings is not known to be open.', ...inSettings);
  const canRead = await run.onEachRoute('tree', [TREE], helperNeeds);
  await run.step(PICTURE);
  await run.onEachRoute('mirror', [MIRROR]);
  if (!canRead) skipAll('The screen cannot be read.', ...touching);
  else if (!(await run.onEachRoute('input', [TAP, ASCII_TEXT, BACK, SCROLL]))) {
    skipAll('Input does not work.', UNICODE_TEXT, SHADE, RECENTS);
  } else for (const step of [SHADE, RECENTS, UNICODE_TEXT]) await run.step(step);
  for (const step of [LOGS, RECORD]) await run.step(step);
}

/** Tries a phone through its real driver, inside its Settings, and remembers the routes that fail there. */
export async function selfTest(
  open: Open,
  results: SelfTestResults,
  options: SelfTestOptions,
): Promise<SelfTestReport> {
  const { installHelper, signal, onStep, patienceMs = PATIENCE_MS } = options;
  const began = performance.now();
  // A damaged file must stop the test before it begins.
  results.list();
  const before = await footprintOf(open, signal);
  const device = await open({ installHelper, setUp: 'routes' });
  const settings = new SettingsApp(device, signal, patienceMs);
  const run = new Run({ device, settings, signal }, onStep);
  let routes: SelfTestReport['routes'];
  try {
    await tryAll(run, installHelper ? undefined : NO_CONSENT);
    routes = device.link.routes.map(({ job, name }) => ({ job, name }));
  } finally {
    await settings.leave().finally(() => device.close());
  }
  await run.step(
    steps.restored(async () =>
      [...(await footprintOf(open, signal))].flatMap(([name, value]) => (before.get(name) === value ? [] : name)),
    ),
  );
  const { entry, hardwareId } = device;
  const ok = run.steps.every(({ status }) => status !== 'failed');
  // An earlier failure stands until the route passes, or the job's other route fails in its place.
  const kept = results
    .avoidedOn(hardwareId)
    .filter((route) => !run.hasPassed(route) && !run.avoided.some(({ job }) => job === route.job));
  const avoided = [...kept, ...run.avoided];
  results.save({ hardwareId, deviceId: entry.id, ok, avoided });
  return {
    ok,
    // Only the Android driver knows a model. The others have the name that the person gave the phone.
    model: device.avoid ? entry.model : { android: 'Android phone', ios: 'iPhone or iPad' }[entry.platform],
    versions: {
      chaperone: manifest.version,
      phone: entry.detail.replace(/ · .*/s, ''),
      computer: `${process.platform} ${release()} ${process.arch}`,
    },
    routes,
    avoided,
    milliseconds: Math.round(performance.now() - began),
    steps: run.steps,
  };
}
