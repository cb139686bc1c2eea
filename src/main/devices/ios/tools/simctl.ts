import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { parseOpenStep } from 'plist';
import { z } from 'zod';
import { messageOf } from '../../../../shared/errors';
import { DeviceError, type LogEntry } from '../../device';
import { checkedBundle, checkedNotEssential } from '../bundles';
import { inspectArchive, onlyFile, unpackArchive } from './archive';
import { crashEntries, type LogQuery, LogTail, MOST_CRASHES, newestReports } from './logs';
import { inTemporaryFolder, type Program } from './program';
import { simulatorFiles, simulatorFingerprint } from './simulator-inputs';
import { appsIn, INSTALL_SECONDS, type InstalledApp, NO_CLEARING, readLine, readOutput, type Toolkit } from './toolkit';

export interface Simulator {
  udid: string;
  name: string;
  version: string;
}

/** The first call after a restart has to start CoreSimulatorService. */
const LIST_SECONDS = 120;
/** What xcrun says where only Apple's command line tools are installed, or none. */
const NO_XCODE = /unable to find utility|invalid active developer path/;
const RUNS_AS_USER =
  'A simulator is no sandbox. This app will run on this computer as you, and can reach your files and your network.';
const PERMISSIONS = [
  'calendar',
  'contacts',
  'contacts-limited',
  'location',
  'location-always',
  'media-library',
  'microphone',
  'motion',
  'photos',
  'photos-add',
  'reminders',
  'siri',
];

const devicesSchema = z.object({
  devices: z.record(z.string(), z.array(z.object({ udid: z.string(), name: z.string(), state: z.string() }))),
});
const eventSchema = z.object({
  timestamp: z.string(),
  messageType: z.string(),
  eventMessage: z.string(),
  processImagePath: z.string(),
  subsystem: z.string().optional(),
});

export async function bootedSimulators(xcrun: Program, signal: AbortSignal): Promise<Simulator[]> {
  const output = await xcrun
    .read(['simctl', 'list', 'devices', '-j'], signal, { seconds: LIST_SECONDS })
    .catch((error) => {
      if (!NO_XCODE.test(messageOf(error))) throw error;
    });
  if (output === undefined) return [];
  const { devices } = readOutput('simctl', () => devicesSchema.parse(JSON.parse(output)));
  return Object.entries(devices).flatMap(([runtime, simulators]) => {
    const version = /\.iOS-([\d-]+)$/.exec(runtime)?.[1]?.replaceAll('-', '.');
    return version
      ? simulators.filter(({ state }) => state === 'Booted').map(({ udid, name }) => ({ udid, name, version }))
      : [];
  });
}

/** A simulator's processes are this computer's, so a process id belongs to one simulator only. */
export async function processesOf(xcrun: Program, udid: string, signal: AbortSignal): Promise<Set<number>> {
  const output = await xcrun.read(['simctl', 'spawn', udid, 'launchctl', 'list'], signal);
  return new Set(output.match(/^\d+(?=\s)/gm)?.map(Number));
}

/** simctl writes all but ASCII as \Uxxxx, which the parser does not know. */
function unescaped(plist: string): string {
  return plist.replaceAll(/\\(?:\\|U([\da-f]{4}))/gi, (match, code) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : match,
  );
}

function checkPermission(permission: string): void {
  if (!PERMISSIONS.includes(permission))
    throw new DeviceError(`A simulator's permissions are: ${PERMISSIONS.join(', ')}.`);
}

/** A process inside an app's folder is that app or one of its extensions. */
function ownersOf(process: string, apps: InstalledApp[]): string[] | undefined {
  const owner = apps.find(({ path }) => path && process.startsWith(`${path}/`));
  if (owner) return [owner.id];
  return /\.app(ex)?\//.test(process) && !process.includes('/System/Library/') ? undefined : [];
}

/** A simulator's crash reports lie among this computer's own, and name the simulator that they came from. */
async function crashesOf(udid: string, home: string): Promise<string[]> {
  const folder = join(home, 'Library/Logs/DiagnosticReports');
  const names = newestReports(await readdir(folder).catch(() => []), 5 * MOST_CRASHES);
  const reports = await Promise.all(names.map((name) => readFile(join(folder, name), 'utf8').catch(() => '')));
  return reports.filter((report) => report.includes(`"com.apple.CoreSimulator.SimDevice.${udid}"`));
}

export function simulatorToolkit(xcrun: Program, udid: string, home: string): Toolkit {
  const change = (verb: string, args: string[], signal: AbortSignal): Promise<void> =>
    xcrun.change(['simctl', verb, udid, ...args], signal, {
      seconds: verb === 'install' ? INSTALL_SECONDS : undefined,
    });

  async function apps(signal: AbortSignal): Promise<InstalledApp[]> {
    const output = await xcrun.read(['simctl', 'listapps', udid], signal);
    return appsIn(readOutput('simctl', () => Object.values(parseOpenStep(unescaped(output)) ?? {})));
  }

  async function log(query: LogQuery, signal: AbortSignal): Promise<LogEntry[]> {
    const installed = await apps(signal);
    const tail = new LogTail(query);
    const onLine = (line: string): void => {
      const event = readLine(line, eventSchema);
      if (!event) return;
      const process = basename(event.processImagePath) + (event.subsystem ? `(${event.subsystem})` : '');
      const apps = ownersOf(event.processImagePath, installed);
      tail.add({ time: event.timestamp, level: event.messageType, process, message: event.eventMessage, apps });
    };
    const debug = query.level === 'debug' || query.level === 'verbose' ? ['--debug'] : [];
    const show = ['log', 'show', '--last', '2m', '--style', 'ndjson', '--info', ...debug];
    await xcrun.read(['simctl', 'spawn', udid, ...show], signal, { onLine, seconds: 30 });
    return tail.entries;
  }

  return {
    apps,
    checkPermission,
    logs: {
      read: async (query, signal) =>
        query.kind === 'log' ? log(query, signal) : crashEntries(await crashesOf(udid, home), query),
    },
    locator: {
      set: ({ latitude, longitude }, signal) =>
        change('location', ['set', `${latitude.toFixed(7)},${longitude.toFixed(7)}`], signal),
      clear: (signal) => change('location', ['clear'], signal),
    },
    files: simulatorFiles(xcrun, udid),
    fingerprint: simulatorFingerprint(xcrun, udid),
    packages: {
      installWarning: RUNS_AS_USER,
      inspect: inspectArchive,
      install: (files, signal) =>
        inTemporaryFolder(async (folder) =>
          change('install', [await unpackArchive(onlyFile(files), folder, signal)], signal),
        ),
      uninstall: async (app, signal) => change('uninstall', [checkedNotEssential(app)], signal),
      clearData: () => Promise.reject(new DeviceError(NO_CLEARING)),
      // A name with such an ending is a narrower or wider form of another.
      permissionsOf: async () =>
        new Map(PERMISSIONS.filter((name) => !/-(limited|always|add)$/.test(name)).map((name) => [name, undefined])),
      async setPermission(app, permission, granted, signal) {
        checkPermission(permission);
        await change('privacy', [granted ? 'grant' : 'revoke', permission, checkedBundle(app)], signal);
      },
    },
  };
}
