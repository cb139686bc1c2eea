import { readFile, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { z } from 'zod';
import { type Clipboard, DeviceError, type LogEntry } from '../../device';
import { checkedNotEssential } from '../bundles';
import { usbmuxAddress } from '../usbmux';
import { inspectArchive, onlyFile } from './archive';
import { crashEntries, type LogLine, type LogQuery, LogTail, MOST_CRASHES, newestReports } from './logs';
import { inTemporaryFolder, Program, type RunOptions } from './program';
import {
  appsIn,
  INSTALL_SECONDS,
  type InstalledApp,
  type Locator,
  NO_CLEARING,
  readLine,
  readOutput,
  type Toolkit,
} from './toolkit';

/** The phone sends its log only as it is written. */
const LISTEN_SECONDS = 2;
/** From this version on, go-ios needs its tunnel, has the pasteboard, and holds a location only while it runs. */
const TUNNELLED = 17;
const NO_PERMISSIONS = "A real iPhone's permissions are set only in its own alerts and in Settings.";
const SYSLOG = /^(\w{3} +\d+ [\d:]+) \S+ (([^[(]+)[^[]*)\[\d+\] <(\w+)>: (.*)/s;

const messageSchema = z.object({ msg: z.string(), err: z.string().optional() });
const filesSchema = z.object({ files: z.array(z.string()).nullable() });

/** A line names only its process. One that is no app's may still be an app's extension, so its owner is unknown. */
function syslogLine(line: string, installed: InstalledApp[]): LogLine | undefined {
  const [, time, process = '', executable, level = '', message = ''] =
    SYSLOG.exec(readLine(line, messageSchema)?.msg ?? '') ?? [];
  if (!time) return undefined;
  const apps = installed.filter((app) => app.executable === executable).map(({ id }) => id);
  return { time, level, process, message, apps: apps.length > 0 ? apps : undefined };
}

function checkPermission(): never {
  throw new DeviceError(NO_PERMISSIONS);
}

/** It logs in JSON, often a warning about its tunnel first, and last the reason that it stopped. */
function reasonIn(log: string): string {
  const last = readLine(log.split('\n').at(-1) ?? '', messageSchema);
  return last ? [last.msg, last.err].filter(Boolean).join(': ') : log;
}

/** go-ios does not read libimobiledevice's `UNIX:PATH`, so usbmuxd's address is spelled its way. */
function environmentFor(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const usbmuxd = usbmuxAddress(env);
  const { GO_IOS_AGENT_HOST, GO_IOS_AGENT_PORT } = env;
  const USBMUXD_SOCKET_ADDRESS = 'path' in usbmuxd ? `unix://${usbmuxd.path}` : env.USBMUXD_SOCKET_ADDRESS;
  return { USBMUXD_SOCKET_ADDRESS, GO_IOS_AGENT_HOST, GO_IOS_AGENT_PORT };
}

export function goIosToolkit(path: string, env: NodeJS.ProcessEnv, udid: string, version: string): Toolkit {
  const ios = new Program('go-ios', path, environmentFor(env), reasonIn);
  const read = (args: string[], signal: AbortSignal, options?: RunOptions): Promise<string> =>
    ios.read([...args, `--udid=${udid}`], signal, options);
  const change = (args: string[], signal: AbortSignal, options?: RunOptions): Promise<void> =>
    ios.change([...args, `--udid=${udid}`], signal, options);

  async function apps(signal: AbortSignal): Promise<InstalledApp[]> {
    const output = await read(['apps', '--all'], signal);
    return appsIn(readOutput('go-ios', () => z.array(z.unknown()).parse(JSON.parse(output) ?? [])));
  }

  async function log(query: LogQuery, signal: AbortSignal): Promise<LogEntry[]> {
    const installed = await apps(signal);
    const tail = new LogTail(query);
    const onLine = (text: string): void => {
      const line = syslogLine(text, installed);
      if (line) tail.add(line);
    };
    await read(['syslog'], signal, { onLine, seconds: LISTEN_SECONDS, endless: true });
    return tail.entries;
  }

  async function crashes(query: LogQuery, signal: AbortSignal): Promise<LogEntry[]> {
    const output = await read(['crash', 'ls', '*.ips'], signal);
    const { files } = readOutput('go-ios', () => filesSchema.parse(JSON.parse(output)));
    const executable = query.app && (await apps(signal)).find(({ id }) => id === query.app)?.executable;
    // iOS moves reports into the folder Retired. `crash cp` finds one by its name alone, wherever it is.
    const all = new Set(files?.map((file) => posix.basename(file)));
    const names = [...all].filter((name) => !executable || name.startsWith(`${executable}-`));
    return inTemporaryFolder(async (folder) => {
      const reports: string[] = [];
      for (const name of newestReports(names, Math.min(query.limit, MOST_CRASHES))) {
        await read(['crash', 'cp', name, folder], signal);
        reports.push(await readFile(join(folder, name), 'utf8').catch(() => ''));
      }
      return crashEntries(reports.filter(Boolean), query);
    });
  }

  const locator: Locator = {
    set: ({ latitude, longitude }, signal) =>
      change(['setlocation', `--lat=${latitude.toFixed(7)}`, `--lon=${longitude.toFixed(7)}`], signal),
    clear: (signal) => change(['resetlocation'], signal),
  };
  const clipboard: Clipboard = {
    read: async (signal) => (await read(['pasteboard', 'get'], signal)).replace(/\n$/, ''),
    write: (input, signal) => change(['pasteboard', 'set'], signal, { input }),
  };

  return {
    apps,
    checkPermission,
    ...(Number.parseInt(version, 10) >= TUNNELLED ? { clipboard } : { locator }),
    logs: { read: (query, signal) => (query.kind === 'log' ? log : crashes)(query, signal) },
    packages: {
      inspect: inspectArchive,
      install: (files, signal) =>
        inTemporaryFolder(async (folder) => {
          const ipa = join(folder, 'app.ipa');
          await writeFile(ipa, onlyFile(files));
          await change(['install', `--path=${ipa}`], signal, { seconds: INSTALL_SECONDS });
        }),
      uninstall: async (app, signal) => change(['uninstall', checkedNotEssential(app)], signal),
      clearData: () => Promise.reject(new DeviceError(NO_CLEARING)),
      setPermission: async () => checkPermission(),
    },
  };
}
