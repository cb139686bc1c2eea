import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { describe, expect, onTestFinished, test } from 'vitest';
import { centreOf, pictureSize, scalePoint } from '../../shared/geometry';
import { DeviceError } from '../devices/device';
import { button, node, phoneState, rect, text } from '../screen/testing/builders';
import { BANK, CHAT } from '../session/testing/fake-device';
import { DrawingDevice, drawn } from '../session/testing/fake-reader';
import { ALLOW_ALL, ASK_ALL, ASK_RISKY, profileOf, rig } from '../session/testing/rig';

const { size } = phoneState();
const CANVAS = node({ type: 'android.view.SurfaceView', description: 'Game view', bounds: rect(0, 0, 1080, 2400) });
const at = (x, y) => scalePoint({ x, y }, size, pictureSize(size));

function game(lines, { defaults = ASK_RISKY, nodes = [CANVAS], profile = {}, ...options } = {}) {
  const device = Object.assign(new DrawingDevice(), { lines, nodes });
  const running = rig(profileOf(defaults, profile), { device, reader: device.reader, ...options });
  /** Approves the card of a tap after `meanwhile`, and denies one that comes back. */
  const approveAfter = async (target, meanwhile = () => undefined) => {
    const reply = running.call('tap', target);
    await expect.poll(() => running.session.cards()).toHaveLength(1);
    const [card] = running.session.cards();
    meanwhile();
    running.answer('approve');
    const denying = setInterval(() => running.session.cards()[0]?.state === 'waiting' && running.answer('deny'), 10);
    await reply.finally(() => clearInterval(denying));
    return { card, ran: device.inputs.length > 0 };
  };
  return { ...running, device, approveAfter };
}

