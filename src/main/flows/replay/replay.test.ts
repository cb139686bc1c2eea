import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { OWN_KEY } from '../../../shared/agent-label';
import { FlowSums } from '../../audit/flow-sums';
import { DeviceError } from '../../devices/device';
import { Agent } from '../../gate/agent';
import { button, field, group, list, rect, row, text } from '../../screen/testing/builders';
import { BANK, CHAT } from '../../session/testing/fake-device';
import { ASK_ALL, ASK_RISKY, ticketOf } from '../../session/testing/rig';
import { runOwnFlow } from '../../tools/own-run';
import { FlowLibrary } from '../library';
import { Proposals } from '../proposals';
import { $, flowRig, flowText } from '../testing/flows';

const atOnce = (condition) => `extendedWaitUntil: {${condition}, timeout: 0}`;
const cardOf = (session, words) => expect.poll(() => session.cards()[0]?.summary).toContain(words);
const tapped = ({ inputs }) => inputs.map(({ point }) => point.y);

test('selects as Maestro does: the deepest, a clickable one first, and an index from the top', async () => {
  const steps = [
    'tapOn: open',
    'tapOn: {text: Open, index: 0}',
    'tapOn: {id: price, index: -1}',
    'tapOn: {id: "p:id/box"}',
  ];
  const { device, run } = flowRig(steps);
  device.nodes = [
    text('Open', { bounds: rect(0, 900, 500, 100) }),
    button('Open', { bounds: rect(0, 1200, 500, 100) }),
    button('Open', { bounds: rect(0, 600, 500, 100) }),
    list([row([text('Mug'), text('4', { id: 'p:id/price' })]), row([text('Cup'), text('5', { id: 'p:id/price' })])], {
      bounds: rect(0, 100, 1080, 500),
    }),
    group([], { id: 'p:id/box', bounds: rect(0, 1400, 1080, 200) }),
  ];
  expect((await run()).status).toBe('done');
  expect(tapped(device)).toEqual([1250, 650, 540, 1500]);
});

test('stops an app that is not in front as a routine step only to launch it', async () => {
  const { device, run } = flowRig(['launchApp', 'stopApp: com.example.clock'], {
    defaults: { ...ASK_RISKY, consequential: 'deny' },
  });
  device.app = 'com.example.other';
  expect(await run()).toMatchObject({ status: 'denied', message: expect.stringContaining('step 2') });
  expect(device.changes.map(({ kind }) => kind)).toEqual(['stop', 'launch']);
});

test('waits for a target, stops at the first mismatch with the screen, and goes on from there', async () => {
  const steps = [
    'tapOn: Later',
    'extendedWaitUntil: {visible: Tip, timeout: 0, optional: true}',
    atOnce('visible: Ben'),
    'back',
  ];
  const { device, record, run } = flowRig(steps);
  device.onTree = () => device.treeReads === 2 && device.nodes.push(button('Later'));
  const stopped = await run();
  expect(stopped).toMatchObject({ status: 'failed', quoted: expect.stringContaining('"Ana"') });
  expect(stopped.message).toContain('Stopped at step 3 of 4, on line 5.');
  expect(record.steps.map(({ intent, outcome }) => `${intent.tool} ${outcome.status}`)).toEqual([
    'flow done',
    'wait_for done',
    'tap done',
    'wait_for failed',
    'wait_for failed',
  ]);
  device.nodes = [text('Ben')];
  expect((await run({ from_step: 3 })).status).toBe('done');
  expect(device.inputs.map(({ kind }) => kind)).toEqual(['tap', 'key']);
});

test.each(['visible: Ana', 'notVisible: Nobody'])(
  '%s is not met by a screen that is unreadable or withheld',
  async (condition) => {
    const { device, run } = flowRig([atOnce(`${condition}, optional: true`)]);
    expect((await run()).message).not.toContain('Optional');
    device.app = BANK;
    const withheld = await run();
    expect([withheld.status, JSON.stringify(withheld).includes('Hello')]).toEqual(['denied', false]);
    device.app = CHAT;
    device.tree = () => Promise.reject(new DeviceError('No tree.'));
    expect((await run()).message).toContain('could not be read');
  },
);

test('nothing is absent from a screen that is only partly described', async () => {
  const { device, run } = flowRig([atOnce('notVisible: Error')]);
  device.nodes = [text('Help'), group([], { role: 'web' })];
  expect((await run()).status).toBe('failed');
});

test('one approval covers this run’s routine steps, not its consequential ones or any other call', async () => {
  const { session, device, run, call, answer } = flowRig([`tapOn: ${$('A')}`, 'tapOn: Send'], { defaults: ASK_ALL });
  const running = run({ parameters: ['A=Next'] });
  await cardOf(session, 'Run the flow "Task"');
  expect(session.cards()[0].details).toContainEqual({ label: 'A', value: 'Next' });
  answer('approve');
  await cardOf(session, 'Tap "Send"');
  expect(device.inputs).toHaveLength(1);
  expect((await call('tap', { text: 'Next' }, { holdMs: 50 })).status).toBe('pending');
  expect((await run({ parameters: ['A=Other'] })).message).toContain('Another flow is running');
  answer('approve');
  expect((await running).status).toBe('done');
  expect([device.inputs.length, session.view().grants]).toEqual([2, []]);
});

