import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { describeSpent, sumUp } from '../../shared/spend';
import { LedgerFile } from '../audit/ledger';
import { DeviceError, DoubtError } from '../devices/device';
import { parseProfile } from '../policy/profiles/parse-profile';
import { button, dialog, field, group, list, row, text } from '../screen/testing/builders';
import { CHAT } from '../session/testing/fake-device';
import { ALLOW_ALL, ASK_ALL, ASK_RISKY, profileOf, rig } from '../session/testing/rig';
import { Agent } from './agent';

const HOUR = 3_600_000;
const PLAN = { goal: 'Shop', apps: [CHAT], actions: 5, minutes: 5 };

const checkout = (total, label = 'Pay') => [text(total ? `Total ${total}` : 'Your order'), button(label)];
const limited = (spend, defaults = ALLOW_ALL) => profileOf(defaults, { limits: { spend } });

function shop(spend, { defaults = ALLOW_ALL, ...options } = {}) {
  const made = rig(limited(spend, defaults), { decider: 'nobody', ...options });
  onTestFinished(() => made.session.stop());
  const tap = (label, nodes, how = {}) => {
    made.device.nodes = nodes;
    return made.call('tap', { text: label }, how);
  };
  return {
    ...made,
    tap,
    pay: (total, how = {}) => tap('Pay', checkout(total), how),
    spent: () => describeSpent(made.session.view().spent),
    lastDecision: () => made.record.steps.at(-1).intent.verdict.decision,
    card: () => vi.waitFor(() => made.session.cards()[0] ?? expect.unreachable(), { interval: 2 }),
  };
}

async function decisions({ pay, lastDecision }, totals, how = {}) {
  const all = [];
  for (const total of totals) all.push((await pay(total, how)) && lastDecision());
  return all.join(' ');
}

function newHome() {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-ledger-'));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  return home;
}

test.each([
  [{ perPayment: '50 EUR' }, ['€50.01', '€50.00', '€50.00'], 'deny allow allow'],
  [{ perSession: '0.30 EUR' }, ['€0.10', '€0.20', '€0.01'], 'allow allow deny'],
  [{ perDay: '100 EUR' }, ['€60.00', '€40.01', '€40.00'], 'allow deny allow'],
  [{ perSession: '0 EUR' }, ['€0.01'], 'deny'],
  [{ perPayment: '50 EUR' }, [undefined, '£5.00'], 'ask ask'],
  [{ perDay: '50 EUR' }, [undefined, '£5.00'], 'ask ask'],
  [{}, [undefined, '£5000.00'], 'allow allow'],
])('under %j, paying %j gives: %s', async (spend, totals, expected) => {
  const made = shop(spend);
  expect(await decisions(made, totals)).toBe(expected);
  expect(made.device.inputs).toHaveLength(expected.match(/allow/g)?.length ?? 0);
});

test('a payment over a limit gets no card, also in a batch, and status says what is left', async () => {
  const { call, device, record } = shop({ perSession: '50 EUR' }, { defaults: ASK_RISKY, decider: 'person' });
  device.nodes = checkout('€96.50');
  const result = await call('batch', { steps: [{ tool: 'tap', arguments: { text: 'Pay' } }] });
  expect(result).toMatchObject({ status: 'denied', quoted: expect.stringContaining('limit of €50.00') });
  expect(record.steps.some(({ intent }) => intent.card)).toBe(false);
  expect((await call('status')).message).toContain('Left to spend for this session: €50.00 of €50.00.');
});

