import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { onTestFinished } from 'vitest';

function certificateFor(name) {
  const folder = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const command = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key -out cert -days 1';
  const subject = ['-subj', `/CN=${name}`, '-addext', `subjectAltName=DNS:${name}`];
  execFileSync('openssl', [...command.split(' '), ...subject], { cwd: folder, stdio: 'pipe' });
  const [key, cert] = ['key', 'cert'].map((file) => readFileSync(join(folder, file), 'utf8'));
  rmSync(folder, { recursive: true });
  return { key, cert };
}

/** An HTTPS server on loopback until the test ends. Gives its origin. */
export async function tlsServer(handle, { name = 'localhost', trusted = true } = {}) {
  const certificate = certificateFor(name);
  const authorities = getCACertificates();
  if (trusted) setDefaultCACertificates([certificate.cert]);
  const server = createServer(certificate, handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
    setDefaultCACertificates(authorities);
  });
  return `https://localhost:${server.address().port}`;
}