test('an approval is void once the file has changed, and a cancelled run does no more', async () => {
  const { session, device, file, run, answer } = flowRig(['back'], { defaults: ASK_ALL });
  const changed = run();
  await cardOf(session, 'Run the flow');
  appendFileSync(file, '- tapOn: Next\n');
  answer('approve');
  expect((await changed).message).toContain('the approval is void');
  const cancelled = run();
  await cardOf(session, 'Run the flow');
  session.flowRuns.dismiss();
  expect((await cancelled).status).toBe('denied');
  expect([device.inputs, session.cards(), session.view().grants]).toEqual([[], [], []]);
});

test('the person who denies a step of their own run is given no advice meant for an agent', async () => {
  const { session, home, answer } = flowRig(['tapOn: Send'], { defaults: ASK_RISKY });
  const running = runOwnFlow(session, { load: () => new FlowLibrary(home).load('Task'), parameters: new Map() });
  await cardOf(session, 'Tap "Send"');
  answer('deny');
  await running;
  expect(session.view().flow.problem).toBe('Stopped at step 1 of 1, on line 3.\nYou denied this.');
});

test('the person’s own run is a task with no card but for its consequential steps, and no agent can pass for them', async () => {
  const { session, device, record, home, run, answer } = flowRig(['tapOn: Next', 'tapOn: Send'], { defaults: ASK_ALL });
  const running = runOwnFlow(session, { load: () => new FlowLibrary(home).load('Task'), parameters: new Map() });
  await cardOf(session, 'Tap "Send"');
  answer('approve');
  expect([(await running).status, device.inputs.length, session.view().grants]).toEqual(['done', 2, []]);
  expect(record.happenings.filter(({ kind }) => kind.startsWith('task')).map(({ text }) => text)).toEqual([
    'The flow "Task" began.',
    'The task ended: its flow ran to its end.',
  ]);
  void run({}, { as: new Agent('', { name: 'Flow replay', preview: OWN_KEY }) });
  await cardOf(session, 'Run the flow');
  expect([...new Set(record.steps.map(({ intent }) => intent.task))]).toEqual([1, 2]);
});

test('a flow inside a planned task is asked about outside that task’s apps', async () => {
  const { session, device, call, run, answer } = flowRig(['tapOn: Next'], { defaults: ASK_ALL });
  device.apps = async () => [{ id: 'com.example.clock', name: 'Clock' }];
  const planned = call('propose_plan', { goal: 'Set an alarm', apps: ['Clock'], actions: 5, minutes: 5 });
  await cardOf(session, 'Clock');
  answer('approve');
  await planned;
  void run();
  await cardOf(session, 'Run the flow');
  answer('approve');
  await cardOf(session, 'Tap "Next"');
  expect([session.cards()[0].reasons[0], device.inputs]).toEqual([expect.stringContaining('not among'), []]);
});

test('a long flow yields between inputs, and resume repeats none', async () => {
  const { device, run, call } = flowRig(['back', 'back', 'back']);
  device.delayMs = 10;
  const first = await run({}, { holdMs: 30 });
  expect([first.status, device.inputs.length < 3]).toEqual(['pending', true]);
  expect((await call('resume', { ticket: ticketOf(first) })).status).toBe('done');
  expect(device.inputs).toHaveLength(3);
});

test('no password is recorded, and a selector cannot spell one out', async () => {
  const secrets = [{ name: 'login', value: 'correct-horse', apps: [CHAT], anyField: false }];
  const steps = [`inputText: ${$('SECRET_LOGIN')}`, `inputText: ${$('PIN')}`, atOnce('visible: ".*correct.*"')];
  const { device, record, run } = flowRig(steps, { secrets });
  device.nodes = [field('Password', { password: true, focused: true }), text('It is correct-horse')];
  expect((await run({ parameters: ['PIN=battery'] })).message).toContain('Stopped at step 3');
  expect(device.inputs.map((input) => input.text)).toEqual(['correct-horse', 'battery']);
  expect(JSON.stringify(record.steps.map(({ intent, outcome }) => [intent, outcome]))).not.toMatch(/horse|battery/);
});

test('a swipe from something small goes from its middle towards the edge of the screen', async () => {
  const { device, run } = flowRig(['swipe: {from: Handle, direction: UP}', 'swipe: {from: Handle, direction: LEFT}']);
  device.nodes = [text('Handle', { bounds: rect(480, 1770, 120, 60) })];
  expect((await run()).status).toBe('done');
  expect(device.inputs).toMatchObject([
    { from: { x: 540, y: 1800 }, to: { x: 540, y: 240 } },
    { from: { x: 540, y: 1800 }, to: { x: 108, y: 1800 } },
  ]);
});

