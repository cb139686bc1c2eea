import { createDecipheriv, createECDH, hkdfSync, randomBytes, subtle } from 'node:crypto';
import { globalAgent } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Push } from './push';
import { CompanionStore } from './store';
import { newHome, served } from './testing/served';
import { tlsServer } from './testing/tls';

const bytes = (base64url) => Buffer.from(base64url, 'base64url');

/** RFC 8291, for a message of one record. */
function decrypt(body, browser, auth) {
  const [salt, sender, sealed] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
  const info = Buffer.concat([Buffer.from('WebPush: info\0'), browser.getPublicKey(), sender]);
  const shared = hkdfSync('sha256', browser.computeSecret(sender), auth, info, 32);
  const derive = (use, size) => Buffer.from(hkdfSync('sha256', shared, salt, `Content-Encoding: ${use}\0`, size));
  const cipher = createDecipheriv('aes-128-gcm', derive('aes128gcm', 16), derive('nonce', 12));
  const padded = Buffer.concat([
    cipher.setAuthTag(sealed.subarray(-16)).update(sealed.subarray(0, -16)),
    cipher.final(),
  ]);
  return padded.subarray(0, padded.lastIndexOf(2)).toString();
}

/** RFC 8292. Gives the claims, if `publicKey` signed them. */
async function claimsOf(authorization, publicKey) {
  const [, head, claims, signature, key] = /^vapid t=(.+)\.(.+)\.(.+), k=(.+)$/.exec(authorization);
  const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
  const imported = await subtle.importKey('raw', bytes(publicKey), algorithm, false, ['verify']);
  const isSigned = await subtle.verify(algorithm, imported, bytes(signature), Buffer.from(`${head}.${claims}`));
  return isSigned && key === publicKey && JSON.parse(bytes(claims));
}

/** Subscribes a page to a stand-in for a push service, which replies with `status`. */
async function subscribe(page, status) {
  const [browser, auth, messages] = [createECDH('prime256v1'), randomBytes(16), []];
  const keys = { p256dh: browser.generateKeys('base64url'), auth: auth.toString('base64url') };
  const { publicKey } = (await page.call('state')).push;
  const origin = await tlsServer(async (request, response) => {
    const text = decrypt(await buffer(request), browser, auth);
    messages.push({ text, claims: await claimsOf(request.headers.authorization, publicKey) });
    response.writeHead(status).end();
  });
  expect((await page.call('subscribe', { subscription: { endpoint: `${origin}/one`, keys } })).status).toBe(200);
  return { origin, keys, messages };
}

test('a signed, encrypted message says only that a card waits', async () => {
  const { paired, ask } = await served({ address: 'https://desk.example' });
  const { origin, messages } = await subscribe(await paired(), 201);
  await ask('tap', { text: 'Send' });
  await expect
    .poll(() => messages, { timeout: 20_000 })
    .toMatchObject([{ text: 'A card is waiting.', claims: { aud: origin, sub: 'https://desk.example' } }]);
});

test('cards in a burst share a message, and one that was told of or has gone gets none', async () => {
  const endpoint = await tlsServer((_, response) => response.end());
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const send = vi.spyOn(globalAgent, 'addRequest').mockReturnValue();
  onTestFinished(() => send.mockRestore());
  let cards = [];
  const keys = {
    p256dh: createECDH('prime256v1').generateKeys('base64url'),
    auth: randomBytes(16).toString('base64url'),
  };
  const access = { devices: () => [{ subscription: { endpoint, keys } }] };
  const push = new Push('https://desk.example', new CompanionStore(newHome()), access, () => cards);
  const sentAfter = (ms, ...ids) => {
    cards = ids.map((id) => ({ id, state: 'waiting' }));
    push.followCards();
    vi.advanceTimersByTime(ms);
    return send.mock.calls.length;
  };
  expect([sentAfter(100, 'a'), sentAfter(100, 'a', 'b'), sentAfter(60_000, 'a', 'b', 'c')]).toEqual([1, 1, 2]);
  expect([sentAfter(60_000, 'c'), sentAfter(100, 'd'), sentAfter(100, 'e'), sentAfter(60_000)]).toEqual([2, 3, 3, 3]);
});

test.each([
  [410, false],
  [500, true],
])('after a %i from the push service, the card can be answered and the subscription stays: %s', async (status, on) => {
  const { paired, ask } = await served();
  const page = await paired();
  const { messages, origin, keys } = await subscribe(page, status);
  const subscription = { endpoint: origin.replace('https', 'http'), keys };
  expect((await page.call('subscribe', { subscription })).error).toContain('subscription.endpoint');
  const { card, reply } = await ask('tap', { text: 'Next' });
  await expect.poll(() => messages, { timeout: 20_000 }).toHaveLength(1);
  await page.call('answer', { card, answer: { choice: 'approve' } });
  expect((await reply).status).toBe('done');
  await page.until(({ push }) => push.on === on);
});
