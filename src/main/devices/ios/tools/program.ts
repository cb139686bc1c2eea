import { spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../../../../shared/errors';
import { childEnvironment } from '../../../system/child-environment';
import { DeviceError, DoubtError } from '../../device';

export interface RunOptions {
  seconds?: number;
  input?: string;
  /** Takes the output line by line, for output of any length. */
  onLine?(line: string): void;
  /** The program never ends by itself, so running out of time is its normal end. */
  endless?: boolean;
}

const LONGEST_OUTPUT = 32 * 2 ** 20;
const LONGEST_COMPLAINT = 400;

/** The program was killed, so how far it got is unknown. */
class Interrupted extends DeviceError {}

/** A program on this computer. It gets its arguments as they are, with no shell, and a minimal environment. */
export class Program {
  readonly #name: string;
  readonly #path: string;
  readonly #env: Record<string, string>;
  readonly #reasonIn: (complaint: string) => string;

  /** `reasonIn` picks the cause of a failure out of the end of its standard error. */
  constructor(name: string, path: string, env: NodeJS.ProcessEnv, reasonIn = (complaint: string) => complaint) {
    const given = Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined);
    this.#name = name;
    this.#path = path;
    this.#reasonIn = reasonIn;
    this.#env = { ...childEnvironment(), ...Object.fromEntries(given) };
  }

  read(
    args: string[],
    signal: AbortSignal,
    { seconds = 20, input, onLine, endless }: RunOptions = {},
  ): Promise<string> {
    if (signal.aborted) return Promise.reject(new DeviceError('The call was cancelled.'));
    return new Promise((resolve, reject) => {
      const options = { env: this.#env, cwd: tmpdir(), signal, timeout: seconds * 1000, windowsHide: true };
      const child = spawn(this.#path, args, { ...options, killSignal: 'SIGKILL' });
      let output = '';
      let complaint = '';
      child.stdin.on('error', () => {}).end(input);
      child.stdout.setEncoding('utf8').on('data', (text: string) => {
        const lines = onLine ? (output + text).split('\n') : [output + text];
        output = lines.pop() ?? '';
        for (const line of lines) onLine?.(line);
        if (output.length > LONGEST_OUTPUT) child.kill('SIGKILL');
      });
      child.stderr.setEncoding('utf8').on('data', (text: string) => {
        complaint = (complaint + text).slice(-LONGEST_COMPLAINT);
      });
      child.on('error', (error) => {
        const unstarted = new DeviceError(`${this.#name} could not be started (${messageOf(error)}).`);
        reject(child.pid ? new Interrupted('The call was cancelled.') : unstarted);
      });
      // A launcher script's own child may outlive it and keep the pipes open.
      child.on('exit', (code) => {
        if (code === null) for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
      });
      child.on('close', (code) => {
        if (code === 0 || (code === null && endless)) resolve(output);
        else if (code === null) reject(new Interrupted(`${this.#name} did not finish within ${seconds} s.`));
        else
          reject(new DeviceError(`${this.#name} failed: ${this.#reasonIn(complaint.trim()) || `exit status ${code}`}`));
      });
    });
  }

  async change(args: string[], signal: AbortSignal, options?: RunOptions): Promise<void> {
    await this.read(args, signal, options).catch((error) => {
      throw error instanceof Interrupted ? new DoubtError(error.message) : error;
    });
  }
}

export async function inTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'chaperone-ios-'));
  return work(folder).finally(() => rm(folder, { recursive: true, force: true }));
}