test.each([
  [false, 0],
  [true, 1],
])('with centerElement %s, a target low on the screen takes %i more swipes', async (centre, swipes) => {
  const { device, run } = flowRig([`scrollUntilVisible: {element: End, centerElement: ${centre}}`]);
  const showAt = (y) => (device.nodes = [text('End', { bounds: rect(0, y, 500, 100) })]);
  showAt(2100);
  device.onInput = () => showAt(900);
  expect([(await run()).status, device.inputs.length]).toEqual(['done', swipes]);
});

test('eraseText takes only as many characters as it is told', async () => {
  const { device, run } = flowRig(['eraseText: 2', 'eraseText']);
  await run();
  expect(device.inputs.map(({ kind, key }) => key ?? kind)).toEqual(['delete', 'delete', 'clear']);
});

test('an agent sees a proposal only once it is accepted, and never a flow in a blocked app', async () => {
  const { home, call } = flowRig(['back']);
  const yaml = flowText(['tapOn: Planted']);
  const propose = (args) => call('flow', { action: 'propose', name: 'New', yaml, ...args });
  const told = async () =>
    JSON.stringify(await Promise.all(['list', 'show', 'run'].map((action) => call('flow', { action, name: 'New' }))));
  expect((await propose({ name: ' ' })).status).toBe('failed');
  expect((await propose({ yaml: flowText(['runFlow: Task.yaml']) })).message).toContain('has no folder');
  expect((await propose({})).status).toBe('done');
  await new FlowLibrary(home).save('Transfer', yaml.replace(CHAT, BANK));
  expect(await told()).not.toMatch(/New|Planted|Transfer/);
  const [{ name, source, agent }] = new Proposals(home).list([]);
  await new FlowLibrary(home).save(name, source);
  expect([agent, (await call('flow', { action: 'show', name })).quoted]).toEqual(['Agent', '1. Tap "Planted"']);
});

test.each([
  ['', 'done'],
  ['Search', 'failed'],
])('erasing text that stays in a field with the hint %j is %s, since it may be a placeholder', async (hint, status) => {
  const { device, run } = flowRig(['eraseText']);
  const nodes = [field(hint, { text: 'Find a shop', focused: true })];
  Object.assign(device, { nodes, onInput: () => Object.assign(device, { nodes }) });
  expect([(await run()).status, device.inputs.length]).toEqual([status, 1]);
});

test("a payment's card leads with the sum, and says when it is not the last run's", async () => {
  const { device, session, run, answer, home } = flowRig(['tapOn: Pay'], { defaults: ASK_RISKY });
  const cardFor = async (texts, choice) => {
    device.nodes = [...texts.map((each) => text(each)), button('Pay')];
    const running = run();
    await cardOf(session, 'Pay');
    const [card] = session.cards();
    answer(choice);
    await running;
    return card;
  };
  expect(await cardFor(['Total £50.00'], 'approve')).toMatchObject({
    summary: 'Pay £50.00 in chat',
    details: [
      { label: 'Action', value: 'Tap "Pay" in chat' },
      { label: 'Total', value: '£50.00' },
    ],
    warnings: [],
  });
  expect(new FlowSums(home, 'Task', 'later').last).toEqual({ value: '50.00', currency: 'GBP' });
  expect((await cardFor(['Total £96.50'], 'deny')).warnings).toEqual([
    'The sum has changed. The last run of this flow paid £50.00.',
  ]);
  expect((await cardFor(['Total £50.00', 'Renews monthly'], 'deny')).warnings).toEqual(['This payment may repeat.']);
  expect((await cardFor(['Mug £5.00'], 'deny')).summary).toBe('Pay an unknown sum in chat');
});

test('a proposal gets the same reply whether or not it holds a stored secret, which is not kept', async () => {
  const { home, call } = flowRig(['back'], { secrets: [{ name: 'PIN', value: 'bluebird', apps: [CHAT] }] });
  const propose = (guess) => call('flow', { action: 'propose', name: guess[0], yaml: flowText([`tapOn: a ${guess}`]) });
  expect(await propose('bluebird')).toEqual(await propose('starling'));
  expect(
    new Proposals(home)
      .list([])
      .map(({ source }) => /bluebird|starling/.test(source))
      .sort(),
  ).toEqual([false, true]);
});

test.each([
  ['You denied this.', ({ answer }) => answer('deny')],
  ['You cancelled the run.', ({ session }) => session.flowRuns.dismiss()],
  ['You stopped the session.', ({ session }) => session.stop()],
])("the person is told of an agent's flow only: %s", async (cause, stop) => {
  const made = flowRig(['tapOn: Pay'], { defaults: ASK_RISKY });
  made.device.nodes = [button('Pay')];
  const running = made.run();
  await cardOf(made.session, 'Pay');
  await stop(made);
  await running;
  await expect.poll(() => made.session.view().flow.problem).toBe(`Stopped at step 1 of 1, on line 3.\n${cause}`);
});
