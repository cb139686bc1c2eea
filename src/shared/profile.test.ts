import { expect, it } from 'vitest';
import { profileSchema } from './profile';

const problemsIn = (part) =>
  profileSchema
    .safeParse({ version: 1, name: 'Mine', defaults: {}, ...part })
    .error?.issues.map(({ path, message }) => `${path.join('.')} ${message}`) ?? [];

const NAMES = [
  'Google Maps',
  '微信',
  'Сбербанк Онлайн',
  'واتساب',
  'McDonald’s',
  'Booking.com: Hotels',
  'Power E*TRADE',
  '𝕏',
];

it.each([...NAMES, 'Messages', 'com.example.shop', 'com.example.*', '*'])(
  '%s can be blocked, denied or asked about',
  (app) => {
    const rules = ['deny', 'ask'].map((decision) => ({ decision, apps: [app] }));
    expect(problemsIn({ apps: { block: [app] }, rules })).toEqual([]);
  },
);

it.each(NAMES)('%s cannot be allowed or unblocked', (app) => {
  const rules = [{ decision: 'allow', apps: ['com.example.shop', app] }];
  expect(problemsIn({ apps: { only: [app], unblock: [app] }, rules })).toEqual([
    expect.stringMatching(/^apps.only.0 is not an app id/),
    expect.stringMatching(/^apps.unblock.0 must name the app/),
    expect.stringMatching(/^rules.0.apps.1 is not an app id/),
  ]);
});

it.each([
  '',
  ' ',
  '\u200b',
  '?!',
  'Maps\nMail',
  'Google *',
  '微*',
  'com.whatsapp ',
  'com.whatsapp, org.telegram',
  'de.example.shop/.Main',
  'https://example.de',
])('%j is neither a name nor an id', (app) => {
  expect(problemsIn({ apps: { block: [app] } })).toEqual([expect.stringMatching(/^apps.block.0 is neither/)]);
});
