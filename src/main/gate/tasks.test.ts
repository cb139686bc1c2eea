import { afterEach, expect, test, vi } from 'vitest';
import { CHAT } from '../session/testing/fake-device';
import { ALLOW_ALL, ASK_ALL, ASK_RISKY, profileOf, rig } from '../session/testing/rig';
import { Agent } from './agent';

const PLAN = { goal: 'Answer Ana', apps: [CHAT], actions: 2, minutes: 5 };
const OTHER = 'com.example.other';

afterEach(() => vi.useRealTimers());

async function answered({ call, session, answer }, tool, args, more = {}) {
  const reply = call(tool, args);
  await expect.poll(() => session.cards()).toHaveLength(1);
  const [card] = session.cards();
  answer('approve', more);
  return { card, ...(await reply) };
}

const tasksOf = ({ record }) => record.steps.map(({ intent }) => `${intent.tool} ${intent.task}`);

test.each([
  ['allows all', ALLOW_ALL],
  ['asks when risky', ASK_RISKY],
  ['only observes', { observe: 'allow' }],
])('under a profile that %s, a plan opens a task with no card, and a note ends it', async (_name, defaults) => {
  const { call, session, record } = rig(profileOf(defaults));
  expect((await call('propose_plan', PLAN)).status).toBe('done');
  expect(session.view().tasks).toMatchObject([{ number: 1, plan: { goal: 'Answer Ana', actionsLeft: 2 } }]);
  await call('note', { text: 'Sent', outcome: 'done' });
  expect([session.view().tasks, record.happenings.map(({ kind }) => kind)]).toEqual([[], ['task', 'task-ended']]);
});

test('a task keeps its agent to its apps, though the profile allows everything', async () => {
  const { call, device } = rig(profileOf(ALLOW_ALL), { decider: 'nobody' });
  await call('propose_plan', PLAN);
  device.app = OTHER;
  const refused = await call('tap', { text: 'Next' });
  expect([refused.status, refused.quoted]).toEqual(['denied', expect.stringContaining('not among those of the task')]);
  expect((await call('open_url', { url: 'https://example.com' })).status).toBe('denied');
  expect(device.changes).toEqual([]);
  expect((await call('press', { key: 'back' })).status).toBe('done');
  expect((await call('tap', { text: 'Next' }, { as: new Agent('Another') })).status).toBe('done');
  await call('note', { text: 'Gave up', outcome: 'failed' });
  expect((await call('tap', { text: 'Next' })).status).toBe('done');
});

test('a task that has used up its routine actions is asked about the next, until a new plan replaces it', async () => {
  const setup = rig(profileOf(ALLOW_ALL));
  await setup.call('propose_plan', PLAN);
  for (const text of ['Next', 'Send', 'Next']) await setup.call('tap', { text });
  expect(setup.session.view().tasks).toMatchObject([{ actions: 3, plan: { actionsLeft: 0 } }]);
  expect((await answered(setup, 'tap', { text: 'Next' })).card.reasons[0]).toContain('used up');
  await setup.call('propose_plan', PLAN);
  expect((await setup.call('tap', { text: 'Next' })).status).toBe('done');
  expect(setup.session.view().tasks).toMatchObject([{ number: 2, actions: 1 }]);
});

test("a plan's approval ends with its task, and a plan that is denied leaves the task as it was", async () => {
  const setup = rig(profileOf(ASK_ALL));
  await answered(setup, 'propose_plan', PLAN);
  const second = setup.call('propose_plan', { ...PLAN, goal: 'Something else' });
  await expect.poll(() => setup.session.cards()).toHaveLength(1);
  setup.answer('deny');
  await second;
  expect(setup.session.view()).toMatchObject({ tasks: [{ plan: { goal: 'Answer Ana' } }], grants: [{}] });
  await setup.call('note', { text: 'Sent', outcome: 'done' });
  expect(setup.session.view().grants).toEqual([]);
});

test('work with no plan is one task until it pauses, and a plan takes in the looks that led up to it', async () => {
  vi.useFakeTimers({ toFake: ['Date', 'performance'] });
  const setup = rig(profileOf(ALLOW_ALL));
  await setup.call('tap', { text: 'Next' });
  await setup.call('tap', { text: 'Next' }, { as: new Agent('Agent') });
  vi.advanceTimersByTime(11 * 60_000);
  await setup.call('snapshot');
  await setup.call('propose_plan', PLAN);
  await setup.call('note', { text: 'Nothing to do', outcome: 'done' });
  await setup.call('tap', { text: 'Next' });
  await setup.call('propose_plan', PLAN);
  expect(tasksOf(setup)).toEqual([
    'tap 1',
    'tap 1',
    'snapshot 2',
    'propose_plan 2',
    'note 2',
    'tap 3',
    'propose_plan 4',
  ]);
});

test('the first routine card in an app offers to allow the rest there, for that task alone', async () => {
  const setup = rig(profileOf(ASK_ALL));
  const { card } = await answered(setup, 'tap', { text: 'Next' }, { allowRoutine: true });
  expect(card.routineIn).toBe(setup.device.appName(CHAT));
  expect((await setup.call('tap', { text: 'Next' })).status).toBe('done');
  const send = await answered(setup, 'tap', { text: 'Send' }, { allowRoutine: true });
  expect([send.card.routineIn, setup.session.view().grants.length]).toEqual([undefined, 1]);
  await setup.call('note', { text: 'Sent', outcome: 'done' });
  expect(setup.session.view().grants).toEqual([]);
});

test('a plain approval takes up no offer, and the offer is not made twice', async () => {
  const setup = rig(profileOf(ASK_ALL));
  await answered(setup, 'tap', { text: 'Next' });
  const { card } = await answered(setup, 'tap', { text: 'Next' }, { allowRoutine: true });
  expect([card.routineIn, setup.session.view().grants]).toEqual([undefined, []]);
});

test.each([
  ['a plan', (setup) => answered(setup, 'propose_plan', PLAN), ['A plan in']],
  ['a pause', () => vi.advanceTimersByTime(11 * 60_000), []],
])('routine input that was allowed for a task ends when %s closes that task', async (_name, close, left) => {
  vi.useFakeTimers({ toFake: ['Date', 'performance'] });
  const setup = rig(profileOf(ASK_ALL));
  await answered(setup, 'tap', { text: 'Next' }, { allowRoutine: true });
  await close(setup);
  await setup.call('snapshot');
  expect(setup.session.view().grants).toMatchObject(left.map((start) => ({ summary: expect.stringContaining(start) })));
});

test('a plan shows the id of an app that shares its name', async () => {
  const setup = rig(profileOf(ASK_ALL));
  const apps = [CHAT, OTHER].map((id) => ({ id, name: 'Chat' }));
  Object.assign(setup.device, { apps: async () => apps, appName: () => 'Chat' });
  const { card } = await answered(setup, 'propose_plan', { ...PLAN, apps: [OTHER] });
  expect(card.details.at(-1)).toEqual({ label: expect.stringContaining('Another app'), value: OTHER });
});

test('a password in a goal, a question or a note is not stored', async () => {
  const setup = rig(profileOf(ASK_ALL));
  const words = 'Sign in with Tr0ub4dor&3x';
  expect((await answered(setup, 'propose_plan', { ...PLAN, goal: words })).card.claim).toBe(words);
  await answered(setup, 'ask_human', { message: words });
  await setup.call('note', { text: words, outcome: 'done' });
  const stored = JSON.stringify(setup.record.steps.map(({ intent }) => intent));
  expect([stored.includes('Sign in with'), stored.includes('Tr0ub4dor')]).toEqual([true, false]);
});