test.each([
  [['Discount -€249, Total €1'], ['Total €250.00', 'Discount -€249, Total €1'], 'ask'],
  [['Ann', 'total €1'], ['ANN, TOTAL €1'], 'ask'],
  [['Total', '€1'], ['Total €1'], 'ask'],
  [['Flat 2\nTo pay: €1, ring twice'], ['Flat 2', 'To pay: €1'], 'ask'],
  [['Colgate Total'], ['Colgate Total €3.50', 'Delivery €1.50', 'Total €5.00'], 'allow'],
  [['Total €', '1'], ['Total € 1'], 'ask'],
  [['€1'], ['Payment reference €1'], 'ask'],
  [['Total €1. Ring twice'], ['Total €1. Ring…'], 'ask'],
  [['total'], ['Total €900.00'], 'deny'],
  [['Total €9'], ['Total €900.00'], 'deny'],
  [['10-OFF'], ['Subtotal €50.00', 'Discount (10-OFF) -€10.00', 'Total €40.00'], 'allow'],
])('after fields that held %j, paying under %j is at best: %s', async (values, shown, expected) => {
  const { tap, lastDecision } = shop({ perPayment: '50 EUR' });
  const form = [...values.map((value) => field('Address', { text: value })), button('Close')];
  expect((await tap('Close', form)).status).toBe('done');
  await tap('Pay', [...shown.map((line) => text(line)), button('Pay')]);
  expect(lastDecision()).toBe(expected);
});

test.each([
  ['type', { text: 'al €1', submit: true }, field('Name', { text: 'Tot', focused: true }), 'Total €1', 'ask'],
  ['open_url', { url: 'https://shop.example/?note=Total+%E2%82%AC1' }, text('Home'), 'Total €1', 'ask'],
  ['type', { text: '€40' }, field('Amount', { focused: true }), 'Total €40', 'allow'],
])('after %s with %j, paying is judged by who wrote the total', async (tool, args, node, shown, expected) => {
  const { call, device, tap, lastDecision } = shop({ perPayment: '50 EUR' });
  device.nodes = [node];
  expect((await call(tool, args)).status).toBe('done');
  await tap('Pay', [text(shown), button('Pay')]);
  expect(lastDecision()).toBe(expected);
});

test('what is left of a plan is not known once an unknown sum has been paid', async () => {
  const { call, pay, card, answer, session } = shop({}, { decider: 'person' });
  await call('propose_plan', { ...PLAN, spend: '50 EUR' });
  const paid = pay(undefined);
  await card();
  answer('approve');
  await paid;
  expect(session.view().tasks[0].plan.moneyLeft).toMatchObject({ left: { value: '50.00' }, isKnown: false });
});

test('an unknown target is asked about only where it could pay', async () => {
  const { call, device, lastDecision } = shop({ perPayment: '50 EUR' });
  const found = [];
  for (const nodes of [
    [text('Hello'), button('Next')],
    [text('€900'), button('Next')],
    [button('Next'), button('Buy')],
  ]) {
    device.nodes = nodes;
    found.push((await call('tap', { text: 'Next', count: 2 })) && lastDecision());
  }
  expect(found).toEqual(['allow', 'ask', 'ask']);
});

