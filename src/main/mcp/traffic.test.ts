import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ASK_ALL, profileOf } from '../session/testing/rig';
import { endpointFile, proofOf } from './endpoint';
import { mcpRig } from './testing/rig';

let rig: Awaited<ReturnType<typeof mcpRig>>;
beforeEach(async () => {
  rig = await mcpRig(profileOf(ASK_ALL));
});
afterEach(() => rig.close());

const until = (condition) => vi.waitUntil(condition, { interval: 5, timeout: 15_000 });

test('the socket and HTTP share one limit on connections', async () => {
  await rig.serveHttp();
  const key = rig.keys.create({ name: 'Tester' });
  const first = await rig.viaHttp(key);
  for (let count = 1; count < 32; count++) await rig.viaBridge()('status');
  expect(await rig.viaBridge()('status')).toContain('32 agents are connected');
  await expect(rig.viaHttp(key)).rejects.toThrow('32 agents are connected');
  await first.transport.terminateSession();
  await until(async () => (await rig.viaBridge()('status')).startsWith('done'));
});

test('a flood over many connections leaves ten cards, gives way to other work, and ends with Stop', async () => {
  const steps = [];
  let flooding = true;
  const beat = () => flooding && steps.push(rig.record.steps.length) && setImmediate(beat);
  beat();
  const agents = Array.from({ length: 8 }, () => rig.viaBridge());
  const replies = agents.flatMap((call) =>
    Array.from({ length: 10 }, (_, index) => call('type', { text: `${index}` })),
  );
  let answered = 0;
  for (const reply of replies) void reply.then(() => answered++);
  await until(() => answered === replies.length - 10);
  flooding = false;
  expect(rig.session.cards()).toHaveLength(10);
  expect(Math.max(...steps.map((count, index) => count - (steps[index - 1] ?? 0)))).toBeLessThanOrEqual(2);
  await rig.session.stop();
  expect((await Promise.all(replies)).filter((reply) => reply.includes('stopped the session'))).toHaveLength(10);
  expect(rig.device.inputs).toEqual([]);
});

test('cards that are withdrawn unanswered, again and again, stop coming', async () => {
  const call = rig.viaBridge();
  for (let count = 0; count < 30; count++) {
    const reply = call('tap', { text: 'Send' });
    await until(() => rig.session.cards().length > 0);
    rig.session.interrupt('Withdrawn.');
    await reply;
  }
  expect(await call('tap', { text: 'Send' })).toContain('Too many requests were withdrawn');
});

test('a client that never reads its replies is cut off', async () => {
  const { path, secret } = JSON.parse(readFileSync(endpointFile(rig.home), 'utf8'));
  const socket = connect(path).on('error', () => undefined);
  const send = (message) => socket.write(`${JSON.stringify(message)}\n`);
  send({ nonce: 'n', proof: proofOf(secret, 'bridge', 'n'), holdMs: 1 });
  send({ jsonrpc: '2.0', id: 0, method: 'tools/call', params: { name: 'status' } });
  await until(() => rig.agents().length === 1);
  for (let id = 1; id < 4000; id++) send({ jsonrpc: '2.0', id, method: 'tools/list' });
  await until(() => rig.agents().length === 0);
  socket.destroy();
  expect(await rig.viaBridge()('status')).toMatch(/^done/);
});
