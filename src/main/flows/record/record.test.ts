import { expect, test } from 'vitest';
import { button, field, list, rect, row, text } from '../../screen/testing/builders';
import { BANK, CHAT } from '../../session/testing/fake-device';
import { parseFlow } from '../load';
import { $, flowRig } from '../testing/flows';
import { Demonstration } from './demonstration';
import { buildFromTimeline } from './from-timeline';

/** The fake device's nodes are stacked in rows of 120 pixels, from the second. */
async function demonstrating(nodes) {
  const { session, device } = flowRig(['back']);
  device.nodes = nodes;
  const demonstration = new Demonstration(session);
  await demonstration.begin();
  const touch = (phase, y) => demonstration.manualInput({ kind: 'touch', phase, x: 0.5, y: y / 2400 });
  const tap = (y) => Promise.all([touch('down', y), touch('up', y)]);
  const type = async (place, value) => {
    for (const [at, node] of device.nodes.entries()) node.focused = at === place;
    await demonstration.manualInput({ kind: 'text', text: value });
    device.nodes[place].text += device.nodes[place].password ? '•'.repeat(value.length) : value;
  };
  return { session, device, demonstration, tap, type };
}

test('a demonstration keeps selectors and values, and nothing of a password or a blocked app', async () => {
  const { session, device, demonstration, tap, type } = await demonstrating([
    field('Item', { id: 'p:id/item' }),
    field('Password', { password: true }),
    button('Add (1)'),
    button('Add (1)'),
    button('Mug'),
  ]);
  await tap(180);
  await type(0, 'Mug');
  await tap(300);
  await type(1, 'hunter22');
  await tap(540);
  await tap(660);
  for (const away of [{ app: BANK }, { app: CHAT, stateFields: { locked: true } }]) {
    Object.assign(device, away, { nodes: [field('Payee'), button('Transfer')] });
    await type(0, 'Rent');
    await tap(300);
  }
  const builder = await demonstration.finish();
  expect(builder.write(['ITEM']).split('\n')).toEqual([
    `appId: ${CHAT}`,
    'env:',
    '  ITEM: Mug',
    '---',
    '- tapOn:',
    '    id: item',
    `- inputText: ${$('ITEM')}`,
    '- tapOn: Password',
    `- inputText: ${$('SECRET_PASSWORD')}`,
    '- tapOn:',
    '    text: Add \\(1\\)',
    '    index: 1',
    '- tapOn:',
    `    text: ${$('ITEM')}`,
    '    index: 1',
    '',
  ]);
  expect(JSON.stringify([builder.values, builder.view()])).not.toMatch(/hunter|Rent|Transfer|Payee/);
  expect(builder.view().leftOut).toEqual([expect.stringContaining('blocked app')]);
  await demonstration.end();
  expect(session.view().hold).toBeUndefined();
});

test('scrolling becomes a search for the next target, and the phone’s keyboard leaves no taps', async () => {
  const { device, demonstration, tap } = await demonstrating([list([row([text('Mug'), text('£4')])])]);
  for (let notch = 0; notch < 3; notch++)
    await demonstration.manualInput({ kind: 'scroll', x: 0.5, y: 0.1, right: 0, down: 1 });
  await tap(180);
  device.nodes = [field('Note', { focused: true })];
  device.stateFields = {
    windows: [
      { kind: 'app', app: CHAT },
      { kind: 'keyboard', bounds: rect(0, 1600, 1080, 800) },
    ],
  };
  await tap(2000);
  device.nodes[0].text = 'no';
  await demonstration.manualInput({ kind: 'key', key: 'back' });
  const builder = await demonstration.finish();
  expect(builder.view().steps).toEqual(['Scroll down to "Mug"', 'Tap "Mug"', 'Type "no"', 'Hide the keyboard']);
  expect(builder.write([])).toContain('inputText: "no"');
});

test('a range of the timeline becomes a flow of what was done', async () => {
  const { device, record, call } = flowRig(['back']);
  await call('press', { key: 'tab' });
  await call('snapshot');
  await call('type', { text: `Hi ${$('x')}` });
  await call('tap', { text: 'Missing' });
  await call('tap', { text: 'Next', hold_ms: 800 });
  device.nodes = [field('PIN', { password: true, focused: true })];
  await call('type', { text: '90210' });
  const steps = record.steps.map(({ intent, outcome }, at) => ({ ...intent, ...outcome, id: String(at) }));
  const source = { filmstrip: async () => steps, step: async (id) => steps[id] };
  const builder = await buildFromTimeline(source, 'session', '1', '5');
  expect(parseFlow(builder.write([]), 'f')).toMatchObject({
    appId: CHAT,
    steps: [
      { kind: 'launch' },
      { text: `Hi \\${$('x')}` },
      { press: 'long', selector: { text: 'Next' } },
      { text: $('SECRET_PIN') },
    ],
  });
  expect(builder.view().leftOut).toEqual([expect.stringContaining('denied or failed')]);
  await expect(buildFromTimeline(source, 'session', '3', '1')).rejects.toThrow('comes after it');
});

test('a flow types the corrected text, and keeps a step that the person did themselves', async () => {
  const done = { app: CHAT, status: 'done' };
  const withdrawn = { ...done, status: 'failed', withdrawn: true };
  const steps = [
    { ...withdrawn, tool: 'type', arguments: { text: 'Sundy' }, choice: 'correct' },
    { ...done, tool: 'type', arguments: { text: 'Sunday' } },
    { ...withdrawn, tool: 'press', arguments: { key: 'enter' }, choice: 'self' },
  ];
  const source = { filmstrip: async () => steps.map((_, at) => ({ id: `${at}` })), step: async (id) => steps[id] };
  expect((await buildFromTimeline(source, 'session', '0', '2')).view(() => 'Chat')).toEqual({
    steps: ['Open Chat afresh', 'Type "Sunday"', 'Press enter'],
    leftOut: [],
  });
});
