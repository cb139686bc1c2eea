import { expect, test } from 'vitest';
import { rig as driver } from '../../src/main/devices/android/testing/rig';
import { parseFlow } from '../../src/main/flows/load';
import { buildFromTimeline } from '../../src/main/flows/record/from-timeline';
import { flowRig } from '../../src/main/flows/testing/flows';
import { runOwnFlow } from '../../src/main/tools/own-run';
import { doErrand } from '../testing/errand';

async function demoPhone() {
  const { phone, device, press } = await driver({ size: { width: 360, height: 800 } });
  await press('home');
  const secrets = [{ name: 'password', value: 'battery staple', apps: ['com.example.account'], anyField: false }];
  const { session, record, call } = flowRig(['back'], { device, secrets });
  const step = async (tool, args) => (await call(tool, args)).quoted;
  /** Saves the steps from this one on, and replays them on the phone as they left it. */
  async function replayFrom(first) {
    const steps = record.steps.map(({ intent, outcome, before, after }, at) => ({
      ...intent,
      ...intent.verdict,
      ...outcome,
      id: String(at),
      screenBefore: before?.text,
      screenAfter: after?.text,
    }));
    const source = { filmstrip: async () => steps, step: async (id) => steps[id] };
    const yaml = (await buildFromTimeline(source, '', String(first), steps.at(-1).id)).write([]);
    const { status, message } = await runOwnFlow(session, { load: () => parseFlow(yaml, 'f'), parameters: new Map() });
    expect(status, `${message}\n${yaml}`).toBe('done');
  }
  return { phone, record, step, replayFrom };
}

test('the errand, saved from the timeline, replays', async () => {
  const { phone, step, replayFrom } = await demoPhone();
  await doErrand(step);
  await step('tap', { text: 'Sign out' });
  await replayFrom(0);
  expect([phone.messages.sent, phone.shop.orders, phone.account.signIns].map(({ length }) => length)).toEqual([
    2, 2, 2,
  ]);
});

const [open, home, back] = [
  ['launch_app', { app: 'Messages' }],
  ['press', { key: 'home' }],
  ['press', { key: 'back' }],
];
const tap = (text) => ['tap', { text }];
const send = [['type', { field: 'Message', text: 'Hi' }], tap('Send')];

test.each([
  ['a launch that resumed an inner page', [open, tap('Mum'), home], [open, ...send, tap('Navigate up')]],
  ['no launch, and a step that failed', [open, tap('Mum')], [tap('Missing'), ...send, tap('Navigate up')]],
  ['Back after a resume', 'by hand', [open, back, tap('Mum'), ...send]],
  ['a page that the person opened', 'by hand', [open, ...send]],
  ['a tap on the launcher', [], [tap('Messages'), tap('Mum'), ...send]],
])('a flow that begins with %s replays', async (_name, earlier, chosen) => {
  const { phone, record, step, replayFrom } = await demoPhone();
  if (earlier === 'by hand') phone.openChat('Mum');
  else for (const call of [['stop_app', { app: 'Messages' }], ...earlier]) await step(...call);
  const first = record.steps.length;
  for (const call of chosen) await step(...call);
  await replayFrom(first);
  expect(phone.messages.sent).toHaveLength(2);
});
