import { expect, test } from 'vitest';
import { DeviceError } from '../devices/device';
import { button, field, group, list, row, text } from '../screen/testing/builders';
import { ALLOW_ALL, profileOf, rig } from '../session/testing/rig';

const CHROME = 'com.android.chrome';
const WEBAPK = 'org.chromium.webapk.a1b2c3_v2';
const HOST = 'desk.tail1234.example';
const SECRET = 'q3Zr-8vLw_PbN0aT5yKc1XhUe7JmD4sGf9RiOo2WxYz';
const CARD = 'Pay 41.50 to Shop';

const bar = (address, more = {}) => field('', { id: `${CHROME}:id/url_bar`, text: address, ...more });
const web = (title, ...nodes) => group([...nodes, text(CARD), button('Approve')], { role: 'web', text: title });

function phoneWith(addresses = [`https://${HOST}`, 'http://localhost:7420']) {
  const loosest = { sites: { unblock: ['*'] }, apps: { unblock: ['*'] }, schemes: ['intent', 'googlechrome'] };
  const phone = rig(profileOf(ALLOW_ALL, loosest), { decider: 'nobody', companionAddresses: () => addresses });
  const on = async (app, nodes, tool = 'snapshot', args = {}) => {
    Object.assign(phone.device, { app, nodes });
    return (await phone.call(tool, args)).status;
  };
  return { ...phone, on };
}

test.each([
  `https://${HOST}/`,
  `http://me@${HOST.toUpperCase()}.:8443/a`,
  `https://desk%2Etail1234。example/`,
  `https://example.com/go?to=${encodeURIComponent(`https://${HOST}/`)}`,
  `intent://${HOST}/#Intent;scheme=https;end`,
  'http://LOCALHOST.:07420',
  'http://127.1:7420/',
  'http://2130706433:7420/',
  'http://[::1]:7420/',
  'http://10.0.2.2:7420/',
  'googlechrome://navigate?url=localhost:7420',
])('%s is not opened, typed or copied', async (url) => {
  const { on, device } = phoneWith();
  expect(await on(CHROME, [], 'open_url', { url })).toBe('denied');
  expect(await on(CHROME, [bar('', { focused: true })], 'type', { text: url })).toBe('denied');
  expect(await on('com.example.notes', [field('Note', { focused: true })], 'type', { text: url })).toBe('denied');
  expect(await on(CHROME, [], 'clipboard', { text: url })).toBe('denied');
  expect(device.changes).toEqual([]);
});

test('it is not typed in pieces, and other ports and hosts stay usable', async () => {
  const { on } = phoneWith();
  expect(await on(CHROME, [bar('localhost:74', { focused: true })], 'type', { text: '20' })).toBe('denied');
  for (const address of ['localhost:3000', 'localhost:742', 'localhost', 'other.tail1234.example']) {
    expect(await on(CHROME, [], 'open_url', { url: `http://${address}/` })).toBe('done');
    expect(await on(CHROME, [bar(address), web('My shop')], 'tap', { text: 'Approve' })).toBe('done');
  }
  const history = list([row([text('Chaperone'), text('localhost:7420', { id: `${CHROME}:id/url` })])]);
  expect(await on(CHROME, [history])).toBe('done');
  expect(await on(CHROME, [bar('example.com'), web('Chaperone', text('Chaperone'))])).toBe('done');
});

test.each([
  ['a browser', CHROME, [bar(HOST), web('')]],
  ['a browser, on this computer', CHROME, [bar('localhost:7420/#x'), web('')]],
  ['a Custom Tab', CHROME, [text(`${HOST}.`, { id: `${CHROME}:id/url_bar` }), web('')]],
  ['a bar that leaves out the port', CHROME, [bar('localhost'), web('Chaperone companion page')]],
  ['a bar that has scrolled away', CHROME, [web('Chaperone companion page')]],
  ['an installed page', WEBAPK, [web('Chaperone')]],
  ['a web app on iOS', 'com.apple.webapp', [group([button('Approve')], { description: 'Chaperone companion page' })]],
  [
    "another app's web view",
    'org.acme.reader',
    [list([web('', group([], { description: 'Chaperone companion page' }))])],
  ],
])('the page is not seen, touched or stored in %s, and can be left', async (_, app, nodes) => {
  const { on, call, device, record } = phoneWith();
  expect(await on(app, nodes)).toBe('denied');
  const replies = [
    await call('screenshot'),
    await call('tap', { text: 'Approve' }),
    await call('tap', { x: 9, y: 200 }),
  ];
  expect(replies.map(({ status }) => status)).toEqual(['denied', 'denied', 'denied']);
  expect(device.inputs).toEqual([]);
  expect(await on(app, nodes, 'press', { key: 'back' })).toBe('done');
  expect(JSON.stringify([replies, record.steps])).not.toMatch(/41\.50|tail1234|\b7420\b|jpeg/);
  expect(await on(app, [bar('example.com'), web('Example')])).toBe('done');
});

test('a running session blocks an address from when it is set, also when the tree then fails', async () => {
  const addresses = [];
  const { on, device } = phoneWith(addresses);
  const page = [bar('localhost:7420'), web('')];
  expect(await on(CHROME, page)).toBe('done');
  addresses.push('http://localhost:7420');
  expect(await on(CHROME, page)).toBe('denied');
  device.tree = () => Promise.reject(new DeviceError('No tree.'));
  expect(await on(CHROME, [], 'tap', { x: 9, y: 200 })).toBe('denied');
  expect(await on(WEBAPK, [], 'screenshot')).toBe('denied');
});

test('the installed page is a blocked app', async () => {
  const { on, device } = phoneWith();
  device.apps = async () => [{ id: WEBAPK, name: 'Chaperone' }];
  device.appName = (app) => (app === WEBAPK ? 'Chaperone' : app);
  expect(await on(CHROME, [], 'launch_app', { app: WEBAPK })).toBe('denied');
  expect(await on(WEBAPK, [text('Loading')])).toBe('denied');
});

test.each([
  [`Chrome • ${HOST} • now`, 'denied'],
  ['localhost:7420', 'denied'],
  ['Chaperone • now', 'denied'],
  ['Chrome • localhost:3000 • now', 'done'],
])('a look at the shade with a notification from %s is %s', async (header, status) => {
  const { on, device } = phoneWith();
  const app = 'com.android.systemui';
  device.stateFields = { surface: 'system', windows: [{ kind: 'shade', app }], notifiers: [CHROME] };
  expect(await on(app, [row([text(header), text('Something waits.')])])).toBe(status);
  expect(await on(app, device.nodes, 'screenshot')).toBe(status);
});

test.each([`https://${HOST}/#pair=${SECRET}`, `https://example.com/?u=https%3A%2F%2F${HOST}%2F%23pair%3D${SECRET}`])(
  'the pairing link %s reaches no reply and no record, even with no companion here',
  async (link) => {
    const { call, device, record } = phoneWith([]);
    device.nodes = [text(`Open ${link} soon`), field('Message', { focused: true })];
    device.clipboard.read = async () => link;
    const replies = [
      await call('snapshot'),
      await call('clipboard'),
      await call('note', { text: `Found ${link}` }),
      await call('tap', { text: link }),
      await call('type', { text: link }),
      await call('open_url', { url: link, reason: link }),
    ];
    expect(replies.map(({ status }) => status)).toEqual(['done', 'done', 'done', 'failed', 'denied', 'denied']);
    expect(JSON.stringify([replies, record.steps, record.happenings])).not.toContain(SECRET.slice(0, 4));
  },
);
