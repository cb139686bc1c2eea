import { once } from 'node:events';
import { request } from 'node:http';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ASK_ALL, profileOf } from '../session/testing/rig';
import { mcpRig } from './testing/rig';

const INITIALIZE = {
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'Raw', version: '1' } },
};
const SEND = { method: 'tools/call', params: { name: 'tap', arguments: { text: 'Send' } } };

let rig: Awaited<ReturnType<typeof mcpRig>>;
let key = '';

beforeEach(async () => {
  rig = await mcpRig(profileOf(ASK_ALL));
  key = rig.keys.create({ name: 'Tester' });
  await rig.http.followSettings();
  expect(rig.http.url).toBeUndefined();
  await rig.serveHttp();
});
afterEach(() => {
  vi.useRealTimers();
  return rig.close();
});

async function post(message, more = {}) {
  const usual = { authorization: `Bearer ${key}`, accept: 'application/json, text/event-stream' };
  const headers = { ...usual, 'content-type': 'application/json', ...more };
  const body = typeof message === 'string' ? message : JSON.stringify({ jsonrpc: '2.0', id: 0, ...message });
  const [response] = await once(request(rig.http.url, { method: 'POST', headers, agent: false }).end(body), 'response');
  return response;
}
async function statusOf(...args) {
  const response = await post(...args);
  await text(response);
  return response.statusCode;
}
const inSession = ({ sessionId }) => ({ 'mcp-session-id': sessionId });
const until = (condition) => vi.waitUntil(condition, { interval: 5, timeout: 10_000 });
const cards = () => rig.session.cards();

test('a real client works through it under its key, and leaves', async () => {
  const { call, transport } = await rig.viaHttp(key);
  const reply = call('tap', { text: 'Send' });
  await until(() => cards().length > 0);
  expect(cards()[0].agent).toBe('Tester');
  rig.supervisor.answer(cards()[0].id, { choice: 'approve' });
  expect(await reply).toMatch(/^done/);
  await transport.terminateSession();
  expect(rig.agents()).toEqual([]);
});

test('it serves the prompts', async () => {
  const { client } = await rig.viaHttp(key);
  expect((await client.listPrompts()).prompts).toHaveLength(2);
  const { messages } = await client.getPrompt({ name: 'explore_app', arguments: { app: 'Shop' } });
  expect(messages[0].content.text).toContain('use it: Shop');
  await expect(client.getPrompt({ name: 'explore_app' })).rejects.toThrow(/-32602.*needs the argument app/);
});

test('it needs a key, a loopback Host, its own Origin and a message of a sane size', async () => {
  const own = new URL(rig.http.url);
  expect(await statusOf(INITIALIZE, { origin: own.origin })).toBe(200);
  expect(await statusOf(INITIALIZE, { authorization: '' })).toBe(401);
  expect(await statusOf(INITIALIZE, { authorization: 'Bearer ck_wrong' })).toBe(401);
  for (const host of [`rebound.example:${own.port}`, 'localhost.example'])
    expect(await statusOf(INITIALIZE, { host })).toBe(403);
  for (const origin of ['https://page.example', 'null', 'http://127.0.0.1:1'])
    expect(await statusOf(INITIALIZE, { origin })).toBe(403);
  expect(await statusOf('{oops')).toBe(400);
  expect(await statusOf(SEND)).toBe(400);
  expect(await statusOf({ ...INITIALIZE, padding: 'x'.repeat(2 ** 20) })).toBe(413);
  expect(rig.record.steps).toEqual([]);
});

test('a session answers only to its own key, until that is revoked', async () => {
  const { transport } = await rig.viaHttp(key);
  const other = { authorization: `Bearer ${rig.keys.create({ name: 'Other' })}` };
  expect(await statusOf({ method: 'ping' }, { ...inSession(transport), ...other })).toBe(404);
  const open = await post(SEND, inSession(transport));
  await until(() => cards().length > 0);
  rig.keys.revoke(key.slice(0, 11));
  expect(await text(open)).toContain('The person revoked the key.');
  expect(await statusOf({ method: 'ping' }, inSession(transport))).toBe(401);
});

test('a dropped or cancelled request voids its call, and the session goes on', async () => {
  const { transport, call } = await rig.viaHttp(key);
  const dropped = await post(SEND, inSession(transport));
  await until(() => cards().length > 0);
  dropped.destroy();
  await until(() => cards().length === 0);

  const cancelled = await post({ ...SEND, id: 7 }, inSession(transport));
  await until(() => cards().length > 0);
  await statusOf({ id: undefined, method: 'notifications/cancelled', params: { requestId: 7 } }, inSession(transport));
  expect(await text(cancelled)).toBe('');
  await until(() => cards().length === 0);
  expect(await call('snapshot')).toMatch(/^done/);
  expect(rig.device.inputs).toEqual([]);
});

test('a session ends when it is idle, or is the stalest of too many', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const sessions = [];
  for (let count = 0; count < 9; count++) {
    const response = await post(INITIALIZE);
    await text(response);
    sessions.push({ 'mcp-session-id': response.headers['mcp-session-id'] });
  }
  const ping = (index) => statusOf({ method: 'ping' }, sessions[index]);
  expect(await ping(0)).toBe(404);
  await vi.advanceTimersByTimeAsync(29 * 60_000);
  expect(await ping(1)).toBe(200);
  await vi.advanceTimersByTimeAsync(2 * 60_000);
  expect([await ping(1), await ping(2)]).toEqual([200, 404]);
});

test('a port in use is reported, and switching off ends every session', async () => {
  await rig.viaHttp(key);
  const squatter = createServer().listen(0, '127.0.0.1');
  await once(squatter, 'listening');
  rig.keys.changeSettings({ port: squatter.address().port });
  await rig.http.followSettings();
  squatter.close();
  expect([rig.http.url, rig.http.problem]).toEqual([undefined, expect.stringContaining('using that port')]);
  await rig.serveHttp();
  await rig.viaHttp(key);
  rig.keys.changeSettings({ http: false });
  await rig.http.followSettings();
  expect([rig.http.url, rig.http.problem, rig.agents()]).toEqual([undefined, undefined, []]);
});
