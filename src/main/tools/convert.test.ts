import { expect, onTestFinished, test } from 'vitest';
import { rig, ticketOf } from '../session/testing/rig';
import { TOOLS } from './toolbox';

const convert = (tool, args) => TOOLS.find(({ name }) => name === tool).convert(args);

test.each([
  ['tap', { x: '12', y: ' 7.5 ', count: '2' }, { x: 12, y: 7.5, count: 2 }],
  ['tap', { text: 'Go', ref: '', cell: null, x: '', y: null }, { text: 'Go' }],
  ['tap', { x: ' ', y: '0x10' }, { x: ' ', y: '0x10' }],
  ['type', { text: 482913, clear: 'False', submit: 'true' }, { text: '482913', clear: false, submit: true }],
  ['type', { text: 15.1, secret: 1e21, submit: 'yes' }, { text: 15.1, secret: 1e21, submit: 'yes' }],
  ['type', { text: 'null', secret: '' }, { text: 'null' }],
  ['clipboard', { text: '' }, { text: '' }],
  ['flow', { parameters: '["A=1"]' }, { parameters: ['A=1'] }],
  ['batch', { steps: '[{"tool":' }, { steps: '[{"tool":' }],
  [
    'batch',
    { steps: JSON.stringify([{ tool: 'tap', arguments: '{"x":"1","y":2,"ref":""}' }]) },
    { steps: [{ tool: 'tap', arguments: { x: 1, y: 2 } }] },
  ],
])('%s takes %j as %j', (tool, sent, converted) => {
  expect(convert(tool, sent)).toStrictEqual(converted);
});

test('a call joins the ticket of one that differs only in how it was written', async () => {
  const { call, session, record } = rig();
  onTestFinished(() => session.stop());
  const first = await call('tap', { text: 'Next', count: '1', ref: null }, { holdMs: 200 });
  const second = await call('tap', { text: 'Next', count: 1, cell: '' }, { holdMs: 200 });
  expect(ticketOf(second)).toBe(ticketOf(first));
  await expect.poll(() => record.steps.map(({ intent }) => intent.arguments)).toEqual([{ text: 'Next', count: 1 }]);
});