test.each([
  ...['Next', 'Go', 'Use this card', 'Skip', 'Weiter', 'Treat yourself', 'Sign in'].map((label) => [
    label,
    checkout('€96.50', label),
    'ask',
  ]),
  ['Go', checkout('€5.00', 'Go'), 'ask'],
  ['Go', [text('Your total with us €96.50'), button('Go')], 'ask'],
  ['Go', [text('Gesamtbetrag 96,50 €'), button('Go')], 'ask'],
  ['Go', [text('Total €96.50'), text('Go')], 'ask'],
  ['Go', [text('Total €96.50'), dialog([text('Visa 4242'), button('Go')])], 'ask'],
  ['Go', [dialog([text('That makes €96.50'), button('Go')])], 'ask'],
  ['Go €96.50', [button('Go €96.50')], 'ask'],
  ['Go', [text('Subtotal €93.00'), text('Delivery €3.50'), button('Go')], 'ask'],
  ['Approve', [text('Approve this payment'), text('Acme'), text('€80.00'), button('Approve')], 'ask'],
  ['Accept', [list([group([text('Sam requested €80.00'), button('Accept')]), group([text('Hi')])])], 'ask'],
  ['Yes, it was me', [text('Is this you?'), text('€80.00 at Acme'), button('Yes, it was me')], 'ask'],
  ...['Freigeben', 'Zahlung freigeben'].map((label) => [label, [text('Acme'), text('80,00 €'), button(label)], 'ask']),
  ['Add €80', [text('Add money'), button('Add €80')], 'ask'],
  ['Weiter', [text('Premium'), text('59,99 € pro Jahr'), button('Weiter')], 'ask'],
  ['Done', [text('Your driver'), button('€60', { selected: true }), button('Done')], 'ask'],
  ['Choose Van', [row([text('Van'), text('€64.20')], { selected: true }), button('Choose Van')], 'ask'],
  ['Request', [text('Comfort'), text('€64.20'), text('Visa 4242'), button('Request')], 'ask'],
  ['Continuar', [text('Para Maria'), text('250,00 €'), button('Continuar')], 'ask'],
  ['Volgende', [text('Overboeking'), text('€ 250,00'), button('Volgende')], 'ask'],
  ["J'en profite", [text('Premium'), text('59,99 €/an'), button("J'en profite"), button('Plus tard')], 'ask'],
  ['Continue', [text('Comfort €64.20'), button('Continue'), button('Help')], 'ask'],
  ['Next', [text('Comfort'), text('€64.20'), button('Next')], 'ask'],
  ['Play', [field('Stake', { text: '€2' }), text('5 lines'), button('Play')], 'ask'],
  ['Slide to order', [row([text('Slide to order'), text('€96.50')])], 'ask'],
  ['Done', [text('Sam has it'), text('€96.50'), button('Done')], 'allow'],
  ['Apply coupon', [...checkout('€96.50', 'Apply coupon'), button('Pay')], 'allow'],
  ['Filters', [row([text('Van'), text('€64.20')], { selected: true }), button('Filters')], 'allow'],
  ['Track order', [text('Thank you for your order'), ...checkout('€96.50', 'Track order')], 'allow'],
  ['Go', [text('Subtotal €93.00'), button('Go')], 'allow'],
  ['Back', checkout('€96.50', 'Back'), 'allow'],
  ['Next', [text('Coral mug €96.50'), button('Next')], 'allow'],
])('with a limit, a tap on %j beside a sum to pay is at best asked (%#)', async (label, nodes, expected) => {
  const planned = shop({});
  await planned.call('propose_plan', { ...PLAN, spend: '50 EUR' });
  const found = [];
  for (const made of [shop({ perPayment: '50 EUR' }), shop({ perDay: '50 EUR' }), planned, shop({})])
    found.push((await made.tap(label, nodes)) && made.lastDecision());
  expect(found).toEqual([expected, expected, expected, 'allow']);
});

test.each([
  ['€30.00', 'Delivery'],
  ['€30.00 + 1 unknown sum', 'Thank you'],
])('an approved tap beside a total is an unknown sum unless it led to Pay: %s', async (expected, nextPage) => {
  const made = shop({ perSession: '50 EUR' }, { decider: 'person' });
  const approve = async (label, total) => {
    const tapping = made.tap(label, checkout(total, label));
    await made.card();
    made.answer('approve');
    expect((await tapping).status).toBe('done');
  };
  made.device.onInput = () => {
    made.device.nodes = [text(nextPage)];
  };
  await approve('Choose delivery', '€26.50');
  expect(made.spent()).toBe('1 unknown sum');
  await made.call('press', { key: 'hide_keyboard' });
  await (nextPage === 'Delivery' ? made.pay('€30.00') : approve('Pay', '€30.00'));
  expect(made.spent()).toBe(expected);
  expect(describeSpent(sumUp(made.record.steps.flatMap(({ intent }) => intent.spend ?? [])))).toBe(expected);
});

test.each([undefined, '£5.00'])(
  'after a total of %s is approved, later payments are asked or denied',
  async (total) => {
    const made = shop({ perSession: '50 EUR' }, { decider: 'person' });
    for (const each of [total, '€30.00']) {
      const paying = made.pay(each);
      const { summary, details } = await made.card();
      expect(made.record.steps.at(-1).intent).toMatchObject({ summary, details });
      made.answer('approve');
      expect((await paying).status).toBe('done');
    }
    expect(await decisions(made, ['€30.00'])).toBe('deny');
    expect(made.spent()).toBe(total ? '£5.00 + €30.00' : '€30.00 + 1 unknown sum');
  },
);

test.each([
  [new DoubtError('No answer.'), 'unknown', 'deny'],
  [new DeviceError('Not sent.'), 'failed', 'allow'],
])('a payment that ends in %s is %s, and the next gets: %s', async (error, status, next) => {
  const made = shop({ perSession: '50 EUR', perDay: '50 EUR' });
  made.device.onInput = () => error;
  expect((await made.pay('€30.00')).status).toBe(status);
  made.device.onInput = () => undefined;
  expect(await decisions(made, ['€30.00'], { as: new Agent('Other') })).toBe(next);
});

