import type { NetConnectOpts, Socket } from 'node:net';
import { build, parse } from 'plist';
import { z } from 'zod';
import { type Dial, dial, type Endpoint, USUAL_PORTS } from './wda/endpoint';

const HEADER_BYTES = 16;
const PLIST_VERSION = 1;
const PLIST_MESSAGE = 8;
const LARGEST_MESSAGE = 2 ** 20;

const listSchema = z.object({
  DeviceList: z.array(
    z.object({
      DeviceID: z.number(),
      Properties: z.object({ SerialNumber: z.string(), ConnectionType: z.string().optional() }),
    }),
  ),
});
const resultSchema = z.object({ Number: z.number() });

/** Where usbmuxd listens. The variable is read as go-ios and libimobiledevice read it. */
export function usbmuxAddress(env: NodeJS.ProcessEnv): NetConnectOpts {
  const usual = process.platform === 'win32' ? '127.0.0.1:27015' : '/var/run/usbmuxd';
  const address = env.USBMUXD_SOCKET_ADDRESS?.trim() || usual;
  const [, host, port] = /^(?:tcp:\/\/)?\[?([^/]+?)\]?:(\d+)$/i.exec(address) ?? [];
  return host ? { host, port: Number(port) } : { path: address.replace(/^unix:(\/\/)?/i, '') };
}

/** Reads one message and no byte more: after `Connect`, the rest is the phone's. */
function readMessage(socket: Socket): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    let length: number | undefined;
    const closed = (): void => reject(new Error('usbmuxd closed the connection'));
    const take = (): void => {
      const header: Buffer | null = length === undefined ? socket.read(HEADER_BYTES) : null;
      if (header?.length === HEADER_BYTES) length = header.readUInt32LE() - HEADER_BYTES;
      if (length === undefined) return;
      const isSane = length > 0 && length <= LARGEST_MESSAGE;
      if (!isSane) socket.destroy();
      const body: Buffer | null = isSane ? socket.read(length) : null;
      if (!body) return;
      socket.off('readable', take).off('close', closed);
      resolve(body);
    };
    socket.on('readable', take).once('close', closed);
  });
}

async function ask(socket: Socket, message: Record<string, string | number>): Promise<unknown> {
  const client = { ProgName: 'Chaperone', ClientVersionString: 'Chaperone', kLibUSBMuxVersion: 3 };
  const body = Buffer.from(build({ ...client, ...message }));
  const header = Buffer.alloc(HEADER_BYTES);
  const tag = 1;
  for (const [index, field] of [HEADER_BYTES + body.length, PLIST_VERSION, PLIST_MESSAGE, tag].entries()) {
    header.writeUInt32LE(field, 4 * index);
  }
  socket.write(Buffer.concat([header, body]));
  return parse((await readMessage(socket)).toString());
}

/** The system's service for iPhones on USB. A connection through it opens no port on this computer. */
export class Usbmux {
  readonly #address: NetConnectOpts;

  constructor(address: NetConnectOpts) {
    this.#address = address;
  }

  /** The number that each phone has for as long as it stays plugged in, by UDID. */
  async phones(signal: AbortSignal): Promise<Map<string, number>> {
    const socket = await dial(this.#address, signal);
    const reply = await ask(socket, { MessageType: 'ListDevices' }).finally(() => socket.destroy());
    const wired = listSchema
      .parse(reply)
      .DeviceList.filter(({ Properties }) => Properties.ConnectionType !== 'Network');
    return new Map(wired.map(({ DeviceID, Properties }) => [Properties.SerialNumber, DeviceID]));
  }

  endpoint(udid: string): Endpoint {
    const { control, video } = USUAL_PORTS;
    return { control: this.#dial(udid, control), video: this.#dial(udid, video), host: 'localhost', prefix: '' };
  }

  #dial(udid: string, port: number): Dial {
    // usbmuxd takes the port in network byte order, as a little-endian number.
    const PortNumber = ((port & 0xff) << 8) | (port >> 8);
    return async (signal) => {
      const DeviceID = (await this.phones(signal)).get(udid);
      if (DeviceID === undefined) throw new Error('the phone is not plugged in');
      const socket = await dial(this.#address, signal);
      const result = resultSchema.parse(await ask(socket, { MessageType: 'Connect', DeviceID, PortNumber }));
      if (result.Number !== 0) throw new Error(`nothing listens on port ${port} of the phone`);
      return socket;
    };
  }
}
