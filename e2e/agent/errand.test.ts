import { expect, test } from 'vitest';
import { rig as driver } from '../../src/main/devices/android/testing/rig';
import { ProfileStore } from '../../src/main/policy/profiles/profile-store';
import { rig } from '../../src/main/session/testing/rig';
import { DEFAULT_PROFILE } from '../../src/shared/profile';
import { doErrand, ERRAND_PLAN } from '../testing/errand';

test.each([
  ['with a plan', 5, true],
  ['with none', 7, false],
])('a reply, a purchase and a sign-in on a new phone %s take at most %i cards', async (_name, most, isPlanned) => {
  const { phone, device, press } = await driver({ size: { width: 360, height: 800 } });
  await press('home');
  const { call, session } = rig(new ProfileStore('no-such-home').load(DEFAULT_PROFILE), { device, hasWindow: true });
  const cards = [];
  // The person approves everything, and takes up each offer to allow routine input.
  const person = setInterval(() => {
    for (const { id, summary, routineIn } of session.cards().filter(({ state }) => state === 'waiting')) {
      cards.push(summary);
      session.answer(id, { choice: 'approve', allowRoutine: routineIn ? true : undefined });
    }
  }, 2);
  const step = async (tool, args) => {
    const { status, message, quoted } = await call(tool, args);
    expect(status, `${tool} ${message} ${quoted}`).toBe('done');
    return quoted;
  };
  if (isPlanned) await step('propose_plan', ERRAND_PLAN);
  await doErrand(step).finally(() => clearInterval(person));

  expect([phone.messages.sent, phone.shop.orders, phone.account.signIns].map(({ length }) => length)).toEqual([
    1, 1, 1,
  ]);
  expect(cards.length, cards.join('\n')).toBeLessThanOrEqual(most);
});