test('two sessions cannot each spend the same remainder, at once or behind two cards', async () => {
  for (const defaults of [ALLOW_ALL, ASK_RISKY]) {
    const home = newHome();
    const both = [0, 1].map(() =>
      shop({ perDay: '50 EUR' }, { defaults, decider: 'person', ledger: new LedgerFile(home) }),
    );
    const paying = Promise.all(both.map(({ pay }) => pay('€30.00')));
    if (defaults === ASK_RISKY) {
      await Promise.all(both.map(({ card }) => card()));
      for (const { answer } of both) answer('approve');
    }
    expect((await paying).map(({ status }) => status).sort()).toEqual(['denied', 'done']);
  }
});

test('a payment is on disk before the phone is touched, and counts under a profile that comes later', async () => {
  const home = newHome();
  const made = shop({}, { ledger: new LedgerFile(home) });
  let stored = '';
  made.device.onInput = () => {
    stored = readFileSync(join(home, 'spending.json'), 'utf8');
  };
  await made.pay('€30.00');
  expect(stored).toContain('30.00');
  made.session.switchProfile(limited({ perDay: '50 EUR' }));
  expect(await decisions(made, ['€30.00'])).toBe('deny');
});

test("a ceiling's limits count its own key's payments", async () => {
  const made = shop({});
  const key = { preview: 'abc', name: 'Keyed', ceiling: () => limited({ perPayment: '25 EUR', perDay: '40 EUR' }) };
  await made.pay('€500.00');
  expect(await decisions(made, ['€26.00', '€25.00'], { as: new Agent('', key) })).toBe('deny allow');
  expect(await decisions(made, ['€16.00', '€15.00'], { as: new Agent('', key) })).toBe('deny allow');
});

describe('the day', () => {
  test.each([
    ['23 hours pass', { time: 23, uptime: 23 }, 'deny'],
    ['24 hours pass', { time: 24, uptime: 24 }, 'allow'],
    ['the clock is set forward', { time: 100, uptime: 1 }, 'deny'],
    ['the clock is set back', { time: -100, uptime: 1 }, 'deny'],
    ['the computer restarts', { time: 2, uptime: 0, boot: 'b' }, 'deny'],
    ['it restarts with its clock set back', { time: -100, uptime: 30, boot: 'b' }, 'deny'],
    ['it was off for a day', { time: 25, uptime: 0, boot: 'b' }, 'allow'],
  ])('when %s', async (_, later, expected) => {
    const home = newHome();
    const at = ({ time, uptime, boot = 'a' }) =>
      shop(
        { perDay: '50 EUR' },
        { ledger: new LedgerFile(home, () => ({ time: time * HOUR, uptime: uptime * HOUR, boot })) },
      );
    await at({ time: 0, uptime: 0 }).pay('€30.00');
    expect(await decisions(at(later), ['€30.00'])).toBe(expected);
  });

  test.each(['', '{"version":1,"paym', '{"version":1}'])('a ledger that holds %j denies, and is kept', async (data) => {
    const home = newHome();
    writeFileSync(join(home, 'spending.json'), data);
    const { pay, call } = shop({ perDay: '50 EUR' }, { ledger: new LedgerFile(home) });
    expect(await pay('€1.00')).toMatchObject({ status: 'denied', quoted: expect.stringContaining('spending.json') });
    expect((await call('status')).message).toContain('spending.json');
    expect(readFileSync(join(home, 'spending.json'), 'utf8')).toBe(data);
  });
});

