import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Client as NewerClient, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { catalog } from '../../mcp/catalog';
import { endpointFile, MOST_UNREAD_BYTES } from '../../mcp/endpoint';
import { listenForAgents } from '../../mcp/socket-server';
import { mcpRig } from '../../mcp/testing/rig';
import { ASK_ALL, profileOf } from '../../session/testing/rig';

const SEND = { name: 'tap', arguments: { text: 'Send' } };
const INFO = { name: 'Declared', version: '1' };
const newer = (mode) => new NewerClient(INFO, { versionNegotiation: { mode } });

let rig: Awaited<ReturnType<typeof mcpRig>>;
beforeEach(async () => {
  rig = await mcpRig(profileOf(ASK_ALL));
});
afterEach(() => {
  vi.useRealTimers();
  return rig.close();
});

const until = (condition) => vi.waitUntil(condition, { interval: 5, timeout: 10_000 });
const cards = () => rig.session.cards();

const request = (id, method, params = {}) => ({ jsonrpc: '2.0', id, method, params });
const cancellation = (requestId) => ({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } });
const envelope = (version) => ({
  'io.modelcontextprotocol/protocolVersion': version,
  'io.modelcontextprotocol/clientCapabilities': {},
  'io.modelcontextprotocol/clientInfo': INFO,
});
const STATUS = request(1, 'tools/call', { name: 'status' });

function bridge(options = {}) {
  const heard = [];
  const running = rig.bridge((message) => {
    heard.push(message);
    transport.onmessage?.(message);
  }, options);
  const transport = {
    start: async () => {},
    send: async (message) => void running.say(message),
    close: async () => {},
  };
  const ask = async (message) => {
    running.say(message);
    await until(() => heard.length > 0);
    return heard.shift();
  };
  return { ...running, heard, ask, transport };
}

async function approvedTap(client) {
  const reply = client.callTool(SEND);
  await until(() => cards().length > 0);
  const [{ id, agent }] = cards();
  rig.supervisor.answer(id, { choice: 'approve' });
  return [agent, (await reply).content[0].text.split('\n')[0]];
}

test.each([
  ['the SDK', () => new Client(INFO), undefined],
  ['its successor', () => newer('legacy'), '2025-11-25'],
  ['its successor, when it probes', () => newer('auto'), '2026-07-28'],
  ['its successor, when it has only the stateless revision', () => newer({ pin: '2026-07-28' }), '2026-07-28'],
])('%s lists, prompts, calls and cancels', async (_who, make, version) => {
  const client = make();
  await client.connect(bridge().transport);
  expect(client.getNegotiatedProtocolVersion?.()).toBe(version);
  expect(client.getInstructions()).toBe(catalog.instructions);
  expect((await client.listTools()).tools).toEqual(catalog.tools);
  expect((await client.listPrompts()).prompts).toHaveLength(2);
  const { messages } = await client.getPrompt({ name: 'explore_app', arguments: { app: 'Shop' } });
  expect(messages[0].content.text).toContain('use it: Shop');

  const stop = new AbortController();
  const options = { signal: stop.signal };
  const cancelled =
    client instanceof Client ? client.callTool(SEND, undefined, options) : client.callTool(SEND, options);
  await until(() => cards().length > 0);
  stop.abort();
  await expect(cancelled).rejects.toThrow();
  await until(() => cards().length === 0);
  expect(await approvedTap(client)).toEqual(['Declared', 'done']);
  expect(rig.device.inputs).toHaveLength(1);
});

test("over HTTP, the SDK's successor falls back on the handshake", async () => {
  await rig.serveHttp();
  const requestInit = { headers: { Authorization: `Bearer ${rig.keys.create({ name: 'Keyed' })}` } };
  const client = newer('auto');
  onTestFinished(() => client.close());
  await client.connect(new StreamableHTTPClientTransport(new URL(rig.http.url), { requestInit }));
  expect(client.getNegotiatedProtocolVersion()).toBe('2025-11-25');
  expect(await approvedTap(client)).toEqual(['Keyed', 'done']);
  expect(rig.agents()).toHaveLength(1);
});

test('a version is agreed in the handshake, or refused with those that there are', async () => {
  const initialize = (protocolVersion) =>
    request(1, 'initialize', { protocolVersion, capabilities: {}, clientInfo: INFO });
  expect((await bridge().ask(initialize('2024-11-05'))).result.protocolVersion).toBe('2024-11-05');
  expect((await bridge().ask(initialize('1999-01-01'))).result.protocolVersion).toBe('2025-11-25');
  expect(await bridge().ask(request(2, 'tools/call', { ...SEND, _meta: envelope('2099-01-01') }))).toMatchObject({
    error: { code: -32_022, data: { requested: '2099-01-01', supported: expect.arrayContaining(['2026-07-28']) } },
  });
});

