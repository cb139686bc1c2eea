import { expect, test } from 'vitest';
import { button, dialog, list, row, text } from '../screen/testing/builders';
import { BANK, CHAT } from '../session/testing/fake-device';
import { ALLOW_ALL, profileOf, rig } from '../session/testing/rig';

const SETTINGS = 'com.android.settings';
const appInfo = (name) => [text('App info'), text(name), text('Version 41'), button('Force stop')];

function showing(app, nodes, profile = {}) {
  const phone = rig(profileOf(ALLOW_ALL, profile));
  Object.assign(phone.device, { app, nodes });
  return phone;
}

async function statuses({ call }, target) {
  const calls = [['snapshot'], ['screenshot'], ['tap', { text: target }]];
  const results = [];
  for (const [tool, args] of calls) results.push((await call(tool, args)).status);
  return results;
}

test.each([
  ['its App info page', SETTINGS, appInfo('Bank'), 'Force stop'],
  ['its page in the store', 'com.android.vending', [text('Bank'), text('Version 41'), button('Remove')], 'Remove'],
  [
    'the dialog that removes it',
    'com.android.packageinstaller',
    [dialog([text('Remove Bank Version 41?'), button('OK')])],
    'OK',
  ],
])('a blocked app is neither seen nor managed through %s', async (_, app, nodes, target) => {
  const phone = showing(app, nodes);
  expect(await statuses(phone, target)).toEqual(['denied', 'denied', 'denied']);
  expect(phone.device.inputs).toEqual([]);
  expect((await phone.call('press', { key: 'back' })).status).toBe('done');
  expect(JSON.stringify(phone.record.steps)).not.toContain('Version 41');
  expect(phone.record.steps.flatMap(({ before, after }) => before?.jpeg ?? after?.jpeg ?? [])).toEqual([]);
});

test('the page of another app, or of one that is unblocked, works as usual', async () => {
  const unblocked = showing(SETTINGS, appInfo('Bank'), { apps: { unblock: [BANK] } });
  for (const phone of [showing(SETTINGS, appInfo('Chat')), unblocked, showing(CHAT, appInfo('Bank'))]) {
    expect(await statuses(phone, 'Force stop')).toEqual(['done', 'done', 'done']);
  }
});

test("in a list of apps, only the blocked app's row is refused", async () => {
  const { call } = showing(SETTINGS, [
    text('All apps'),
    list(['Bank', 'Chat'].map((name) => row([text(name), text('12 MB')]))),
  ]);
  expect(await call('tap', { text: 'Bank' })).toMatchObject({
    status: 'denied',
    quoted: expect.stringContaining('blocked'),
  });
  expect((await call('tap', { text: 'Chat' })).status).toBe('done');
});

test("the shade is withheld while it holds a blocked app's notification", async () => {
  const phone = showing('com.android.systemui', [button('Expand')]);
  const windows = [{ kind: 'shade', app: 'com.android.systemui' }];
  phone.device.stateFields = { windows, notifiers: [CHAT] };
  expect(await statuses(phone, 'Expand')).toEqual(['done', 'done', 'done']);
  phone.device.stateFields = { windows, notifiers: [CHAT, BANK] };
  expect(await statuses(phone, 'Expand')).toEqual(['denied', 'denied', 'denied']);
  expect((await phone.call('press', { key: 'back' })).status).toBe('done');
});

test.each([
  [{ apps: { block: ['Messages'] } }, 'denied'],
  [{ apps: { block: ['MÉSSAGES'] } }, 'denied'],
  [{ rules: [{ decision: 'deny', apps: ['Messages'] }] }, 'denied'],
  [{ apps: { block: ['Mail'] } }, 'done'],
  [{ defaults: {}, rules: [{ decision: 'allow', apps: ['Messages'] }] }, 'denied'],
])('under %j, a look at the app that the phone calls Messages is %s', async (profile, status) => {
  const { call, device } = showing(CHAT, [text('Hello')], profile);
  // As on Android, the names are known only once the apps have been listed.
  device.apps = async () => {
    device.appName = () => 'Messages';
    return [{ id: CHAT, name: 'Messages' }];
  };
  expect((await call('snapshot')).status).toBe(status);
  expect((await call('launch_app', { app: CHAT })).status).toBe(status);
});
