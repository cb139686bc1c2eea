import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Client as NewerClient, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { catalog } from '../../mcp/catalog';
import { endpointFile } from '../../mcp/endpoint';
import { listenForAgents } from '../../mcp/socket-server';
import { mcpRig } from '../../mcp/testing/rig';
import { ASK_ALL, profileOf } from '../../session/testing/rig';
import { Relay } from './relay';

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

function bridge(home = rig.home) {
  const heard = [];
  const terms = { endpointFile: endpointFile(home), holdMs: 20_000, key: undefined };
  const relay = new Relay(catalog, terms, (line) => {
    heard.push(JSON.parse(line));
    transport.onmessage?.(JSON.parse(line));
  });
  const say = (message) => relay.fromClient(JSON.stringify(message));
  const transport = { start: async () => {}, send: async (message) => void say(message), close: async () => {} };
  return { heard, say, transport };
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
  const { say, heard } = bridge();
  for (const protocolVersion of ['2024-11-05', '1999-01-01'])
    await say({ id: 1, method: 'initialize', params: { protocolVersion, clientInfo: { name: 7 } } });
  const _meta = { 'io.modelcontextprotocol/protocolVersion': '2099-01-01' };
  await say({ id: 2, method: 'tools/call', params: { ...SEND, _meta } });
  expect(heard).toMatchObject([
    { result: { protocolVersion: '2024-11-05' } },
    { result: { protocolVersion: '2025-11-25' } },
    { error: { code: -32_022, data: { requested: '2099-01-01', supported: expect.arrayContaining(['2026-07-28']) } } },
  ]);
  await until(() => rig.agents().length > 0);
});

test('a batch is answered as one, a wish for a task is ignored, and no request goes unanswered', async () => {
  const { say, heard } = bridge();
  const status = { id: 'a', method: 'tools/call', params: { name: 'status', task: { ttl: 1000 } } };
  await say([status, status, { method: 'notifications/initialized' }, { id: 0, method: 'ping' }]);
  expect(heard.pop()).toMatchObject([
    { id: 'a', result: { content: [{ text: expect.stringMatching(/^done/) }] } },
    { id: 'a', error: { message: expect.stringContaining('still open') } },
    { id: 0, result: {} },
  ]);
  for (const bad of [[], null, { id: 3 }, { id: {}, method: 'ping' }, { id: 4, method: 'tools/call' }]) await say(bad);
  expect(heard.map(({ id, error }) => [id, error.code])).toEqual([
    [null, -32_600],
    [null, -32_600],
    [3, -32_600],
    [null, -32_600],
    [4, -32_602],
  ]);
});

test('a waiting call reports progress, and nothing more is said of it once it is cancelled', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const { say, heard } = bridge();
  const call = say({ id: 0, method: 'tools/call', params: { ...SEND, _meta: { progressToken: 0 } } });
  await until(() => cards().length > 0);
  vi.advanceTimersByTime(20_000);
  await Promise.all([call, say({ method: 'notifications/cancelled', params: { requestId: 0 } })]);
  await until(() => cards().length === 0);
  vi.advanceTimersByTime(20_000);
  expect(heard.map(({ params }) => params)).toMatchObject([1, 2].map((progress) => ({ progressToken: 0, progress })));
});

test('a home folder too long for a socket path still works', async () => {
  const home = join(rig.home, 'long'.repeat(30));
  mkdirSync(home);
  const server = await listenForAgents(endpointFile(home), rig);
  const { say, heard } = bridge(home);
  await say({ id: 1, method: 'tools/call', params: { name: 'status' } }).finally(server.close);
  expect(heard[0].result.content[0].text).toMatch(/^done/);
});