describe('a hole is read', () => {
  const popUp = { kind: 'app', app: CHAT, bounds: rect(100, 900, 880, 400), unfocusable: true };
  test.each([
    ['a canvas', { nodes: [CANVAS] }],
    ['a view of its own under a title', { nodes: [text('Game'), node({ bounds: rect(0, 300, 1080, 2100) })] }],
    ['an app that describes nothing', { nodes: [] }],
    ['an empty web view', { nodes: [node({ role: 'web', bounds: rect(0, 300, 1080, 1800) })] }],
    ['a pop-up', { nodes: [button('Help')], stateFields: { windows: [{ kind: 'app', app: CHAT }, popUp] } }],
    ['a screen with no tree', { tree: () => Promise.reject(new DeviceError('It never came to rest.')) }],
  ])('%s', async (_, fields) => {
    const { call, device, record } = game([drawn('Play', 1000)], { decider: 'nobody' });
    Object.assign(device, fields);
    expect((await call('snapshot')).quoted).toMatch(/\[e\d+\] "Play" from picture$/);
    expect((await call('tap', { text: 'Play' })).status).toBe('done');
    expect(device.inputs).toMatchObject([{ point: centreOf(device.lines[0].bounds) }]);
    expect(record.steps.at(-1).intent).toMatchObject({ target: { label: 'Play', locator: { text: 'Play' } } });
    expect(device.readings).toHaveLength(1);
  });

  test('for waits, and for scrolling until a text shows', async () => {
    const { call, device } = game([drawn('Loading', 1000)], { defaults: ALLOW_ALL });
    expect((await call('wait_for', { text: 'Loading', gone: true, timeout_ms: 0 })).status).toBe('failed');
    device.onInput = () => Object.assign(device, { lines: [drawn(`Level ${device.inputs.length}`, 1000)] });
    expect((await call('swipe', { direction: 'up', until_text: 'Level 2' })).status).toBe('done');
    expect(device.inputs).toHaveLength(2);
    expect((await call('wait_for', { text: 'Loading', gone: true, timeout_ms: 0 })).status).toBe('done');
  });

  test('for a flow', async () => {
    const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
    onTestFinished(() => rmSync(home, { recursive: true }));
    mkdirSync(join(home, 'flows'));
    const steps = '- tapOn: Play\n- assertVisible: Level 1\n- assertNotVisible: Play\n';
    writeFileSync(join(home, 'flows', 'Start.yaml'), `appId: ${CHAT}\n---\n${steps}`);
    const { call, device } = game([drawn('Play', 1000)], { home, decider: 'nobody' });
    device.onInput = () => Object.assign(device, { lines: [drawn('Level 1', 400)] });
    expect((await call('flow', { action: 'run', name: 'Start' })).status).toBe('done');
    expect(device.inputs).toMatchObject([{ point: centreOf(drawn('Play', 1000).bounds) }]);
  });

  test('with refs that last through jitter, and not through another sum', async () => {
    const { call, device } = game([drawn('Play again', 600), drawn('Pay $4.99', 1400)]);
    const refs = async () => (await call('snapshot')).quoted.match(/e\d+(?=\] "P)/g);
    const [play, pay] = await refs();
    device.lines = [drawn('PIayagain.', 603, { x: 197 }), drawn('Pay $499', 1400)];
    expect(await refs()).toEqual([play, expect.not.stringMatching(pay)]);
  });

  test('apart from what the tree describes, and from the status bar', async () => {
    const nodes = [CANVAS, button('Pause', { bounds: rect(150, 2200, 300, 120) })];
    const { call, device } = game([drawn('9:41', 10), drawn('Play', 1000), drawn('II', 2230)], { nodes });
    device.stateFields.windows = [
      { kind: 'app', app: CHAT },
      { kind: 'bar', bounds: rect(0, 0, 1080, 90) },
    ];
    expect((await call('snapshot')).quoted.match(/".*" from picture/g)).toEqual(['"Play" from picture']);
  });

  test('again if another window came up meanwhile', async () => {
    const { call, device } = game([drawn('Play', 1000)]);
    device.onRead = () => Object.assign(device, { nodes: [button('Rate us')], stateFields: { focus: 'dialog' } });
    expect((await call('tap', { text: 'Play' })).status).toBe('failed');
    expect(device.inputs).toEqual([]);
  });

  test('or left as it is if reading fails', async () => {
    const { call, device } = game([drawn('Play', 1000)], { decider: 'nobody' });
    device.reader.read = () => Promise.reject(new Error('No model.'));
    expect((await call('snapshot')).quoted).toMatch(/partial: the app draws(?!.*Play)/s);
    expect((await call('tap', at(250, 1020))).status).toBe('denied');
  });
});

describe('nothing is read', () => {
  const secrets = [{ name: 'LOGIN', apps: [CHAT], anyField: true, value: 'ana@example.com' }];
  const rows = [400, 1200, 2000].map((y) => button('Next', { bounds: rect(0, y, 1080, 120) }));
  test.each([
    ['on a described screen', {}, { nodes: [button('Next')] }],
    ['on its background', {}, { nodes: [node({ bounds: rect(0, 0, 1080, 2400) }), ...rows] }],
    ['in a blocked app', { profile: { apps: { block: [BANK] } } }, { app: BANK }],
    ['in an app that has not been let in', { hasWindow: true, decider: 'nobody' }, {}],
    ['where a secret could show', { secrets }, {}],
    ['beside a code in the tree', {}, { nodes: [CANVAS, text('Your verification code is 482913')] }],
    ['in a black picture', {}, { black: true }],
  ])('%s', async (_, options, fields) => {
    const { call, device } = game([drawn('Play', 1000)], options);
    Object.assign(device, fields);
    await call('snapshot', {}, { holdMs: 300 });
    expect(device.readings).toEqual([]);
  });
});

test('a drawn code gets a handle, and is painted over in every picture', async () => {
  const { call, device, record } = game([drawn('Your verification code is', 900), drawn('482913', 1000)]);
  const snapshot = await call('snapshot');
  expect(snapshot.quoted).toContain('"[code:1]" from picture');
  const pen = createCanvas(1, 1).getContext('2d');
  const { x, y } = at(205, 1005);
  pen.drawImage(await loadImage((await call('screenshot')).images[0]), -x, -y);
  expect(pen.getImageData(0, 0, 1, 1).data[0]).toBeLessThan(100);
  expect(JSON.stringify([snapshot.quoted, record.steps])).not.toContain('482913');

  device.lines = [drawn('482913', 1200)];
  device.reader.read = () => Promise.reject(new Error('No model.'));
  expect((await call('screenshot')).status).toBe('denied');
});

test('what is typed into a drawn field is not stored when it is read back', async () => {
  const { call, device, record } = game([drawn('Name', 900)], { defaults: ALLOW_ALL });
  device.onInput = () => Object.assign(device, { lines: [drawn('Name', 900), drawn('marmalade sky', 1000)] });
  expect((await call('type', { text: 'marmalade sky' })).quoted).toContain('"marmalade sky" from picture');
  expect(JSON.stringify(record.steps)).not.toContain('marmalade');
});

describe('a touch on drawn words', () => {
  const statusOf = async (lines, { tool = 'tap', args = at(230, 1020), locale = undefined, ...options } = {}) => {
    const { call, device } = game(lines, { decider: 'nobody', ...options });
    device.stateFields = { locale };
    return (await call(tool, args)).status;
  };

  test.each([
    ['alone', [drawn('Continue', 1000)]],
    ['above a purchase', [drawn('Play', 1000), drawn('Buy gems $4.99', 1200)]],
    ['that turn a question down', [drawn('Delete your save?', 600), drawn('Cancel', 1000)]],
  ])('is routine %s', async (_, lines) => expect(await statusOf(lines)).toBe('done'));

  test.each([
    ['they are risky', [drawn('Buy 100 gems', 1000)]],
    ['they hold a price', [drawn('Gems $4.99', 1000)]],
    ['they hold a price whose sign was not read', [drawn('Gems 4,99', 1000)]],
    ['the reader is unsure', [drawn('Play', 1000, { confidence: 0.7 })]],
    ['they run together', [drawn('Buynow', 1000)]],
    ['they run together around a verb', [drawn('Yesdeleteit', 1000)]],
    ['they are garbled', [drawn('KynuTb', 1000)]],
    ['their script is not read', [drawn('Далее', 1000)]],
    ["the app's script is not read", [drawn('OK', 1000)], { locale: 'ru-RU' }],
    ['they are an icon', [drawn('X', 1000)]],
    ['it is beside them', [drawn('Play', 1000)], { args: at(700, 1020) }],
    ['a price is beside them', [drawn('Starter pack', 1000), drawn('$4.99', 1000, { x: 800 })]],
    ['a price is under them', [drawn('Starter pack', 1000), drawn('$4.99', 1200)]],
    ['they go ahead with a price', [drawn('Total $4.99', 300), drawn('Continue', 1000)]],
    ['they answer a risky question', [drawn('Delete your save?', 600), drawn('Sure thing', 1000)]],
    ['it is a double tap', [drawn('Play', 1000)], { args: { text: 'Play', count: 2 } }],
    ['it is a drag', [drawn('Play', 1000)], { tool: 'swipe', args: { ...at(230, 1020), to_x: 120, to_y: 100 } }],
    [
      'it scrolls a screen with no tree',
      [drawn('Play', 1000)],
      { tool: 'swipe', args: { direction: 'up' }, nodes: [] },
    ],
  ])('is consequential if %s', async (_, lines, options = {}) => expect(await statusOf(lines, options)).toBe('denied'));

  test('passes the rules, but none allows a doubtful one', async () => {
    const ruled = (decision) => ({ profile: { rules: [{ labels: ['Play'], decision }] }, defaults: ASK_ALL });
    expect(await statusOf([drawn('Play', 1000)], ruled('allow'))).toBe('done');
    expect(await statusOf([drawn('Play', 1000), drawn('$4.99', 1080)], ruled('allow'))).toBe('denied');
    expect(await statusOf([drawn('Play', 1000)], { ...ruled('deny'), defaults: ALLOW_ALL })).toBe('denied');
  });
});

describe('an approval', () => {
  const shop = ({ price = '$4.99', to = 'For Ana', score = 120, item = '100 gems' } = {}) => [
    drawn(`Score ${score}`, 200),
    drawn(to, 300),
    drawn(item, 1400),
    drawn(`Pay ${price}`, 1600),
  ];

  test.each([
    ['on the words', { text: 'Pay' }],
    ['beside the words', at(800, 1620)],
  ])('%s binds the text around it', async (_, target) => {
    const ranAfter = async (change) => {
      const { approveAfter, device } = game(shop());
      return (await approveAfter(target, () => Object.assign(device, { lines: shop(change) }))).ran;
    };
    expect(await ranAfter({ price: '$499.00' })).toBe(false);
    expect(await ranAfter({ price: '$499' })).toBe(false);
    expect(await ranAfter({ item: '10 gems' })).toBe(false);
    expect(await ranAfter({ item: '100gems|', score: 950 })).toBe(true);
  });

  test('on drawn words binds those far from it too, and its card quotes them', async () => {
    const { approveAfter, device } = game(shop());
    const { card, ran } = await approveAfter({ text: 'Pay' }, () =>
      Object.assign(device, { lines: shop({ to: 'For Eve' }) }),
    );
    expect(ran).toBe(false);
    expect(card).toMatchObject({
      summary: 'Pay $4.99 in chat',
      binds: expect.arrayContaining([{ label: 'Amounts', value: '$4.99' }]),
    });
  });

  test.each([
    [{ price: '$499.00' }, false],
    [{ score: 7 }, true],
  ])('holds through %o while the last picture is being read: %s', async (change, runs) => {
    const { approveAfter, device } = game(shop());
    const onRead = () => Object.assign(device, { lines: shop(change) });
    const meanwhile = () => Object.assign(device, { lines: shop({ score: 1 }), onRead });
    expect((await approveAfter({ text: 'Pay' }, meanwhile)).ran).toBe(runs);
  });

  const fill = (pen, style, ...box) => Object.assign(pen, { fillStyle: style }).fillRect(...box);
  const sky = (pen, from, to) => {
    const gradient = pen.createLinearGradient(0, 800, 1080, 1200);
    gradient.addColorStop(0, from);
    gradient.addColorStop(1, to);
    fill(pen, gradient, 0, 0, 1080, 2400);
  };
  const pause = (pen) => [510, 550].map((x) => fill(pen, '#fff', x, 970, 20, 60));
  const stop = (pen) => fill(pen, '#fff', 510, 970, 60, 60);
  const icon = node({ role: 'image', clickable: true, bounds: rect(480, 940, 120, 120) });

  describe.each([
    ['an unlabelled icon', [text('Player'), icon]],
    ['a spot on a canvas', [CANVAS]],
  ])('of %s', (_, nodes) => {
    test.each([
      ['is void if it becomes another', false, (pen) => [sky(pen, '#036', '#063'), stop(pen)]],
      ['is void if it goes', false, (pen) => sky(pen, '#036', '#063')],
      ['holds if the background moves', true, (pen) => [sky(pen, '#703', '#147'), pause(pen)]],
      [
        'holds if a cursor blinks',
        true,
        (pen) => [sky(pen, '#036', '#063'), pause(pen), fill(pen, '#fff', 584, 970, 4, 60)],
      ],
      [
        'holds if the clock moves',
        true,
        (pen) => [sky(pen, '#036', '#063'), pause(pen), fill(pen, '#fff', 40, 20, 90, 40)],
      ],
    ])('%s', async (_, runs, paint) => {
      const { approveAfter, device } = game([], { nodes });
      device.paint = (pen) => [sky(pen, '#036', '#063'), pause(pen)];
      expect((await approveAfter(at(540, 1000), () => Object.assign(device, { paint }))).ran).toBe(runs);
    });
  });
});

describe("a card warns of a target's pixels", () => {
  const warningsOn = async (label, words) => {
    const nodes = [button(label, { bounds: rect(100, 960, 880, 140) })];
    const { approveAfter, device } = game([drawn(words, 1000)], { nodes, defaults: ASK_ALL });
    const { card } = await approveAfter({ text: label });
    expect(device.readings).toEqual([[expect.objectContaining({ y: 0.4, height: 140 / 2400 })]]);
    return card.warnings.join();
  };

  test('that say more than its label', async () => {
    expect(await warningsOn('Next', 'Pay $499')).toContain('reads "Pay $499"');
    expect(await warningsOn('Pay $4.99', 'Pay $4')).toContain('reads "Pay $4"');
    expect(await warningsOn('Next', 'Pay with 4111 1111 1111 1111')).toContain('"Pay with [redacted]"');
  });

  test('and of no others', async () => {
    expect(await warningsOn('Next', 'Continue')).toBe('');
    expect(await warningsOn('Pay $4.99', 'PAY $ 4.99')).toBe('');
  });
});

describe('a link inside a sentence', () => {
  const nodes = [
    text('Read our Privacy Policy first, or delete account data here', { bounds: rect(100, 980, 900, 200) }),
  ];
  const lines = [drawn('Read our Privacy Policy first,', 1000), drawn('or delete account data here', 1080)];

  test('is tapped where the picture shows it', async () => {
    const { call, device, record } = game(lines, { nodes });
    expect((await call('tap', { text: 'Privacy Policy' })).status).toBe('done');
    const { x, y } = device.inputs[0].point;
    expect([x > 500 && x < 750, y]).toEqual([true, 1028]);
    expect(record.steps.at(-1).intent.summary).toContain('Tap "Privacy Policy" within "Read our');
  });

  test('is judged by its own words too', async () => {
    const { call } = game(lines, { nodes, decider: 'nobody' });
    expect((await call('tap', { text: 'delete account' })).status).toBe('denied');
  });

  test.each([
    ['cannot be read', []],
    ['is doubtful', [drawn('Read our Privacy Policy first,', 1000, { confidence: 0.6 })]],
    ['shows twice', [...lines, drawn('Privacy Policy', 1130)]],
  ])('is refused if it %s', async (_, shown) => {
    const { call, device } = game(shown, { nodes });
    expect((await call('tap', { text: 'Privacy Policy' })).message).toContain('use x and y');
    expect(device.inputs).toEqual([]);
  });
});
