import { isIP } from 'node:net';
import { PlainError } from '../../shared/errors';
import { portSchema } from '../../shared/requests/companion';

const EXAMPLE = 'such as https://laptop.example.ts.net';
const HOST_NAME = /^(?!-)[a-z\d-]{1,63}(\.(?!-)[a-z\d-]{1,63})*$/;

/** The origin that a person means by what they pasted. Passkeys are tied to it. */
export function originOf(address: string): string {
  const text = address.trim();
  const scheme = /^localhost(:\d+)?\/*$/i.test(text) ? 'http' : 'https';
  const url = /\s/.test(text) ? null : URL.parse(text.includes('://') ? text : `${scheme}://${text}`);
  if (!url) throw new PlainError(`That is not a web address. Give one ${EXAMPLE}.`);
  url.hostname = url.hostname.replace(/\.$/, '');
  const { protocol, hostname } = url;
  if (url.username || url.password) throw new PlainError('Leave the user name and password out of the address.');
  if (isIP(hostname) || hostname.startsWith('['))
    throw new PlainError(`Passkeys do not work at an IP address. Give a name, ${EXAMPLE}.`);
  if (protocol !== 'https:' && !(protocol === 'http:' && hostname === 'localhost'))
    throw new PlainError('The address must begin with https://, since passkeys need it.');
  if (!HOST_NAME.test(hostname) || url.port === '0')
    throw new PlainError(`That is not a web address. Give one ${EXAMPLE}.`);
  if (protocol === 'http:' && url.port && !portSchema.safeParse(Number(url.port)).success)
    throw new PlainError('Give a port from 1024 to 65535.');
  if (/[^/]/.test(url.pathname) || url.search || url.hash)
    throw new PlainError(`The page needs a whole address to itself, with no path. Give only ${url.origin}.`);
  return url.origin;
}

/** A proxy's origin, or for plain http on localhost, where none stands between, the port to listen on. */
export function placeOf(address: string): { address: string | undefined; port?: number } {
  const origin = originOf(address);
  const { protocol, port } = new URL(origin);
  return protocol === 'https:' ? { address: origin } : { address: undefined, ...(port && { port: Number(port) }) };
}
