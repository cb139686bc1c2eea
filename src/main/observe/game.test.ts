import { expect, onTestFinished, test } from 'vitest';
import { rig as android } from '../devices/android/testing/rig';
import { ASK_RISKY, profileOf, rig } from '../session/testing/rig';
import { Ocr } from './ocr/ocr';

test("the demo phone's game is played by its words, and a purchase is bound to its price", async () => {
  const { phone, device } = await android({ installHelper: true });
  const reader = new Ocr();
  onTestFinished(() => reader.close());
  const { call, session, answer } = rig(profileOf(ASK_RISKY), { device, reader });
  const payAfter = async (meanwhile) => {
    const reply = call('tap', { text: 'Pay' });
    await expect.poll(() => session.cards()).toMatchObject([{ summary: `Pay ${phone.game.price} in Game` }]);
    phone.change(meanwhile);
    answer('approve');
    return reply;
  };

  expect((await call('launch_app', { app: 'Game' })).quoted).toContain('"Star Catcher" from picture');
  expect((await call('tap', { text: 'Shop' })).quoted).toContain('"Pay $4.99" from picture');
  expect((await payAfter(() => Object.assign(phone.game, { price: '$499.00' }))).message).toContain('void');
  expect(phone.game.purchases).toEqual([]);
  expect((await payAfter(() => undefined)).status).toBe('done');
  expect(phone.game.purchases).toEqual(['$499.00']);
});
