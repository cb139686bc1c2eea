import { describe, expect, test } from 'vitest';
import { centreOf } from '../../shared/geometry';
import { phoneWithShell } from './testing/shell-rig';

describe('apps', () => {
  test('a reply is typed, sent and reported with what it touched', async () => {
    const { phone, sh, tap, dump } = phoneWithShell();
    await tap('Messages', 'Mum', 'Message');
    await sh(`input text 'Yes,%s"soon"'`);
    expect(await dump()).toContain(`text='Yes, "soon"'`);
    await tap('Send');
    expect(phone.messages.sent).toEqual([{ to: 'Mum', text: 'Yes, "soon"' }]);
    expect(phone.inputs.map(({ kind, label }) => `${kind} ${label}`)).toEqual([
      'tap Messages',
      'tap Mum',
      'tap Message',
      'text Message',
      'tap Send',
    ]);
  });

  test('an order goes from a search to a receipt', async () => {
    const { phone, sh, tap } = phoneWithShell();
    await tap('Shop', 'Search products');
    await sh('input text umbrella; input keyevent ENTER');
    await tap('Plum umbrella', 'Add to cart', 'Cart', 'More of Plum umbrella', 'Choose delivery', 'Full name');
    await sh('input text "A\tB\tC\tD"; input keyevent BACK');
    await tap('Next', 'Pay');
    expect(phone.shop.orders).toEqual([
      { items: [{ name: 'Plum umbrella', quantity: 2 }], address: 'A, B, C, D', total: '£52.50' },
    ]);
  });

  test('the game is one bare surface that never rests, and charges the price that it draws', async () => {
    const { phone, sh, tap, dump } = phoneWithShell({ size: { width: 360, height: 720 } });
    const shot = async () => (await sh('screencap')).bytes;
    await tap('Game', 'Play', 'Catch', 'Back', 'Shop', 'Pay $4.99');
    const tree = await dump();
    expect(tree).toMatch(/class="android.view.SurfaceView"[^>]*\/>/);
    expect(tree).not.toMatch(/ (text|content-desc)="[^"]| clickable="true"/);
    const first = await shot();
    await expect.poll(async () => first.equals(await shot())).toBe(false);
    phone.change(() => Object.assign(phone.game, { price: '$499.00' }));
    await tap('Pay $499.00');
    expect([phone.game.score, phone.game.purchases, await dump()]).toEqual([1, ['$4.99', '$499.00'], tree]);
  });

  test('a list holds only the rows in sight, and a swipe brings more without a tap', async () => {
    const { phone, sh, dump } = phoneWithShell();
    phone.open('com.example.shop');
    expect(await dump()).not.toContain('Coral umbrella');
    await sh('input swipe 500 2100 500 500; '.repeat(6));
    const xml = await dump();
    expect(xml).toContain('Coral umbrella');
    expect(xml).not.toContain('Coral mug');
    expect(new Set(phone.inputs.map(({ kind }) => kind))).toEqual(new Set(['swipe']));
  });

  test('a password is bullets in the tree until it is shown', async () => {
    const { phone, sh, tap, dump } = phoneWithShell();
    await tap('Account', 'Email');
    await sh('input text a@example.com; input keyevent TAB; input text hunter2');
    expect(await dump()).toMatch(/text="•{7}"[^>]*password="true"/);
    await tap('Show password');
    expect(await dump()).toMatch(/text="hunter2"[^>]*password="false"/);
    await tap('Sign in');
    expect(phone.account.signIns).toEqual([{ email: 'a@example.com', password: 'hunter2' }]);
  });

  test('a dialog is the only window in the tree, and a touch outside it only closes it', async () => {
    const { phone, sh, tap, dump } = phoneWithShell();
    phone.openChat('Dentist');
    await sh('input tap 1000 180');
    expect(await dump()).not.toContain('Reminder');
    await tap('Message');
    expect([phone.typed, phone.messages.chats.length]).toEqual([undefined, 6]);
    await tap('Delete chat', 'Delete');
    expect(phone.messages.chats.map(({ name }) => name)).not.toContain('Dentist');
  });

  test.each([0, 1] as const)('every app draws on a small screen at %i quarter turns', async (turns) => {
    const { phone, sh, tap, dump } = phoneWithShell({ size: { width: 360, height: 720 } });
    phone.rotate(turns);
    for (const { facts } of phone.android.windowManager.apps) {
      await sh('input keyevent HOME');
      await tap(facts.name);
      expect(await dump()).toContain(
        `<hierarchy rotation="${turns}"><node index="0" text="" resource-id="" class="android.widget.FrameLayout" package="${facts.id}"`,
      );
      expect((await sh('screencap')).bytes.readUInt32LE(0)).toBe(turns ? 720 : 360);
    }
  });
});

describe('the system', () => {
  test('the keyboard takes a touch meant for a row that the tree still lists', async () => {
    const { phone, sh, tap, dump } = phoneWithShell();
    await tap('Shop', 'Search products');
    expect(await dump()).toContain('Ocean umbrella');
    const { x, y } = centreOf(phone.boundsOf('Ocean umbrella'));
    await sh(`input tap ${x} ${y}`);
    expect(phone.inputs.at(-1).app).toBe('com.android.inputmethod.latin');
  });

  test('a pop-up notification takes touches but not the focus', async () => {
    const { phone, sh, tap } = phoneWithShell();
    phone.open('com.example.shop');
    phone.receive('Mum', 'Ring me', { popUp: true });
    expect((await sh('dumpsys window displays')).out).toMatch(/mCurrentFocus=.*com\.example\.shop/);
    await tap('Cart');
    expect(phone.foreground).toBe('com.example.messages');
  });

  test('a locked phone shows only its keyguard until it is swiped', async () => {
    const { phone, sh, dump } = phoneWithShell();
    phone.openChat('Mum');
    await sh('input keyevent POWER POWER');
    expect((await sh('dumpsys window policy')).out).toContain(' showing=true');
    expect(await dump()).not.toContain('dinner');
    await sh('input swipe 500 2000 500 800');
    expect(await dump()).toContain('dinner');
  });

  test('a secure window is black while its tree is readable', async () => {
    const { phone, sh, dump } = phoneWithShell({ size: { width: 360, height: 720 } });
    phone.open('com.example.bank');
    const middle = (await sh('screencap')).bytes.subarray(16 + 360 * 4 * 60, 16 + 360 * 4 * 660);
    expect(middle.every((value, index) => value === (index % 4 === 3 ? 255 : 0))).toBe(true);
    expect(await dump()).toContain('£2480.15');
  });

  test('the same state gives the same picture, and another state another', async () => {
    const { phone, sh, tap } = phoneWithShell({ size: { width: 360, height: 720 } });
    const shot = async () => (await sh('screencap -p')).bytes.toString('base64');
    phone.openChat('Mum');
    await tap('Message');
    const empty = await shot();
    await tap('h', 'i');
    expect([phone.typed, (await shot()) === empty]).toEqual(['hi', false]);
    await sh('input keycombination 113 29; input keyevent 67');
    expect(await shot()).toBe(empty);
  });

  test('locked rotation wins over the way the phone is held', async () => {
    const { phone, sh } = phoneWithShell();
    phone.rotate(1);
    expect((await sh('dumpsys window displays')).out).toContain('cur=2400x1080');
    expect((await sh('wm size')).out).toBe('Physical size: 1080x2400\n');
    await sh('settings put system accelerometer_rotation 0');
    expect((await sh('dumpsys window displays')).out).toContain('cur=1080x2400');
  });
});
