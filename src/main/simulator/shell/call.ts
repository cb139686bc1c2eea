import { setTimeout as sleep } from 'node:timers/promises';
import { NEVER_MS } from '../../system/never';
import type { Android, Process } from '../system/android';

export interface Streams {
  /** All of the standard input, once it is closed. */
  read(): Promise<Buffer>;
  out(data: string | Buffer): void;
  err(data: string | Buffer): void;
  /** Present when the command has a terminal, which is what `/dev/tty` writes to. */
  terminal?: (data: string | Buffer) => void;
}

/** One run of one program. */
export interface Call extends Streams {
  android: Android;
  process: Process;
  args: string[];
  env: ReadonlyMap<string, string>;
  /** Aborts when the program is killed, or a hangup reaches it. */
  signal: AbortSignal;
}

/** A program prints what it returns and exits with 0, or throws an Exit. */
export type Program = (call: Call) => Output | Promise<Output>;

type Output = string | Buffer | undefined;

/** Ends a program with a status, and with its message, if any, on the standard error. */
export class Exit extends Error {
  constructor(
    readonly status: number,
    message = '',
  ) {
    super(message);
  }
}

/** How a system service's shell command reports an exception. */
export function javaFailure(command: string, exception: string): Exit {
  const trace = '\tat com.android.modules.utils.BasicShellCommandHandler.exec(BasicShellCommandHandler.java:97)';
  return new Exit(255, `\nException occurred while executing '${command}':\njava.lang.${exception}\n${trace}`);
}

export function lines(...all: (string | false | undefined)[]): string {
  return all.map((line) => (typeof line === 'string' ? `${line}\n` : '')).join('');
}

export async function wait(ms: number, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  if (ms > 0) await sleep(Math.min(ms, NEVER_MS), undefined, { signal });
}

/** A program whose first argument picks one of several others. */
export function withVerbs(verbs: Record<string, Program>, unknown?: (verb: string) => Exit): Program {
  return (call) => {
    const [verb = '', ...args] = call.args;
    const program = Object.hasOwn(verbs, verb) ? verbs[verb] : undefined;
    if (!program) throw unknown?.(verb) ?? new Exit(255, `Unknown command: ${verb}`);
    return program({ ...call, args });
  };
}

/** A program or verb that Android has only from an API level on. */
export function since(api: number, program: Program, missing: Exit): Program {
  return (call) => {
    if (call.android.build.api < api) throw missing;
    return program(call);
  };
}

interface Options {
  /** The last value of each option given. A flag's is empty. */
  given: Map<string, string>;
  operands: string[];
}

/** Reads options up to the first operand, as Android's tools do, and refuses those that it is not told of. */
export function readOptions(args: string[], flags: string, valued = ''): Options {
  const given = new Map<string, string>();
  const rest = [...args];
  while (/^-./.test(rest[0] ?? '')) {
    const [option = '', attached] = (rest.shift() ?? '').split(/=(.*)/s);
    if (option === '--') break;
    const takesValue = valued.split(' ').includes(option);
    if (!takesValue && !flags.split(' ').includes(option)) throw new Exit(255, `Error: Unknown option: ${option}`);
    const value = takesValue ? (attached ?? rest.shift()) : '';
    if (value === undefined) throw new Exit(255, `Error: Argument expected after "${option}"`);
    given.set(option, value);
  }
  return { given, operands: rest };
}
