import { once } from 'node:events';
import { connect, isIP, type NetConnectOpts, type Socket } from 'node:net';
import tls from 'node:tls';
import { DeviceError } from '../../device';

/** Opens a connection, which the signal also closes. */
export type Dial = (signal: AbortSignal) => Promise<Socket>;

/** How to reach one WebDriverAgent. */
export interface Endpoint {
  control: Dial;
  /** Absent where the port of its MJPEG stream is not known. */
  video?: Dial;
  /** For the Host header. */
  host: string;
  /** What a proxy wants before each path. */
  prefix: string;
}

export interface Ports {
  control: number;
  video: number;
}

export const USUAL_PORTS: Ports = { control: 8100, video: 9100 };
export const URL_ID = 'wda:';

const EXAMPLE = 'Write it like http://127.0.0.1:8100.';

async function whenReady(socket: Socket, event: string, signal: AbortSignal): Promise<Socket> {
  const close = (): void => void socket.destroy();
  signal.addEventListener('abort', close, { once: true });
  // The next read or write reports the same error.
  socket.on('error', () => {}).once('close', () => signal.removeEventListener('abort', close));
  await once(socket, event, { signal }).catch((error) => {
    close();
    throw error;
  });
  return socket;
}

export function dial(address: NetConnectOpts, signal: AbortSignal): Promise<Socket> {
  return whenReady(connect(address), 'connect', signal);
}

function isPort(text: string): boolean {
  return /^[1-9]\d{0,4}$/.test(text) && Number(text) <= 65_535;
}

/** The canonical form of an address, with or without `wda:` before it. */
export function readAddress(text: string): string {
  const bare = text.trim().replace(/^wda:/i, '');
  const url = URL.parse(bare.includes('://') ? bare : `http://${bare}`);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new DeviceError(`That is not an http or https address. ${EXAMPLE}`);
  if (url.username || url.password) {
    throw new DeviceError(
      'The address holds a user name or password, which would be stored in the clear. Use a tunnel.',
    );
  }
  const video = url.searchParams.get('mjpeg');
  if (url.searchParams.size > Number(video !== null) || (video !== null && !isPort(video))) {
    throw new DeviceError('The address may end only in ?mjpeg=PORT, with a port from 1 to 65535.');
  }
  return `${url.origin}${url.pathname.replace(/(\/status)?\/*$/, '')}${video ? `?mjpeg=${video}` : ''}`;
}

export function endpointAt(address: string): Endpoint {
  const url = new URL(address);
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const secure = url.protocol === 'https:';
  const to = (port: number): Dial => {
    if (!secure) return (signal) => dial({ host, port }, signal);
    const servername = isIP(host) ? undefined : host;
    return (signal) => whenReady(tls.connect({ host, port, servername }), 'secureConnect', signal);
  };
  const port = Number(url.port || (secure ? 443 : 80));
  // With any other control port, port 9100 could carry another phone's video.
  const video = Number(url.searchParams.get('mjpeg') ?? (port === USUAL_PORTS.control ? USUAL_PORTS.video : 0));
  return {
    control: to(port),
    video: video ? to(video) : undefined,
    host: url.host,
    prefix: url.pathname.replace(/\/$/, ''),
  };
}
