import { afterEach, expect, test, vi } from 'vitest';
import { dispatch } from '../tools/dispatch';
import { chatWith } from './testing/fake-device';
import { ASK_ALL, profileOf, ticketOf } from './testing/rig';
import { supervised } from './testing/supervised';

let desk = supervised();
afterEach(() => desk.supervisor.close());

async function withSessions(...ids) {
  desk = supervised();
  const sessions = [];
  for (const id of ids) sessions.push(await desk.start(id, profileOf(ASK_ALL)));
  return sessions;
}

const call = (assignment, tool, args = {}, holdMs = 5000) =>
  dispatch(assignment.session, assignment.agent, tool, args, { signal: new AbortController().signal, holdMs });
const cards = () => desk.supervisor.overview().cards;

test('an agent joins the only session, whichever of them came first', async () => {
  await withSessions();
  const early = desk.supervisor.connect('Early');
  expect((await call(early, 'status')).message).toContain('no session');
  const session = await desk.start('a', profileOf(ASK_ALL));
  expect([early.session, desk.supervisor.connect('Late').session]).toEqual([session, session]);
  await session.stop();
  const next = await desk.start('b', profileOf(ASK_ALL));
  expect(early.session).toBe(next);
});

test('with several sessions an agent waits, and hears of none of them', async () => {
  const [, b] = await withSessions('a', 'b');
  const assignment = desk.supervisor.connect('New');
  const waiting = await call(assignment, 'status');
  desk.supervisor.assign(assignment.id, b.id);
  expect((await call(assignment, 'status')).quoted).toContain('Phone b');
  expect(desk.records.b.happenings.at(-1).text).toBe('The agent "New" was assigned by you.');
  await desk.supervisor.close();
  expect(await call(assignment, 'status')).toEqual(waiting);
});

test('an agent whose session stopped stays out of the one that remains, even if it reconnects', async () => {
  const [a] = await withSessions('a');
  const stays = desk.supervisor.connect('Stays');
  desk.supervisor.disconnect(desk.supervisor.connect('Away'));
  const b = await desk.start('b', profileOf(ASK_ALL));
  await a.stop();
  expect(stays.session).toBeUndefined();
  expect(desk.supervisor.connect('Stays').session).toBeUndefined();
  expect(desk.supervisor.connect('Away').session).toBeUndefined();
  expect(desk.supervisor.connect('Stranger').session).toBe(b);
});

test('an agent that was taken out cannot come back by reconnecting', async () => {
  const [a] = await withSessions('a');
  const assignment = desk.supervisor.connect('Out');
  desk.supervisor.assign(assignment.id, undefined);
  expect([assignment.session, desk.supervisor.connect('Out').session]).toEqual([undefined, undefined]);
  desk.supervisor.assign(assignment.id, a.id);
  expect(desk.supervisor.connect('Out').session).toBe(a);
});

test('a move voids tickets and grants, and takes nothing of the old phone along', async () => {
  const [a, b] = await withSessions('a', 'b');
  desk.devices.b.nodes = chatWith('Ben');
  const assignment = desk.supervisor.connect('Mover');
  desk.supervisor.assign(assignment.id, a.id);
  const granted = call(assignment, 'tap', { text: 'Next' });
  await vi.waitUntil(() => cards().length > 0);
  desk.supervisor.answer(cards()[0].id, { choice: 'approve', grant: { scope: 'app', minutes: 5 } });
  expect((await granted).quoted).toContain('Ana');
  const ticket = ticketOf(await call(assignment, 'tap', { text: 'Send' }, 1));
  await vi.waitUntil(() => cards().length > 0);

  desk.supervisor.assign(assignment.id, b.id);
  await vi.waitUntil(() => cards().length === 0);
  expect(a.view().grants).toEqual([]);
  expect(desk.devices.a.inputs).toHaveLength(1);
  expect(desk.records.a.happenings.at(-1).text).toContain('left. You moved the agent.');
  expect((await call(assignment, 'resume', { ticket })).message).toContain('no such ticket');
  const next = call(assignment, 'tap', { text: 'Next' });
  await vi.waitUntil(() => cards().length > 0);
  desk.supervisor.answer(cards()[0].id, { choice: 'approve' });
  const { quoted } = await next;
  expect(quoted).toContain('Ben');
  expect(quoted).not.toContain('Ana');
});

test('a key keeps its agent off other devices, also against a slip by the person', async () => {
  const [a] = await withSessions('a');
  const assignment = desk.supervisor.connect('x', { preview: 'ck_1', name: 'Tester', devices: ['b'] });
  expect(desk.supervisor.overview().agents).toMatchObject([
    { name: 'Tester', key: 'ck_1', session: undefined, barredFrom: [a.id] },
  ]);
  expect(() => desk.supervisor.assign(assignment.id, a.id)).toThrow('not for Phone a');
  const b = await desk.start('b', profileOf(ASK_ALL));
  desk.supervisor.assign(assignment.id, b.id);
  expect(assignment.session).toBe(b);
});
