import type { DeviceClient } from '@devicefarmer/adbkit';
import { ByteReader } from './byte-reader';
import type { Command } from './quote';
import { openService } from './service';

const PACKET = { stdin: 0, stdout: 1, stderr: 2, exit: 3, closeStdin: 4 };
const MAX_PACKET_BYTES = 64 * 2 ** 20;
const DEFAULT_MAX_BYTES = 4 * 2 ** 20;

export class TooMuchOutput extends Error {}

export interface Listeners {
  onOutput(data: Buffer, stream: 'stdout' | 'stderr'): void;
  /** From this call on, the command may have run. */
  onSend?(): void;
}

export interface ShellOptions {
  maxBytes?: number;
  /** Sends the command on stdin, because adbd copies command lines into the phone's log. */
  hidden?: boolean;
}

export interface ShellResult {
  code: number;
  bytes: Buffer;
  stdout: string;
  stderr: string;
}

function packet(id: number, data: Buffer): Buffer {
  const header = Buffer.from([id, 0, 0, 0, 0]);
  header.writeUInt32LE(data.length, 1);
  return Buffer.concat([header, data]);
}

/** Runs a command over shell v2, which keeps the two outputs apart, and returns its exit code. */
export async function streamShell(
  phone: DeviceClient,
  command: Command,
  { onOutput, onSend, hidden }: Listeners & ShellOptions,
): Promise<number> {
  const socket = await openService(phone, `shell,v2,raw:${hidden ? 'sh' : command}`, onSend);
  try {
    if (hidden) {
      socket.write(packet(PACKET.stdin, Buffer.from(`${command}\n`)));
      socket.write(packet(PACKET.closeStdin, Buffer.alloc(0)));
    }
    const reader = new ByteReader(socket);
    for (;;) {
      const header = await reader.read(5);
      const length = header.readUInt32LE(1);
      if (length > MAX_PACKET_BYTES) throw new TooMuchOutput();
      const data = await reader.read(length);
      if (header[0] === PACKET.exit) return data.readUInt8();
      if (header[0] === PACKET.stdout) onOutput(data, 'stdout');
      if (header[0] === PACKET.stderr) onOutput(data, 'stderr');
    }
  } finally {
    socket.destroy();
  }
}

export async function runShell(
  phone: DeviceClient,
  command: Command,
  options: ShellOptions & Pick<Listeners, 'onSend'> = {},
): Promise<ShellResult> {
  const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  let room = options.maxBytes ?? DEFAULT_MAX_BYTES;
  const code = await streamShell(phone, command, {
    ...options,
    onOutput(data, stream) {
      room -= data.length;
      if (room < 0) throw new TooMuchOutput();
      output[stream].push(data);
    },
  });
  const bytes = Buffer.concat(output.stdout);
  return {
    code,
    bytes,
    get stdout() {
      return bytes.toString();
    },
    stderr: Buffer.concat(output.stderr).toString(),
  };
}

/** The line of a failed command's output that best names the cause. */
export function errorTextOf({ stdout, stderr, code }: Omit<ShellResult, 'bytes'>): string {
  const lines = `${stderr}\n${stdout}`.split('\n').map((line) => line.trim());
  const line = lines.find((text) => /^Error:|^Failure|\w(Exception|Error): |ERROR:/.test(text)) ?? lines.find(Boolean);
  return line?.slice(0, 200) ?? `exit code ${code}`;
}
