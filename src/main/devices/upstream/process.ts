import { type ChildProcess, execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import spawn from 'cross-spawn';
import { ensurePrivateFolder } from '../../paths';
import { childEnvironment } from '../../system/child-environment';
import { NEVER_ABORTS } from '../../system/never';
import { pause, waitAtMost } from '../deadline';
import { loginPath } from './login-path';
import type { UpstreamMap } from './map';

const LARGEST_MESSAGE = 32 * 2 ** 20;
const GRACE_MS = 1500;
/** For every server, since a draft runs one before it has a map. */
const NO_TELEMETRY = { DO_NOT_TRACK: '1', MOBILEMCP_DISABLE_TELEMETRY: '1' };

export interface Launch {
  /** Chaperone's home. */
  home: string;
  /** The window may not have been started from a shell. */
  inWindow?: boolean;
  command: [string, ...string[]];
  environment: Record<string, string>;
  key?: { variable: string; value: string };
  map: Pick<UpstreamMap, 'environment' | 'inherit' | 'files' | 'pidFiles'>;
}

/** Whether the process, or the group with a negative id, was there. */
function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

async function end(pid: number): Promise<void> {
  if (process.platform === 'win32') {
    const args = ['/T', '/F', '/PID', String(Math.abs(pid))];
    return new Promise((resolve) => execFile('taskkill', args, { windowsHide: true }, () => resolve()));
  }
  signal(pid, 'SIGTERM');
  const deadline = performance.now() + GRACE_MS;
  while (signal(pid, 0) && performance.now() < deadline) await pause(20, NEVER_ABORTS);
  signal(pid, 'SIGKILL');
}

/**
 * A server on stdio, in a fresh folder and a process group of its own.
 * The SDK's transport ends only the first process, which under npx is not the server.
 */
export class ServerProcess implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;

  readonly #launch: Launch;
  readonly #buffer = new ReadBuffer({ maxBufferSize: LARGEST_MESSAGE });
  #folder: string | undefined;
  #child: ChildProcess | undefined;
  #drained: Promise<unknown> = Promise.resolve();
  #closing: Promise<void> | undefined;
  #stderr = '';
  #notFound = false;

  constructor(launch: Launch) {
    this.#launch = launch;
  }

  /** Only for a server that did not start. Later its log holds what was typed and seen. */
  get startError(): string {
    const lines = this.#stderr.trim().split('\n');
    return lines.find((line) => /error/i.test(line)) ?? lines.at(-1) ?? '';
  }

  get notFound(): boolean {
    return this.#notFound;
  }

  async start(): Promise<void> {
    const [program, ...args] = this.#launch.command;
    const path = this.#launch.inWindow ? await loginPath() : undefined;
    if (this.closed) throw new Error('it was stopped');
    const cwd = this.#prepareFolder();
    const detached = process.platform !== 'win32';
    const child = spawn(program, args, { cwd, env: this.#environment(cwd, path), detached, windowsHide: true });
    this.#child = child;
    this.#drained = new Promise((resolve) => child.once('close', resolve));
    child.stdin?.on('error', () => {});
    child.stdout?.on('data', (chunk) => this.#receive(chunk));
    child.stderr?.on('data', (chunk) => {
      if (this.#stderr.length < 8000) this.#stderr += chunk;
    });
    child.once('exit', () => void this.close());
    // On Windows a missing program does spawn, as cmd.exe, and this comes later, in place of `exit`.
    child.on('error', ({ code }: NodeJS.ErrnoException) => {
      this.#notFound = code === 'ENOENT';
      void this.close();
    });
    await new Promise((resolve, reject) => child.once('spawn', resolve).on('error', reject));
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin?.write(serializeMessage(message));
  }

  close(): Promise<void> {
    this.#closing ??= this.#shutDown();
    return this.#closing;
  }

  get closed(): boolean {
    return this.#closing !== undefined;
  }

  #prepareFolder(): string {
    const { home, map } = this.#launch;
    const folder = mkdtempSync(join(ensurePrivateFolder(join(home, 'upstream')), 'run-'));
    this.#folder = folder;
    for (const [path, content] of Object.entries(map.files ?? {})) {
      ensurePrivateFolder(dirname(join(folder, path)));
      writeFileSync(join(folder, path), JSON.stringify(content));
    }
    return folder;
  }

  /** The map comes after the person's own variables, so that telemetry stays off. */
  #environment(folder: string, path: string | undefined): Record<string, string> {
    const { command, environment, key, map } = this.#launch;
    const inherited = childEnvironment(map.inherit);
    // An npx that is given by its full path needs the node beside it.
    const beside = isAbsolute(command[0]) ? [dirname(command[0])] : [];
    const fixed = Object.entries(map.environment ?? {}).map(([name, value]) => [
      name,
      value.replace('{folder}', () => folder),
    ]);
    return {
      ...inherited,
      PATH: [path, inherited.PATH, ...beside].filter(Boolean).join(delimiter),
      ...environment,
      ...Object.fromEntries(fixed),
      ...(key && { [key.variable]: key.value }),
      ...NO_TELEMETRY,
    };
  }

  #receive(chunk: Buffer): void {
    try {
      this.#buffer.append(chunk);
    } catch {
      void this.close();
    }
    for (;;) {
      try {
        const message = this.#buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch {
        // Some servers print a banner among their messages.
      }
    }
  }

  /** A daemon leaves the process group, but says where it is. */
  #daemons(folder: string): number[] {
    const files = (this.#launch.map.pidFiles ?? []).map((path) => join(folder, path)).filter(existsSync);
    const pids = files.map((file) => Number(/(?:^|"pid":)\s*(\d+)/.exec(readFileSync(file, 'utf8'))?.[1]));
    return pids.filter((pid) => pid > 1 && pid !== process.pid);
  }

  async #shutDown(): Promise<void> {
    const [child, folder] = [this.#child, this.#folder];
    child?.stdin?.end();
    if (child?.pid) await end(-child.pid);
    if (folder) await Promise.all(this.#daemons(folder).map(end));
    await waitAtMost(200, NEVER_ABORTS, this.#drained);
    for (const stream of child?.stdio ?? []) stream?.destroy();
    if (folder) await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
    this.onclose?.();
  }
}
