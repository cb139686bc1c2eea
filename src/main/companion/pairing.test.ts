import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterEach, expect, test, vi } from 'vitest';
import { CompanionStore } from './store';
import { served } from './testing/served';

const secretOf = (link) => link.split('#pair=')[1];

afterEach(() => vi.restoreAllMocks());

test('a link pairs one device, even when two race, and outlives a cancelled or unverified prompt', async () => {
  const { newPage, newLink, companion } = await served();
  const [link, pages] = [newLink(), [newPage(), newPage()]];
  await pages[0].call('beginPairing', { link: secretOf(link), name: 'Cancelled' });
  for (const fault of [{ verified: false }, { origin: 'https://other.example' }, { rpId: 'other.example' }])
    expect((await pages[0].pair(link, 'Faulty', fault)).error).toContain('not accepted');
  expect(companion.canAsk()).toBe(false);
  const replies = await Promise.all(pages.map((page) => page.pair(link)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 401]);
  expect(companion.status().devices).toMatchObject([{ name: 'Pixel' }]);
  expect(companion.canAsk()).toBe(true);
  const stored = readFileSync(companion.store.path, 'utf8');
  for (const secret of [secretOf(link), pages[0].token || pages[1].token]) expect(stored).not.toContain(secret);
  expect(statSync(companion.store.path).mode & 0o777).toBe(0o600);
});

test.each([
  ['with the wall clock held back', performance],
  ['while the computer sleeps', Date],
])('a link ends after five minutes %s', async (_, clock) => {
  const { newPage, newLink } = await served();
  const [page, link, start] = [newPage(), secretOf(newLink()), clock.now()];
  const time = vi.spyOn(clock, 'now').mockReturnValue(start + 290_000);
  const options = await page.call('beginPairing', { link, name: 'Late' });
  expect(options.status).toBe(200);
  time.mockReturnValue(start + 300_000);
  expect((await page.call('pair', { link, passkey: page.passkey.create(options) })).status).toBe(401);
  time.mockRestore();
  expect(await page.call('beginPairing', { link, name: 'Late' })).toHaveProperty('error');
});

test('names are cleaned and limited, and no two read alike', async () => {
  const { paired, newPage, newLink, companion } = await served();
  for (const name of ['Pixel', ' pi\u200bxel\u202e\n', 'x'.repeat(40), 'x'.repeat(40)]) await paired(name);
  const names = companion.status().devices.map(({ name }) => name);
  expect(names).toEqual(['Pixel', 'pixel (2)', 'x'.repeat(40), `${'x'.repeat(36)} (2)`]);
  for (const name of ['', '\u3164 \u2800', 'x'.repeat(41)])
    expect((await newPage().pair(newLink(), name)).error).toMatch(/^Give/);
});

test('in the window, a device gets nothing until the person confirms its code', async () => {
  const { newPage, newLink, companion } = await served({ hasWindow: true });
  const [page, { pairing }] = [newPage(), companion.serving.api];
  const { code: first } = await page.pair(newLink());
  expect(companion.status().pairing).toEqual({ name: 'Pixel', code: first });
  expect([(await page.call('state')).status, (await page.signIn()).status]).toEqual([403, 401]);
  pairing.cancel();
  expect(() => pairing.confirm(first)).toThrow('has ended');
  expect((await page.call('state')).status).toBe(401);
  const { code } = await page.pair(newLink());
  expect(() => pairing.confirm('other')).toThrow('has ended');
  pairing.confirm(code);
  expect(await page.call('state')).toMatchObject({ status: 200, name: 'Pixel' });
});

test('a pairing outlives a restart, but the window never trusts one that serve made', async () => {
  const first = await served();
  const [page, { home }] = [await first.paired(), first];
  await first.companion.close();
  const window = await served({ home, hasWindow: true });
  expect([(await page.call('state')).status, (await page.signIn()).status]).toEqual([401, 401]);
  const confirmed = await window.paired('Tablet');
  await window.companion.close();
  await served({ home });
  for (const each of [page, confirmed]) expect((await each.call('state')).status).toBe(200);
});

test('a device works only at the address where it was paired, and both addresses stay blocked', async () => {
  const { paired, newPage, companion } = await served({ hasWindow: true, address: 'old.example' });
  const page = await paired();
  await companion.configure({ address: 'new.example' });
  expect((await Object.assign(newPage(), { token: page.token }).call('state')).status).toBe(401);
  await companion.configure({ on: false });
  expect(companion.addresses()).toEqual(['https://new.example', 'https://old.example']);
  await companion.configure({ on: true, address: 'old.example' });
  expect((await page.call('state')).status).toBe(200);
});

