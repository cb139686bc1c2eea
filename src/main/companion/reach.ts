import { PlainError } from '../../shared/errors';
import { codeOf } from '../system/error-code';
import { hashOf, newSecret } from './secrets';

const PATIENCE_MS = 15_000;

function causeOfFailure(error: unknown, { host, hostname }: URL): string {
  const code = codeOf((error as Error).cause);
  if ((error as Error).name === 'TimeoutError' || /TIMEOUT|TIMEDOUT|UNREACH/.test(code))
    return `${host} did not answer in time. Check that the proxy is running, and that this computer can reach it.`;
  if (/ENOTFOUND|EAI_AGAIN/.test(code)) return `The name ${hostname} was not found. Check its spelling, and your DNS.`;
  if (code === 'ECONNREFUSED') return `Nothing is listening at ${host}. Start the proxy.`;
  if (code === 'CERT_HAS_EXPIRED') return `The certificate of ${host} has expired.`;
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') return `The certificate at ${host} is for another name.`;
  if (/CERT|UNABLE_TO_VERIFY/.test(code))
    return `The certificate of ${host} is not from an authority that Chaperone trusts. Passkeys need a trusted one.`;
  if (/^ERR_SSL/.test(code)) return `${host} does not answer with HTTPS. Give the proxy a certificate.`;
  return `The connection to ${host} broke before it answered.`;
}

function causeOfReply(status: number, { host }: URL, port: number): string {
  const target = `http://127.0.0.1:${port}`;
  if (status >= 300 && status < 400) return `${host} redirects elsewhere. Give the address that it ends at.`;
  if (status >= 502 && status <= 504) return `The proxy answered, but cannot reach Chaperone. Point it at ${target}.`;
  if (status === 401 || status === 403)
    return `${host} refused the test. Point it at ${target}, and have it pass on Host, Origin and Authorization.`;
  return `Something answered at ${host}, but it is not this Chaperone. Point the proxy at ${target}.`;
}

/** Tests of whether an address leads to this server. Only this process knows the proof that answers a test's token. */
export class Probes {
  readonly #proofs = new Map<string, string>();

  proofFor(token: string): string | undefined {
    return this.#proofs.get(hashOf(token));
  }

  /** It asks as the page does, so that a proxy which drops a header fails here too. */
  async test(origin: string, port: number): Promise<void> {
    const [url, token, proof] = [new URL('/api/test', origin), newSecret(), newSecret()];
    this.#proofs.set(hashOf(token), proof);
    try {
      const response = await fetch(url, {
        method: 'POST',
        headers: { Origin: origin, Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
        body: '{}',
        redirect: 'manual',
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      let text = '';
      for await (const chunk of response.body ?? []) {
        text += Buffer.from(chunk).toString();
        if (text.length > 1000) break;
      }
      if (!text.includes(proof)) throw new PlainError(causeOfReply(response.status, url, port));
    } catch (error) {
      throw error instanceof PlainError ? error : new PlainError(causeOfFailure(error, url));
    } finally {
      this.#proofs.delete(hashOf(token));
    }
  }
}
