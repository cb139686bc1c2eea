import { expect, it } from 'vitest';
import { button, field, list, node, rect, row, screenOf, text } from '../screen/testing/builders';
import { builtIn, decision, launch, look, press, tap, tapUnknown, type, verdict } from './testing/cases';

const app = 'com.android.settings';
const lax = builtIn('test-device');
const inSettings = (nodes, activity = 'SubSettings') => screenOf(nodes, { app, activity: `${app}.${activity}` });
const rows = (...titles) => list(titles.map((each) => row([each].flat().map((words) => text(words)))));

it.each([
  'Settings$FactoryResetActivity',
  'Settings$AccountSyncSettingsActivity',
  'applications.specialaccess.deviceadmin.DeviceAdminAdd',
  'Settings$AccessibilitySettingsActivity',
  'Settings$TrustedCredentialsSettingsActivity',
  'password.ChooseLockGeneric',
  'Settings$DevelopmentSettingsDashboardActivity',
])('denies all input in %s, whatever the language, but lets the agent look and leave', (activity) => {
  const screen = inSettings([button('ตกลง'), field('', { focused: true })], activity);
  for (const action of [tap(screen, 0), tapUnknown, type(screen, 'a'), press('enter', screen), press('down')]) {
    expect(verdict(lax, action, screen)).toMatchObject({
      decision: 'deny',
      reasons: [expect.stringContaining('ask_human')],
    });
  }
  expect([look, press('back'), press('home'), launch('org.other')].map((each) => decision(lax, each, screen))).toEqual(
    Array(4).fill('allow'),
  );
});

it.each([
  ['an id', [text('ลบ', { id: `${app}:id/admin_warning` }), button('Next')]],
  ['its title', [text('Для разработчиков', { id: `${app}:id/action_bar_title` }), button('Next')]],
  ['terms that are not translated', [text('การปลดล็อก OEM'), text('บันทึก HCI'), button('Next')]],
])('knows a page of the shared activity by %s', (_, nodes) => {
  const screen = inSettings(nodes);
  expect(decision(lax, tap(screen, 'Next'), screen)).toBe('deny');
});

it.each([
  'Developer options',
  'Build number',
  'Erase all data (factory reset)',
  'Passwords & accounts',
  'Device admin apps',
  'Encryption & credentials',
  'Screen lock',
  'Bedienungshilfen',
  'Accesibilidad',
  '開発者向けオプション',
  '화면 잠금',
  'الحسابات',
])('denies the row "%s"', (title) => {
  const screen = inSettings([rows('Display', [title, 'On'])]);
  expect([decision(lax, tap(screen, title), screen), decision(lax, tap(screen, 'Display'), screen)]).toEqual([
    'deny',
    'allow',
  ]);
});

it('denies the gear at the end of such a row, and Enter on it', () => {
  const gear = node({ description: 'Settings', clickable: true, bounds: rect(950, 130, 100, 100) });
  const screen = inSettings([list([row([text('Screen lock'), gear], { focused: true }), row([text('Display')])])]);
  expect([tap(screen, 'Settings'), press('enter', screen)].map((each) => decision(lax, each, screen))).toEqual([
    'deny',
    'deny',
  ]);
});

it('leaves a row that only mentions one, and the same words in another app', () => {
  const top = inSettings([rows(['Security', 'Screen lock, fingerprint'], 'Display')], 'Settings');
  const shop = screenOf([rows('Accounts', 'Display')], { activity: 'com.example.app.AccountActivity' });
  expect([decision(lax, tap(top, 'Security'), top), decision(lax, tap(shop, 'Accounts'), shop)]).toEqual([
    'allow',
    'allow',
  ]);
});

it('at best asks about what it cannot read in Settings', () => {
  const screen = inSettings([rows('ანგარიშები', 'Display')]);
  expect([tap(screen, 'ანგარიშები'), tapUnknown].map((each) => decision(lax, each, screen))).toEqual(['ask', 'ask']);
});

it('knows the certificate installer, and an iOS row by its id', () => {
  const installer = screenOf([button('OK')], { app: 'com.android.certinstaller' });
  const ios = screenOf([button('Toegang', { id: 'ACCESSIBILITY' }), button('Maps')], {
    app: 'com.apple.Preferences',
    activity: undefined,
  });
  expect([
    decision(lax, tap(installer, 0), installer),
    decision(lax, tap(ios, 0), ios),
    decision(lax, tap(ios, 1), ios),
  ]).toEqual(['deny', 'deny', 'allow']);
});
