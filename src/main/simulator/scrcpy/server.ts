import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { type Call, Exit, lines, type Program, wait } from '../shell/call';
import { absolute } from '../shell/files';
import type { Android } from '../system/android';
import { Controller } from './control';
import { hasEncoder } from './encoder';
import { VideoStream } from './video';

const VERSION = '3.3.3';
const MAIN_CLASS = 'com.genymobile.scrcpy.Server';
const NAME_BYTES = 64;
const CHANNELS = ['video', 'audio', 'control'];
const DEFAULTS = {
  video: 'true',
  audio: 'true',
  control: 'true',
  cleanup: 'true',
  power_on: 'true',
  clipboard_autosync: 'true',
  max_size: '0',
};

const failure = (message: string): Exit => new Exit(1, `[server] ERROR: ${message}`);

function readArguments([version, ...pairs]: string[]): Map<string, string> {
  if (version !== VERSION) throw failure(`The server version (${VERSION}) does not match the client (${version})`);
  const options = new Map(Object.entries(DEFAULTS));
  for (const pair of pairs) {
    const [key = '', value] = pair.split(/=(.*)/s);
    if (value === undefined) throw failure(`Invalid key=value pair: "${pair}"`);
    if (key === 'scid' && !(Number(`0x${value}`) < 2 ** 31))
      throw failure(`For input string: "${value}" under radix 16`);
    options.set(key, value);
  }
  return options;
}

function listApps({ windowManager, packages }: Android): string {
  const entries = windowManager.apps.flatMap(({ facts: { id, name } }) => {
    const found = packages.get(id);
    return found ? ` ${found.system ? '*' : '-'} ${name.padEnd(30)} ${id}` : [];
  });
  return lines('[server] INFO: List of apps:', ...entries.sort());
}

/** Listens until each channel has its socket. Only the first is sent anything before then. */
async function accept({ android, signal }: Call, name: string, count: number, sockets: Duplex[]): Promise<void> {
  if (android.sockets.has(name)) throw failure('Address already in use');
  const { promise: complete, resolve } = Promise.withResolvers<void>();
  android.sockets.set(name, (socket) => {
    if (sockets.push(socket) === 1) socket.write(Buffer.of(0));
    if (sockets.length === count) resolve();
  });
  await Promise.race([complete, wait(Infinity, signal)]).finally(() => android.sockets.delete(name));
}

async function serve(call: Call, options: Map<string, string>, sockets: Duplex[]): Promise<void> {
  const { android, signal } = call;
  const channels = CHANNELS.filter((channel) => options.get(channel) === 'true');
  const scid = options.get('scid');
  await accept(call, scid ? `scrcpy_${scid.toLowerCase().padStart(8, '0')}` : 'scrcpy', channels.length, sockets);
  const [videoSocket, audioSocket, controlSocket] = CHANNELS.map((channel) => sockets[channels.indexOf(channel)]);
  const name = Buffer.alloc(NAME_BYTES);
  name.write(android.hardware.model, 0, NAME_BYTES - 1);
  sockets[0]?.write(name);
  // A codec id of 0 says that the phone cannot capture audio.
  audioSocket?.write(Buffer.alloc(4));
  if (controlSocket && options.get('power_on') === 'true' && !android.windowManager.awake)
    android.keys.press('POWER', 'scrcpy');
  const video =
    videoSocket &&
    new VideoStream(
      android.display,
      Number(options.get('max_size')),
      Number(options.get('video_bit_rate')) || undefined,
    );
  const tasks: Promise<unknown>[] = [wait(Infinity, signal)];
  if (video) tasks.push(video.run(videoSocket, signal), once(videoSocket.resume(), 'close'));
  const autosync = options.get('clipboard_autosync') === 'true';
  if (controlSocket) tasks.push(new Controller(call, controlSocket, video, autosync).run());
  await Promise.race(tasks).catch(() => signal.throwIfAborted());
}

/** `app_process`, which knows one program: scrcpy's server. */
export const appProcess: Program = async (call) => {
  const { android, args } = call;
  const jar = absolute(call.env.get('CLASSPATH') ?? '');
  if (!android.files.get(jar)?.includes('classes.dex') || args[1] !== MAIN_CLASS) throw new Exit(134, 'Aborted');
  const options = readArguments(args.slice(2));
  const { manufacturer, release } = android.build;
  call.out(lines(`[server] INFO: Device: [${manufacturer}] demo ${android.hardware.model} (Android ${release})`));
  if (options.get('cleanup') === 'true') android.files.delete(jar);
  if (options.get('list_apps') === 'true') return listApps(android);
  if (options.get('tunnel_forward') !== 'true') throw failure('Connection refused');
  if (!(await hasEncoder(android))) throw failure('No H.264 encoder: the demo phone needs ffmpeg for video');
  const sockets: Duplex[] = [];
  const ended = new AbortController();
  try {
    await serve({ ...call, signal: AbortSignal.any([call.signal, ended.signal]) }, options, sockets);
    return '';
  } finally {
    ended.abort();
    for (const socket of sockets) socket.destroy();
  }
};