test('a passkey signs in once for each challenge, and only for a challenge of this server', async () => {
  const page = await (await served()).paired();
  const options = await page.call('beginSignIn');
  expect(options.allowCredentials).toBeUndefined();
  const signIn = (given, faults) => page.call('signIn', { signature: page.passkey.get(given, faults) });
  expect((await signIn(options, { verified: false })).status).toBe(401);
  expect((await signIn({ ...options, challenge: `A${options.challenge.slice(1)}` })).status).toBe(401);
  page.token = (await signIn(options)).token;
  expect((await page.call('state')).status).toBe(200);
  expect((await signIn(options)).status).toBe(401);
});

test('revoking from another process ends an open wait, and leaves other devices alone', async () => {
  const { paired, home, companion } = await served();
  const [page, other] = [await paired(), await paired('Tablet')];
  const { revision: after } = await page.call('state');
  // The one that is refused shows that the others are open.
  const waits = Array.from({ length: 9 }, () => page.call('state', { after }));
  expect((await Promise.race(waits)).status).toBe(429);
  new CompanionStore(home).revoke(companion.status().devices[0].id);
  expect((await Promise.all(waits)).filter(({ status }) => status === 401)).toHaveLength(8);
  expect([(await page.signIn()).status, (await other.call('state')).status]).toEqual([401, 200]);
});

test('a damaged file pairs nobody, is named, and is not written over', async () => {
  const { paired, companion, home } = await served({ hasWindow: true });
  const page = await paired();
  writeFileSync(companion.store.path, '{"version":1,');
  expect(await page.call('state')).toEqual({ status: 401, error: expect.not.stringContaining('damaged') });
  expect(companion.canAsk()).toBe(false);
  expect(companion.status().problem).toContain('companion.json is damaged');
  await expect(served({ home })).rejects.toThrow('companion.json is damaged');
  await expect(companion.configure({ on: false })).rejects.toThrow('companion.json is damaged');
  expect(readFileSync(companion.store.path, 'utf8')).toBe('{"version":1,');
});

test('an unpaired browser gets one refusal for everything, and its flood locks nobody out', async () => {
  const { paired, newPage, newLink, ask, session, companion } = await served();
  const [page, stranger, link] = [await paired(), newPage(), newLink()];
  const { card } = await ask('tap', { text: 'Next' });
  const input = { card, answer: { choice: 'approve' }, session: session.id, link: 'guess', name: 'Guess' };
  const refusal = await stranger.signIn();
  expect(refusal.status).toBe(401);
  for (const name of ['state', 'picture', 'answer', 'stop', 'beginPairing', 'pair', 'signIn', 'test', 'constructor'])
    expect(await stranger.call(name, input), name).toEqual(refusal);
  for (const path of ['/../main/cli.js', '/%2e%2e/main/cli.js', '/api/state'])
    expect((await stranger.send('GET', path)).status).toBe(404);
  expect((await stranger.send('GET', '/none')).headers).toMatchObject({
    'cache-control': 'no-store',
    'referrer-policy': 'no-referrer',
    'content-security-policy': expect.stringMatching(/^default-src 'none'.*frame-ancestors 'none'$/),
  });
  expect((await stranger.send('POST', '/api/signIn', ' '.repeat(100_000))).status).toBe(413);

  vi.spyOn(performance, 'now').mockReturnValue(performance.now());
  const flood = await Promise.all(Array.from({ length: 101 }, () => stranger.call('state')));
  expect(flood.map(({ status }) => status)).toContain(429);
  const idle = Array.from({ length: 257 }, () => connect(companion.serving.port, '127.0.0.1').resume());
  await Promise.race(idle.map((socket) => once(socket, 'close')));
  for (const reply of [await page.call('state'), await page.signIn(), await newPage().pair(link)])
    expect(reply.status).toBe(200);
  for (const socket of idle) socket.destroy();
});

test('a connection that piles up requests is closed, since each reply would wait in memory', async () => {
  const { companion } = await served();
  const socket = connect(companion.serving.port, '127.0.0.1');
  const ask = (headers = '') => `GET /none HTTP/1.1\r\nHost: localhost\r\n${headers}\r\n`;
  socket.write(ask().repeat(49) + ask('Connection: close\r\n'));
  const replies = (await text(socket).catch(() => '')).split('HTTP/1.1 404').length - 1;
  expect(replies).toBeLessThan(50);
});

test('false sign-ins under a passkey’s id, which a bundle shows, do not use up that device’s allowance', async () => {
  const { paired, newPage } = await served();
  const [page, stranger] = [await paired(), newPage()];
  const { id } = page.passkey.get(await page.call('beginSignIn'));
  const signature = { ...stranger.passkey.get(await stranger.call('beginSignIn')), id, rawId: id };
  vi.spyOn(performance, 'now').mockReturnValue(performance.now());
  await Promise.all(Array.from({ length: 101 }, () => stranger.call('signIn', { signature })));
  expect((await page.signIn()).status).toBe(200);
});
