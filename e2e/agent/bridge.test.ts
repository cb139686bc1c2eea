import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { getEncoding } from 'js-tiktoken';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bridgeFor, readReply } from '../testing/agent';
import { PICTURE_SIZED, workplace } from '../testing/serve';

// The tests share one computer and one agent, in this order. The app is closed at first, and runs from the second on.
let place = null;
let agent = null;
beforeAll(async () => {
  place = await workplace(PICTURE_SIZED);
  agent = await place.agent();
});
afterAll(() => place.close());

test('lists a small, flat set of tools and gives its prompts while the app is closed, and says how to open it', async () => {
  const { tools } = await agent.client.listTools();
  expect(tools.length).toBeLessThanOrEqual(25);
  expect(getEncoding('o200k_base').encode(JSON.stringify(tools)).length).toBeLessThanOrEqual(2600);
  expect(JSON.stringify(tools)).not.toMatch(/anyOf|oneOf|allOf|\$ref|"type":\[/);
  const readOnly = tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name);
  expect(readOnly).toEqual(['status', 'snapshot', 'screenshot', 'wait_for', 'list_apps']);
  const { messages } = await agent.client.getPrompt({ name: 'supervised_task', arguments: { task: 'Pay $& now' } });
  expect(messages[0].content.text).toContain('supervision: Pay $& now\n');
  await expect(agent.client.getPrompt({ name: 'explore_app' })).rejects.toThrow(/-32602.*needs the argument app/);
  await expect(agent.client.getPrompt({ name: 'other' })).rejects.toThrow('no such prompt');
  expect(await agent.call('snapshot')).toMatchObject({
    status: 'failed',
    isError: true,
    text: expect.stringContaining('open the Chaperone app'),
  });
});

test('survives the app starting later, dying in mid-call and starting again, and replays nothing', async () => {
  const { phone } = place;
  const first = await place.serve('test-device');
  phone.openChat('Mum');
  expect((await agent.call('snapshot')).text).toContain('button "Send"');

  phone.fault('hang-after-input');
  const tap = agent.call('tap', { text: 'Navigate up' });
  await expect.poll(() => phone.inputs.length).toBe(1);
  await first.stop('SIGKILL');
  expect((await tap).status).toBe('unknown');

  phone.fault('hang-after-input', false);
  await place.serve('test-device');
  expect((await agent.call('snapshot')).status).toBe('done');
  expect(phone.inputs).toHaveLength(1);
  const { stdout } = await place.run('audit', 'search', 'Navigate', '--json');
  expect(stdout.trim().split('\n').map(JSON.parse)).toContainEqual(
    expect.objectContaining({ agent: 'Test agent', tool: 'tap', status: 'unknown' }),
  );
});

test("works with the SDK's successor as the client", async () => {
  const client = new Client({ name: 'Newer', version: '2' }, { versionNegotiation: { mode: 'auto' } });
  await client.connect(new StdioClientTransport(bridgeFor(place.home)));
  expect(readReply(await client.callTool({ name: 'status', arguments: {} })).text).toContain('Profile: Test device');
  expect(client.getNegotiatedProtocolVersion()).toBe('2026-07-28');
  await client.close();
});

test.skipIf(process.platform === 'win32')(
  'the socket is private, and says nothing to a caller without the secret',
  async () => {
    const { path } = JSON.parse(readFileSync(join(place.home, 'endpoint.json'), 'utf8'));
    expect([place.home, path, join(place.home, 'endpoint.json')].map((file) => statSync(file).mode & 0o777)).toEqual([
      0o700, 0o600, 0o600,
    ]);
    const socket = connect(path).resume();
    socket.write(`${JSON.stringify({ nonce: 'n', proof: '0'.repeat(64), holdMs: 1 })}\n`);
    await once(socket, 'close');
    expect(socket.bytesRead).toBe(0);
  },
);

test('garbage and an overlong message get errors, and the connection goes on', async () => {
  const { command, args } = bridgeFor(place.home);
  const bridge = spawn(command, args, { env: place.env });
  const lines = createInterface(bridge.stdout)[Symbol.asyncIterator]();
  const exchange = async (line) => {
    bridge.stdin.write(`${line}\n`);
    return JSON.parse((await lines.next()).value);
  };
  const call = (id, name, rest) =>
    JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: rest } });
  expect((await exchange('{oops')).error.code).toBe(-32700);
  expect(await exchange(call(1, 'type', { text: 'x'.repeat(3_000_000) }))).toMatchObject({
    id: 1,
    error: { message: expect.stringContaining('limit') },
  });
  expect((await exchange(call(0, 'status', {}))).result.content[0].text).toMatch(/^done/);
  bridge.stdin.end();
  expect(await once(bridge, 'exit')).toEqual([0, null]);
});

test('a request that is piped in is answered before the bridge exits', async () => {
  const { command, args } = bridgeFor(place.home);
  const bridge = spawn(command, args, { env: place.env });
  bridge.stdin.end(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' })}\n`);
  const [answer, exit] = await Promise.all([json(bridge.stdout), once(bridge, 'exit')]);
  expect(answer.result.tools).toContainEqual(expect.objectContaining({ name: 'tap' }));
  expect(exit).toEqual([0, null]);
});

test('a flood of calls is refused, not queued', async () => {
  const replies = await Promise.all(Array.from({ length: 300 }, () => agent.call('snapshot')));
  expect(replies.filter(({ text }) => text.includes('Too many calls')).length).toBeGreaterThan(150);
  expect(replies[0].status).toBe('done');
});
