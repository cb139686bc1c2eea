import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { originOf } from './address';
import { served } from './testing/served';
import { tlsServer } from './testing/tls';

test.each([
  [' Laptop.Tail1234.TS.net/ \n', 'https://laptop.tail1234.ts.net'],
  ['HTTPS://desk.example:443//', 'https://desk.example'],
  ['desk.example.:8443', 'https://desk.example:8443'],
  ['https://bücher.example/#', 'https://xn--bcher-kva.example'],
  ['localhost:9000', 'http://localhost:9000'],
  ['https://localhost:9000', 'https://localhost:9000'],
])('%j is the address %s', (typed, origin) => {
  expect(originOf(typed)).toBe(origin);
});

test.each([
  ['must begin with https', ['http://desk.example', 'http://localhost.example', 'ftp://desk.example']],
  ['IP address', ['100.64.0.1', 'https://[::1]:8443', 'http://127.0.0.1:9000', 'https://0x7f.1', '10.0.0.1.']],
  ['no path', ['desk.example/chaperone', 'desk.example?a=1', 'desk.example/#pair=abc']],
  ['from 1024', ['localhost:81']],
  ['user name', ['https://me:pass@desk.example', 'me@desk.example']],
  ['not a web address', ['', 'two words', 'javascript:alert(1)', '*.example', 'a;b.example', 'a..b', 'a.b:0', 'a\nb']],
])('an address is refused with "%s"', (cause, addresses) => {
  for (const address of addresses) expect(() => originOf(address), address).toThrow(cause);
});

test('Host may be kept or rewritten by a proxy, but another name or Origin is refused', async () => {
  const { paired, companion } = await served({ address: 'https://desk.example:8443' });
  const page = await paired();
  const loopback = `127.0.0.1:${companion.serving.port}`;
  const statusWith = async (headers) => (await page.call('state', {}, headers)).status;
  for (const headers of [
    { host: 'Desk.example' },
    { host: loopback },
    { host: loopback, 'x-forwarded-host': 'desk.example:8443' },
  ])
    expect(await statusWith(headers), JSON.stringify(headers)).toBe(200);
  for (const headers of [
    { host: 'rebound.example' },
    { host: 'rebound.example', 'x-forwarded-host': 'desk.example:8443' },
    { host: 'desk.example.rebound.example' },
    { host: loopback, 'x-forwarded-host': 'rebound.example' },
    { origin: 'https://desk.example' },
    { origin: `http://${loopback}` },
    { origin: 'null' },
    { origin: undefined },
  ])
    expect(await statusWith(headers), JSON.stringify(headers)).toBe(403);
  expect((await page.send('GET', '/', '', { host: 'rebound.example', origin: undefined })).status).toBe(403);
});

test('the port is kept, differs between homes, and is named when it is taken', async () => {
  const [first, second] = [await served({ hasWindow: true }), await served({ hasWindow: true })];
  const { port } = first.companion.serving;
  expect(second.companion.serving.port).not.toBe(port);
  await first.companion.configure({ on: false });
  expect(first.companion.status().origin).toBeUndefined();
  await first.companion.configure({ on: true });
  expect(first.companion.serving.port).toBe(port);
  await second.companion.configure({ address: `localhost:${port}` });
  expect(second.companion.status()).toMatchObject({ on: true, problem: expect.stringContaining(`Port ${port}`) });
});

test('the test of an address passes only if it leads to this Chaperone, and otherwise names the cause', async () => {
  const [{ companion }, other] = [await served({ hasWindow: true }), await served({ hasWindow: true })];
  const check = async (address) => {
    for (const each of [companion, other.companion]) await each.configure({ address });
    const { api, origin, port } = companion.serving;
    return api.probes.test(origin, port);
  };
  const proxyTo =
    ({ serving }, dropped = '') =>
    (incoming, response) => {
      const { method, url: path, headers } = incoming;
      delete headers[dropped];
      const options = { host: '127.0.0.1', port: serving.port, method, path, headers, agent: false };
      incoming.pipe(request(options, (reply) => reply.pipe(response.writeHead(reply.statusCode))));
    };
  let handle = proxyTo(companion);
  const address = await tlsServer((...args) => handle(...args));
  await check(address);
  for (const [cause, handler] of [
    ['refused the test', proxyTo(other.companion)],
    ['refused the test', proxyTo(companion, 'authorization')],
    ['not this Chaperone', (incoming, response) => response.end(JSON.stringify(incoming.headers))],
    ['cannot reach Chaperone', (_, response) => response.writeHead(502).end()],
    ['redirects', (_, response) => response.writeHead(302, { location: '/' }).end()],
  ]) {
    handle = handler;
    await expect(check(address)).rejects.toThrow(cause);
  }
  await expect(check(await tlsServer(handle, { trusted: false }))).rejects.toThrow('not from an authority');
  await expect(check(await tlsServer(handle, { name: 'other.example' }))).rejects.toThrow('for another name');
  const plain = createServer();
  onTestFinished(() => void plain.close());
  await once(plain.listen(0, '127.0.0.1'), 'listening');
  const plainAddress = `https://localhost:${plain.address().port}`;
  await expect(check(plainAddress)).rejects.toThrow('does not answer with HTTPS');
  await once(plain.close(), 'close');
  await expect(check(plainAddress)).rejects.toThrow('Nothing is listening');
});
