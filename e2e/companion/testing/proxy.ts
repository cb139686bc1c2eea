import { execFileSync, spawn } from 'node:child_process';
import { createHash, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect } from 'vitest';

/** Where set-up puts nginx on Debian and its relatives. Elsewhere the system's is used. */
const UNPACKED = join(import.meta.dirname, '../../../.cache/nginx/usr/sbin');

/** Two loopback ports that nothing listens on. */
export async function freePorts() {
  const servers = [0, 1].map(() => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Real nginx, with TLS for `host` on a loopback port, in front of another. It writes only inside `folder`. */
export async function startProxy({ folder, host, port, upstream }) {
  const file = (name) => join(folder, name);
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -keyout key.pem -out cert.pem -subj /CN=${host} -addext subjectAltName=DNS:${host}`;
  execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'pipe' });
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);
  writeFileSync(
    file('nginx.conf'),
    `daemon off;
    master_process off;
    pid nginx.pid;
    events {}
    http {
      ${temporary.join(' ')}
      access_log access.log;
      server {
        listen 127.0.0.1:${port} ssl;
        ssl_certificate cert.pem;
        ssl_certificate_key key.pem;
        location / {
          proxy_pass http://127.0.0.1:${upstream};
          proxy_set_header Host $http_host;
        }
      }
    }`,
  );
  const env = { PATH: `${UNPACKED}:${process.env.PATH}:/usr/sbin` };
  const nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log'], { env, stdio: 'inherit' });
  const exited = once(nginx, 'exit');
  // It writes this file once it listens.
  await expect.poll(() => existsSync(file('nginx.pid'))).toBe(true);
  const key = new X509Certificate(readFileSync(file('cert.pem'))).publicKey.export({ type: 'spki', format: 'der' });
  return {
    keyHash: createHash('sha256').update(key).digest('base64'),
    log: () => readFileSync(file('access.log'), 'utf8'),
    stop: () => {
      nginx.kill();
      return exited;
    },
  };
}
