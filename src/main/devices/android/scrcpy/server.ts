import { randomInt } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { readFile } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { messageOf } from '../../../../shared/errors';
import { PICTURE_LONG_EDGE, type Size } from '../../../../shared/geometry';
import { builtFile } from '../../../paths';
import { pause, untilAborted, withDeadline } from '../../deadline';
import { ByteReader } from '../adb/byte-reader';
import { type Phone, temporaryPath } from '../adb/phone';
import { type Command, sh } from '../adb/quote';
import { errorTextOf } from '../adb/shell';
import { parseLabels } from '../apps/names';
import type { Restorations } from '../restorations';
import { Control } from './control';
import { readVideoHeader, readVideoPacket, sizeInConfig, type VideoPacket } from './video';

const VERSION = '3.3.3';
const START_MS = 12_000;
const CONNECT_RETRY_MS = 40;
/** The server's exit message comes just after its sockets close, and names the cause better. */
const EXIT_MESSAGE_MS = 150;

const OPTIONS = [
  'tunnel_forward=true',
  'audio=false',
  `max_size=${PICTURE_LONG_EDGE}`,
  'power_on=false',
  'clipboard_autosync=false',
];

/** Where a copy of the server goes on the phone. One that failed to start is still there at the end. */
export function serverPath(restorations: Restorations): string {
  const path = temporaryPath('jar');
  restorations.file(path);
  return path;
}

/** The server deletes its own file as it starts, so each run needs a fresh copy. */
async function pushServer(phone: Phone, path: string, options: string[], signal: AbortSignal): Promise<Command> {
  const jar = await readFile(builtFile('phone/scrcpy-server.jar')).catch(() => {
    throw new Error('its server is missing from this build');
  });
  await phone.push(jar, path, signal);
  return sh`CLASSPATH=${path} app_process / com.genymobile.scrcpy.Server ${VERSION} ${options}`;
}

export async function readLabels(
  phone: Phone,
  restorations: Restorations,
  signal: AbortSignal,
): Promise<Map<string, string>> {
  const command = await pushServer(phone, serverPath(restorations), ['list_apps=true'], signal);
  return parseLabels((await phone.read(command, signal, { seconds: 60 })).stdout);
}

export interface RunningServer {
  control: Control;
  /** Of the video now. The server silently drops a touch that names any other size. */
  size: Size;
}

interface RunHooks {
  onReady(server: RunningServer): void;
  onPacket(packet: VideoPacket): void;
  onEnd(): void;
}

/** One run of the scrcpy server on a phone. */
export class ServerRun {
  readonly #scope = new AbortController();
  #control: Control | undefined;
  #unfinishedLine = '';
  #log = '';
  readonly #phone: Phone;
  readonly #path: string;
  readonly #hooks: RunHooks;

  constructor(phone: Phone, path: string, hooks: RunHooks) {
    this.#phone = phone;
    this.#path = path;
    this.#hooks = hooks;
    setMaxListeners(0, this.#scope.signal);
  }

  /** Runs until the server stops or the signal aborts, and says why it ended. */
  async run(signal: AbortSignal, videoOptions: string[]): Promise<string> {
    const running = AbortSignal.any([signal, this.#scope.signal]);
    const scid = randomInt(2 ** 31)
      .toString(16)
      .padStart(8, '0');
    try {
      const command = await pushServer(this.#phone, this.#path, [`scid=${scid}`, ...OPTIONS, ...videoOptions], running);
      const exit = this.#phone
        .stream(command, running, { onOutput: (data, stream) => stream === 'stderr' && this.#onLog(String(data)) })
        .then((code) => errorTextOf({ code, stdout: '', stderr: this.#log }));
      const broken = this.#serve(`scrcpy_${scid}`, running).catch(async (error) => {
        this.#hooks.onEnd();
        await pause(EXIT_MESSAGE_MS, running);
        return messageOf(error);
      });
      return await untilAborted(Promise.race([exit, broken]), running);
    } catch (error) {
      return messageOf(error);
    } finally {
      this.#hooks.onEnd();
      this.#scope.abort();
    }
  }

  #onLog(text: string): void {
    const lines = (this.#unfinishedLine + text).split('\n');
    this.#unfinishedLine = lines.pop()?.slice(-1000) ?? '';
    for (const line of lines) this.#control?.onLog(line);
    this.#log = [this.#log, ...lines.filter((line) => !line.includes('Could not inject'))].join('\n').slice(-4000);
  }

  async #connect(name: string, running: AbortSignal, starting: AbortSignal): Promise<Socket> {
    for (;;) {
      starting.throwIfAborted();
      const socket = await this.#phone.connect(name, running).catch(() => undefined);
      if (socket) return socket;
      await pause(CONNECT_RETRY_MS, starting);
    }
  }

  async #serve(name: string, running: AbortSignal): Promise<never> {
    const [reader, server] = await withDeadline(START_MS, running, async (starting) => {
      const video = new ByteReader(await this.#connect(name, running, starting));
      await video.read(1);
      const control = new Control(await this.#phone.connect(name, running), running);
      this.#control = control;
      // The header comes only once every socket is open.
      const size = await readVideoHeader(video);
      await control.confirm(starting);
      return [video, { control, size }] as const;
    });
    this.#hooks.onReady(server);
    return Promise.race([server.control.listen(), this.#forwardVideo(reader, server)]);
  }

  async #forwardVideo(reader: ByteReader, server: RunningServer): Promise<never> {
    for (;;) {
      const packet = await readVideoPacket(reader);
      if (packet.kind === 'config') server.size = sizeInConfig(packet.data);
      this.#hooks.onPacket(packet);
    }
  }
}
