import { PlainError } from '../../../shared/errors';

const LARGEST_BODY = 5 * 1024 * 1024;
const LONGEST_REQUEST_MS = 60_000;
const MOST_REDIRECTS = 10;

export class HostRefusal extends PlainError {}

export interface HttpRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  body?: string;
  /** The fields of a multipart form. */
  form?: Record<string, string>;
}

export interface HttpResponse {
  ok: boolean;
  status: number;
  body: string;
  headers: Record<string, string>;
}

/** An entry of `--allow-http` as it is compared, or nothing if it is not a host with or without a port. */
export function allowedHost(entry: string): string | undefined {
  const [, name, port] = /^([\p{L}\p{N}._-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?$/iu.exec(entry) ?? [];
  const hostname = name && URL.parse(`http://${name}`)?.hostname;
  return hostname && (port ? `${hostname}:${Number(port)}` : hostname);
}

function checked(address: string, allowed: string[], base?: URL): URL {
  const url = URL.parse(address, base?.href);
  if (!url || !/^https?:$/.test(url.protocol)) throw new PlainError('http takes only http and https addresses');
  const port = url.port || (url.protocol === 'https:' ? 443 : 80);
  if (allowed.map(allowedHost).some((host) => host === url.hostname || host === `${url.hostname}:${port}`)) return url;
  throw new HostRefusal(
    `http may not reach ${url.host}. Only chaperone flow run can allow it, with --allow-http ${url.host}`,
  );
}

function formOf(fields: Record<string, string>): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return form;
}

async function textOf(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > LARGEST_BODY) throw new PlainError(`the reply is over ${LARGEST_BODY / 1024 / 1024} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** Follows redirects itself, so that each address is checked before anything is sent to it. */
export async function send(request: HttpRequest, allowed: string[]): Promise<HttpResponse> {
  const signal = AbortSignal.timeout(LONGEST_REQUEST_MS);
  const headers = new Headers(request.headers);
  let url = checked(request.url, allowed);
  let { method } = request;
  if (JSON.stringify(request).length > LARGEST_BODY)
    throw new PlainError(`the request is over ${LARGEST_BODY / 1024 / 1024} MB`);
  // As bytes, a body gets no content type that the script did not set.
  let body = request.form ? formOf(request.form) : request.body && Buffer.from(request.body);
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const response = await fetch(url, { method, headers, body: body || undefined, signal, redirect: 'manual' });
    const { ok, status } = response;
    const location = [301, 302, 303, 307, 308].includes(status) && response.headers.get('location');
    if (!location) return { ok, status, body: await textOf(response), headers: Object.fromEntries(response.headers) };
    await response.body?.cancel();
    const next = checked(location, allowed, url);
    if (next.origin !== url.origin) for (const name of ['authorization', 'cookie']) headers.delete(name);
    if (status < 307) [method, body] = ['GET', undefined];
    url = next;
  }
  throw new PlainError(`there were over ${MOST_REDIRECTS} redirects`);
}
