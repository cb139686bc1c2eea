import type { Socket } from 'node:net';
import { readBytes } from './adb/bytes';
import { listen } from './adb/listen';
import { FEATURES, findService } from './adb/services';
import type { DemoPhone } from './phone';

const SERVER_VERSION = 41;

interface AdbServer {
  port: number;
  /** Attaches a phone, or changes its state, as to `offline`. Each `serial` is a connection of its own to the phone. */
  plug(phone: DemoPhone, state?: string, serial?: string): void;
  /** Detaches a phone, which cuts every connection to it. */
  unplug(phone: DemoPhone): void;
  /** Puts a phone within reach of `adb connect`, after `adb pair` if it has a code. Nothing is ever dialled. */
  offerWireless(phone: DemoPhone, terms: WirelessOptions): void;
  close(): Promise<void>;
}

interface WirelessOptions {
  pairAddress?: string;
  /** Without one it is as after `adb tcpip`, and asks on its screen. */
  code?: string;
  address: string;
}

interface Transport {
  id: number;
  serial: string;
  phone: DemoPhone;
  state: string;
  sockets: Set<Socket>;
}

/** A request that the server answers with FAIL. */
class Refusal extends Error {}

const hex = (value: number): string => value.toString(16).padStart(4, '0');

const framed = (text: string): string => hex(Buffer.byteLength(text)) + text;

async function readRequest(socket: Socket): Promise<string> {
  return String(await readBytes(socket, Number(`0x${await readBytes(socket, 4)}`)));
}

class Host {
  readonly #transports = new Map<string, Transport>();
  readonly #trackers = new Set<Socket>();
  readonly #offers: (WirelessOptions & { phone: DemoPhone; paired?: boolean })[] = [];
  #lastId = 0;

  plug(phone: DemoPhone, state = 'device', serial = phone.serial): void {
    for (const socket of this.#transports.get(serial)?.sockets ?? []) socket.destroy();
    this.#transports.set(serial, { id: ++this.#lastId, serial, phone, state, sockets: new Set() });
    this.#announce();
  }

  unplug(phone: DemoPhone): void {
    for (const transport of this.#transports.values()) {
      if (transport.phone !== phone) continue;
      for (const socket of transport.sockets) socket.destroy();
      this.#transports.delete(transport.serial);
    }
    this.#announce();
  }

  offerWireless(phone: DemoPhone, terms: WirelessOptions): void {
    this.#offers.push({ ...terms, phone });
  }

  async converse(socket: Socket): Promise<void> {
    try {
      await this.#serve(socket, await readRequest(socket));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      socket.end(`FAIL${framed(error.message)}`);
    }
  }

  async #serve(socket: Socket, request: string): Promise<void> {
    const chosen = /^host:(?:transport:(.*)|transport-any|tport:serial:(.*)|tport:any)$/s.exec(request);
    if (chosen) return this.#relay(socket, this.#ready(chosen[1] ?? chosen[2]), request.startsWith('host:tport'));
    if (request === 'host:track-devices') {
      this.#trackers.add(socket);
      socket.resume().once('close', () => this.#trackers.delete(socket));
      socket.write(`OKAY${framed(this.#list())}`);
    } else if (request.startsWith('host:pair:')) {
      socket.end(`OKAY${this.#pair(request.slice('host:pair:'.length))}`);
    } else {
      socket.end(`OKAY${framed(this.#answer(request))}`);
    }
  }

  #answer(request: string): string {
    if (request === 'host:version') return hex(SERVER_VERSION);
    if (request === 'host:host-features') return FEATURES;
    if (/^host:devices(-l)?$/.test(request)) return this.#list(request.endsWith('-l'));
    if (request.startsWith('host:connect:')) return this.#connect(request.slice('host:connect:'.length));
    const [, serial, query] = /^host(?:-serial:(.*))?:(features|get-state)$/s.exec(request) ?? [];
    if (!query) throw new Refusal('unknown host service');
    const { state } = this.#ready(serial);
    return query === 'features' ? FEATURES : state;
  }

  async #relay(socket: Socket, transport: Transport, withId: boolean): Promise<void> {
    transport.sockets.add(socket);
    socket.once('close', () => transport.sockets.delete(socket));
    socket.write('OKAY');
    if (withId) socket.write(new Uint8Array(BigUint64Array.of(BigInt(transport.id)).buffer));
    const service = findService(transport.phone.android, await readRequest(socket));
    if (!service) throw new Refusal('closed');
    socket.write('OKAY');
    service(socket);
  }

  #ready(serial: string | undefined): Transport {
    const [only, another] = this.#transports.values();
    if (serial === undefined && another) throw new Refusal('more than one device/emulator');
    const transport = serial === undefined ? only : this.#transports.get(serial);
    if (!transport)
      throw new Refusal(serial === undefined ? 'no devices/emulators found' : `device '${serial}' not found`);
    if (transport.state === 'device') return transport;
    if (transport.state !== 'unauthorized') throw new Refusal(`device ${transport.state}`);
    throw new Refusal('device unauthorized.\nOtherwise check for a confirmation dialog on your device.');
  }

  /** Its failure follows an OKAY. */
  #pair(codeAndAddress: string): string {
    const offer = this.#offers.find(({ code, pairAddress }) => `${code}:${pairAddress}` === codeAndAddress);
    if (!offer) return `FAIL${framed('Failed: Wrong password or connection was dropped.')}`;
    offer.paired = true;
    return framed(`Successfully paired to ${offer.pairAddress} [guid=adb-${offer.phone.serial}-demo]`);
  }

  #connect(address: string): string {
    if (this.#transports.has(address)) return `already connected to ${address}`;
    const offer = this.#offers.find((each) => each.address === address);
    if (!offer) return `failed to connect to '${address}': Connection refused`;
    if (!offer.code) {
      this.plug(offer.phone, 'unauthorized', address);
      return `failed to authenticate to ${address}`;
    }
    if (!offer.paired) return `failed to connect to ${address}`;
    this.plug(offer.phone, 'device', address);
    return `connected to ${address}`;
  }

  #list(long = false): string {
    const describe = ({ serial, state, phone, id }: Transport): string => {
      const facts = state === 'device' ? ` product:demo model:${phone.model.replace(/\W/g, '_')} device:demo` : '';
      return long ? `${serial.padEnd(22)} ${state}${facts} transport_id:${id}\n` : `${serial}\t${state}\n`;
    };
    return [...this.#transports.values()].map(describe).join('');
  }

  #announce(): void {
    for (const socket of this.#trackers) socket.write(framed(this.#list()));
  }
}

/** Speaks the adb server's protocol on loopback, so that nothing need be installed. Pass a port to restart on it. */
export async function startAdbServer(phones: DemoPhone[], port = 0): Promise<AdbServer> {
  const host = new Host();
  for (const phone of phones) host.plug(phone);
  return {
    ...(await listen(port, (socket) => host.converse(socket))),
    plug: (phone, state, serial) => host.plug(phone, state, serial),
    unplug: (phone) => host.unplug(phone),
    offerWireless: (phone, terms) => host.offerWireless(phone, terms),
  };
}