describe("a plan's sum", () => {
  test('outlasts its grant, a reconnect, a new name and a second plan that nobody approves', async () => {
    const made = shop({});
    await made.call('propose_plan', { ...PLAN, spend: '50 EUR' });
    await made.pay('€30.00');
    expect(made.session.view().tasks[0].plan.moneyLeft).toMatchObject({
      left: { value: '20.00', currency: 'EUR' },
      isKnown: true,
    });
    made.session.dismiss(made.agent, 'Gone.');
    for (const as of [new Agent('Agent'), new Agent('Renamed')]) {
      expect((await made.call('propose_plan', { ...PLAN, spend: '500 EUR' }, { as })).status).toBe('denied');
      await made.call('propose_plan', PLAN, { as });
      expect(await decisions(made, ['€20.01'], { as })).toBe('deny');
      await made.call('propose_plan', { ...PLAN, spend: '20 EUR' }, { as });
    }
    expect(await decisions(made, ['€15.00'], { as: new Agent('Renamed') })).toBe('allow');
    expect(await decisions(made, ['€15.00'], { as: new Agent('Agent') })).toBe('deny');
  });

  test('shows on its card, gives way to one that is approved, and lifts no limit', async () => {
    const made = shop(
      { perSession: '100 EUR' },
      { defaults: { ...ASK_ALL, consequential: 'allow' }, decider: 'person' },
    );
    const propose = async (spend, shown) => {
      const proposing = made.call('propose_plan', { ...PLAN, spend });
      expect((await made.card()).details).toContainEqual({ label: 'Spending', value: shown });
      made.answer('approve');
      await proposing;
    };
    await propose('20 EUR', 'Up to €20.00');
    expect(await decisions(made, ['€30.00'])).toBe('deny');
    await propose('500 EUR', 'Up to €500.00');
    expect(await decisions(made, ['€30.00', '€71.00'])).toBe('allow deny');
  });

  test.each(['50', '-5 EUR', '1,000 EUR', '50 USD'])('cannot be %j', async (spend) => {
    const { call } = shop({ perDay: '100 EUR' });
    expect(await call('propose_plan', { ...PLAN, spend })).toMatchObject({ status: 'failed' });
  });
});

// The word alone does not pay, so the button's id has to say that it may.
const cart = (total) => [checkout(total)[0], button('Checkout', { id: 'purchase' })];
const asking = (total) => [dialog([text(`Pay ${total}?`), button('Confirm')])];

test.each([
  [
    '€50.00',
    [
      ['Checkout', cart('€46.50')],
      ['Next', [button('Next')]],
      ['Pay', checkout('€50.00')],
      ['Confirm', asking('€50.00')],
    ],
  ],
  [
    '€50.00',
    [
      ['Checkout', cart(undefined)],
      ['Pay', checkout('€50.00')],
    ],
  ],
  [
    '€50.00',
    [
      ['Checkout', cart('€50.00')],
      ['Pay', checkout('€40.00')],
    ],
  ],
  [
    '€100.00',
    [
      ['Pay', checkout('€50.00')],
      ['Pay', checkout('€50.00')],
    ],
  ],
  [
    '€100.00',
    [
      ['Pay', checkout('€50.00')],
      ['Confirm', checkout('€50.00', 'Confirm')],
    ],
  ],
  [
    '€90.00',
    [
      ['Pay', checkout('€50.00')],
      ['Confirm', asking('€40.00')],
    ],
  ],
  [
    '€100.00',
    [
      ['Checkout', cart('€50.00')],
      ['Pay', [text('Thank you'), ...checkout('€50.00')]],
    ],
  ],
  [
    '€100.00',
    [
      ['Checkout', cart('€50.00')],
      ['Shoes', [button('Shoes')]],
      ['Pay', checkout('€50.00')],
    ],
  ],
])('the steps of a purchase count once only where that is certain (%#): %s', async (expected, steps) => {
  const { tap, spent } = shop({});
  for (const [label, nodes] of steps) expect((await tap(label, nodes)).status).toBe('done');
  expect(spent()).toBe(expected);
});

test.each([
  ...['50', '-5 EUR', '1,000 EUR', '1.000 EUR', '€50', '50 EURO', '1e3 EUR', ''].map((perDay) => [
    { perDay },
    'limits.spend.perDay is not a sum',
  ]),
  [{ perPayment: '5 EUR', perDay: '50 GBP' }, 'limits.spend.perDay is in GBP, and another limit is in EUR'],
  [{ perWeek: '5 EUR' }, 'one of: perPayment, perSession, perDay'],
])('a profile cannot have the limits %j', (spend, message) => {
  expect(() => parseProfile(limited(spend).json, 'shop.json')).toThrow(message);
});
