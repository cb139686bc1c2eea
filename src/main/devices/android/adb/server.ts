import { addAbortListener, once } from 'node:events';
import { Client } from '@devicefarmer/adbkit';
import { messageOf } from '../../../../shared/errors';
import { childEnvironment } from '../../../system/child-environment';
import { isProgram } from '../../../system/find-program';
import { spawnApart } from '../../../system/spawn-apart';
import { DeviceError } from '../../device';
import { formatAddress, type ServerAddress } from './address';
import { findAdb } from './find-adb';

export type AdbConnection = Awaited<ReturnType<Client['connection']>>;

/** Why the adb server cannot be used, and what the person can do about it. */
export class ServerError extends DeviceError {
  constructor(
    readonly problem: string,
    readonly fix: string,
  ) {
    super(`${problem} ${fix}`);
  }
}

export class NoServerError extends ServerError {
  constructor(address: ServerAddress) {
    super(`No adb server answers at ${formatAddress(address)}.`, 'Start one with "adb start-server".');
  }
}

/** An adbkit client whose sockets all close when its signal aborts. */
export class ScopedClient extends Client {
  readonly #address: ServerAddress;
  readonly #signal: AbortSignal;

  constructor(address: ServerAddress, signal: AbortSignal) {
    // With a program to run, adbkit would start a server on every refused connection, and give it our environment.
    super({ ...address, bin: '' });
    this.#address = address;
    this.#signal = signal;
    // The read that was waiting on the socket reports the same error.
    this.on('error', () => {});
  }

  override async connection(): Promise<AdbConnection> {
    const connection = await super.connection().catch(() => {
      throw new NoServerError(this.#address);
    });
    const listener = addAbortListener(this.#signal, () => connection.destroy());
    connection.once('close', () => listener[Symbol.dispose]());
    return connection;
  }
}

const ADB_VARIABLES = [
  'ANDROID_USER_HOME',
  'ANDROID_SDK_HOME',
  'ADB_VENDOR_KEYS',
  'ADB_LIBUSB',
  'ADB_MDNS',
  'ADB_MDNS_AUTO_CONNECT',
  'ADB_EMU',
  'ADB_LOCAL_TRANSPORT_MAX_PORT',
];

export async function startServer(port: number, chosenAdb: string | undefined, signal: AbortSignal): Promise<void> {
  const adb = chosenAdb ?? findAdb();
  if (!adb || !isProgram(adb)) {
    throw new ServerError(
      adb ? `There is no adb program at ${adb}.` : 'adb was not found, so Android phones cannot be listed.',
      'Download the Android SDK Platform-Tools and unzip them. Then locate adb in the window, or set ANDROID_HOME.',
    );
  }
  const options = { env: childEnvironment(ADB_VARIABLES), timeout: 15_000, windowsHide: true, signal };
  const child = spawnApart(adb, ['-P', String(port), 'start-server'], options);
  let said = '';
  child.stderr?.on('data', (chunk) => {
    said += chunk;
  });
  const failure = await once(child, 'close').then(
    ([code, killedBy]) => (code === 0 ? undefined : said.trim() || `it ended with ${code ?? killedBy}`),
    messageOf,
  );
  if (failure === undefined) return;
  throw new ServerError(
    `adb could not start its server: ${failure.split('\n').at(-1)}`,
    `Run "adb start-server" in a terminal, and check that nothing else uses port ${port}.`,
  );
}

/** adbkit wraps the server's words as `Failure: '…'`. */
export function serverWords(error: unknown): string {
  return messageOf(error).replace(/^Failure: '(.*)'$/s, '$1');
}
