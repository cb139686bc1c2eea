import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { littleEndian, readBytes } from '../adb/bytes';
import { type Listener, listen } from '../adb/listen';
import { FEATURES, findService } from '../adb/services';
import type { DemoPhone } from '../phone';

/** From this version on, packets carry no checksum. */
const VERSION = 0x01000001;
const LARGEST_PAYLOAD = 256 * 1024;

type Send = (command: string, local: number, remote: number, data?: Buffer) => void;

/** One stream among those that share the connection. It sends no more until its last write has been acknowledged. */
class Channel extends Duplex {
  #acknowledged: (() => void) | undefined;
  #owesOkay = false;
  readonly #send: (command: string, data?: Buffer) => void;

  constructor(send: (command: string, data?: Buffer) => void) {
    super({ allowHalfOpen: false });
    this.#send = send;
  }

  receive(command: string, data: Buffer): void {
    if (command === 'OKAY') this.#acknowledged?.();
    if (command === 'CLSE') this.#hangUp();
    if (command !== 'WRTE') return;
    this.#owesOkay = true;
    if (this.push(data)) this._read();
  }

  override _read(): void {
    if (this.#owesOkay) this.#send('OKAY');
    this.#owesOkay = false;
  }

  override _write(chunk: Buffer, encoding: BufferEncoding, done: () => void): void {
    const rest = chunk.subarray(LARGEST_PAYLOAD);
    this.#acknowledged = () => {
      this.#acknowledged = undefined;
      if (rest.length > 0) this._write(rest, encoding, done);
      else done();
    };
    this.#send('WRTE', chunk.subarray(0, LARGEST_PAYLOAD));
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(_error: Error | null, done: () => void): void {
    this.#send('CLSE');
    done();
  }

  /** What has already arrived is still read. */
  #hangUp(): void {
    this.once('end', () => this.destroy()).push(null);
  }
}

function sender(socket: Socket): Send {
  return (command, local, remote, data = Buffer.alloc(0)) => {
    const word = Buffer.from(command).readUInt32LE();
    if (socket.writable) socket.write(Buffer.concat([littleEndian(word, local, remote, data.length, 0, ~word), data]));
  };
}

async function converse(phone: DemoPhone, socket: Socket): Promise<void> {
  const send = sender(socket);
  const channels = new Map<number, Channel>();
  let lastId = 0;
  const open = (remote: number, name: string): void => {
    const service = findService(phone.android, name);
    const local = ++lastId;
    send(service ? 'OKAY' : 'CLSE', service ? local : 0, remote);
    if (!service) return;
    const channel = new Channel((command, data) => send(command, local, remote, data));
    channels.set(local, channel);
    channel.on('error', () => channel.destroy()).once('close', () => channels.delete(local));
    service(channel);
  };
  socket.once('close', () => {
    for (const channel of channels.values()) channel.destroy();
  });
  const banner = `device::ro.product.name=demo;ro.product.model=${phone.model};ro.product.device=demo;features=${FEATURES}`;
  for (;;) {
    const header = await readBytes(socket, 24);
    const command = header.toString('latin1', 0, 4);
    const data = await readBytes(socket, header.readUInt32LE(12));
    if (command === 'CNXN') send('CNXN', VERSION, LARGEST_PAYLOAD, Buffer.from(banner));
    else if (command === 'OPEN') open(header.readUInt32LE(4), String(data).replace(/\0$/, ''));
    else channels.get(header.readUInt32LE(8))?.receive(command, data);
  }
}

/** Speaks the device daemon's protocol on loopback, so that the real `adb connect` can attach the phone. */
export function startAdbd(phone: DemoPhone): Promise<Listener> {
  return listen(0, (socket) => converse(phone, socket));
}