test('an agent shows before its first call, but not for a probe, and goes when its client does', async () => {
  const { ask, close } = bridge();
  const _meta = envelope('2026-07-28');
  await ask(request(1, 'server/discover', { _meta }));
  await new Client({ name: 'Older', version: '1' }).connect(bridge().transport);
  const names = () => rig.agents().map(({ name }) => name);
  await expect.poll(names).toEqual(['Older']);
  await ask(request(2, 'tools/list', { _meta }));
  await expect.poll(names).toEqual(['Older', 'Declared']);
  await close();
  await expect.poll(names).toEqual(['Older']);
});

test('a batch is answered as one, a request for a task is ignored, and no request goes unanswered', async () => {
  const { ask } = bridge();
  const status = request('a', 'tools/call', { name: 'status', task: { ttl: 1000 } });
  const cancelled = [request('b', 'tools/call', SEND), cancellation('b')];
  expect(await ask([status, status, ...cancelled, request(0, 'ping')])).toMatchObject([
    { id: 'a', result: { content: [{ text: expect.stringMatching(/^done/) }] } },
    { id: 'a', error: { message: expect.stringContaining('still open') } },
    { id: 0, result: {} },
  ]);
  for (const [bad, id, code] of [
    [[], null, -32_600],
    [null, null, -32_600],
    [{ id: 3 }, 3, -32_600],
    [request({}, 'ping'), null, -32_600],
    [request(4, 'tools/call'), 4, -32_602],
    [request(5, 'resources/list'), 5, -32_601],
    [request('long', 'ping', { text: 'x'.repeat(2 ** 20) }), 'long', -32_600],
  ])
    expect(await ask(bad)).toMatchObject({ id, error: { code } });
  expect(cards()).toEqual([]);
});

test('a waiting call reports progress, and nothing more is said of it once it is cancelled', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const { say, heard } = bridge();
  say(request(0, 'tools/call', { ...SEND, _meta: { progressToken: 0 } }));
  await until(() => cards().length > 0);
  vi.advanceTimersByTime(20_000);
  say(cancellation(0));
  await until(() => cards().length === 0);
  await vi.advanceTimersByTimeAsync(20_000);
  expect(heard.map(({ params }) => params)).toMatchObject([1, 2].map((progress) => ({ progressToken: 0, progress })));
});

test("a call waits for a hold that is longer than the library's own timeout", async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  const { say, heard } = bridge({ holdMs: 200_000 });
  say(request(0, 'tools/call', SEND));
  await until(() => cards().length > 0);
  await vi.advanceTimersByTimeAsync(100_000);
  rig.supervisor.answer(cards()[0].id, { choice: 'approve' });
  await until(() => heard.length > 0);
  expect(heard[0].result.content[0].text).toMatch(/^done/);
});

test('a client that never reads its replies is cut off', async () => {
  const { say, output, ended } = bridge();
  output.pause();
  const lists = Math.ceil((1.1 * MOST_UNREAD_BYTES) / JSON.stringify(catalog.tools).length);
  for (let id = 0; id < lists; id++) say(request(id, 'tools/list'));
  await ended;
  expect(output.destroyed).toBe(true);
});

test.skipIf(process.platform === 'win32')('the key never goes to a socket that cannot prove itself', async () => {
  let received = '';
  const path = join(rig.home, 'other.sock');
  const other = createServer((socket) =>
    socket.on('data', (chunk) => {
      received += chunk;
      socket.write(`${JSON.stringify({ proof: '0'.repeat(64) })}\n`);
    }),
  );
  await once(other.listen(path), 'listening');
  onTestFinished(() => void other.close());
  const file = join(rig.home, 'other.json');
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(endpointFile(rig.home), 'utf8')), path }));
  const { result } = await bridge({ endpointFile: file, key: 'ck_private' }).ask(STATUS);
  expect(result.content[0].text).toMatch(/^failed\nChaperone is not running/);
  expect(received).toContain('nonce');
  expect(received).not.toContain('ck_private');
});

test('a home folder too long for a socket path still works', async () => {
  const home = join(rig.home, 'long'.repeat(30));
  mkdirSync(home);
  const server = await listenForAgents(endpointFile(home), rig);
  const { result } = await bridge({ endpointFile: endpointFile(home) })
    .ask(STATUS)
    .finally(server.close);
  expect(result.content[0].text).toMatch(/^done/);
});
