import { readFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { messageOf } from '../../../shared/errors';
import { withDeadline } from '../deadline';
import { DeviceError, DoubtError, type FingerprintSensor } from '../device';
import type { Phone } from './adb/phone';

const TOKEN_FILE = '.emulator_console_auth_token';
const DEADLINE_MS = 5000;
/** The finger that Android's own guide has people enrol, and one that nobody would. */
const FINGERS = { enrolled: 1, unknown: 987_654_321 };

/** The console answered KO, so it did nothing. */
class Rejection extends Error {}

/** Sends a command, and gives the lines before its OK. */
type Ask = (command: string) => Promise<string>;

/** adb's server does not relay the console. Like `adb emu`, this connects to it and shows the token from the home folder. */
async function withConsole(port: number, signal: AbortSignal, work: (ask: Ask) => Promise<void>): Promise<void> {
  const socket = connect({ host: '127.0.0.1', port, signal });
  const reader = createInterface({ input: socket, crlfDelay: Number.POSITIVE_INFINITY });
  // A failure reaches the caller through the lines, and none may be thrown once those are no longer read.
  reader.on('error', () => {});
  socket.on('error', () => {});
  const lines = reader[Symbol.asyncIterator]();
  const answer = async (): Promise<string> => {
    const said: string[] = [];
    for (let line = await lines.next(); line.value !== 'OK'; line = await lines.next()) {
      if (line.done) throw new Error('it closed the connection');
      if (line.value.startsWith('KO')) throw new Rejection(line.value);
      said.push(line.value);
    }
    return said.join('\n');
  };
  const ask: Ask = (command) => {
    socket.write(`${command}\n`);
    return answer();
  };
  try {
    const greeting = await answer();
    if (!greeting.startsWith('Android Console')) throw new Error('another program has its port');
    if (greeting.includes('Authentication required')) {
      const token = await readFile(join(homedir(), TOKEN_FILE), 'utf8').catch(() => {
        throw new Error(`it needs the token in ~/${TOKEN_FILE}, which cannot be read`);
      });
      await ask(`auth ${token.trim()}`);
    }
    await work(ask);
  } finally {
    socket.destroy();
  }
}

/** Absent on a real phone, and where adb's server is elsewhere: the same port here would be another emulator's. */
export function fingerprintSensorOf({ serial, facts: { emulator }, local }: Phone): FingerprintSensor | undefined {
  const port = Number(/^emulator-(\d+)$/.exec(serial)?.[1]);
  if (!port || !emulator || !local) return undefined;
  return {
    async touch(matches, signal) {
      let sent = false;
      const work = async (ask: Ask): Promise<void> => {
        // Ports get reused.
        if (emulator.avd && (await ask('avd name')) !== emulator.avd) throw new Error('another emulator has its port');
        sent = true;
        await ask(`finger touch ${matches ? FINGERS.enrolled : FINGERS.unknown}`);
      };
      await withDeadline(DEADLINE_MS, signal, (scope) => withConsole(port, scope, work)).catch((error) => {
        const message = `The emulator's console failed: ${messageOf(error)}.`;
        throw sent && !(error instanceof Rejection) ? new DoubtError(message) : new DeviceError(message);
      });
    },
  };
}
