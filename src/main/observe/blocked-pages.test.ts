import { expect, test } from 'vitest';
import { button, dialog, list, row, text } from '../screen/testing/builders';
import { BANK, CHAT } from '../session/testing/fake-device';
import { ALLOW_ALL, ASK_RISKY, profileOf, rig } from '../session/testing/rig';

const SETTINGS = 'com.android.settings';
const SERVICES = 'com.google.android.gms';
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

test.each([
  ['the password manager, by its activity', SERVICES, { activity: `${SERVICES}.credential.manager.MainActivity` }, []],
  ['the password manager, by its title', SERVICES, {}, [text('Passwortmanager')]],
  ['a saved password, by its button', SERVICES, {}, [button('Copy password')]],
  ['the wallet', SERVICES, { activity: `${SERVICES}.pay.main.PayActivity` }, []],
  ['a tab that a blocked app opened', CHAT, { windows: [{ kind: 'app', app: CHAT, sharesTaskWith: [BANK] }] }, []],
  [
    "notification history with a blocked app's row",
    SETTINGS,
    { activity: `${SETTINGS}.notification.history.NotificationHistoryActivity` },
    [list([row([text('Bank'), text('You paid')])])],
  ],
])('%s is withheld, and can be left', async (_, app, stateFields, nodes) => {
  const phone = showing(app, [...nodes, text('Tr0ub4dor'), button('More')]);
  phone.device.stateFields = stateFields;
  expect(await statuses(phone, 'More')).toEqual(['denied', 'denied', 'denied']);
  for (const key of ['back', 'home']) expect((await phone.call('press', { key })).status).toBe('done');
  expect(JSON.stringify(phone.record.steps)).not.toContain('Tr0ub4dor');
  expect(phone.record.steps.flatMap(({ before, after }) => before?.jpeg ?? after?.jpeg ?? [])).toEqual([]);
});

test('a row that leads to the password manager is not it, and unblocking the manager lifts its pages', async () => {
  const unblock = { apps: { unblock: ['com.google.android.apps.credentialmanager'] } };
  const menu = [text('All services'), list([row([text('Password Manager')])]), button('More')];
  for (const phone of [showing(SERVICES, menu), showing(SERVICES, [text('Password Manager'), button('More')], unblock)])
    expect(await statuses(phone, 'More')).toEqual(['done', 'done', 'done']);
});

test.each([
  ['Notification history', 'denied'],
  ['通知履歴', 'denied'],
  ['Notifications', 'done'],
])('where private data is asked about and nobody answers, a look at %s is %s', async (title, status) => {
  const { call, device } = rig(profileOf(ASK_RISKY), { decider: 'nobody' });
  Object.assign(device, { app: SETTINGS, nodes: [text(title), list([row([text('Notification history')])])] });
  expect((await call('snapshot')).status).toBe(status);
});
