import { describe, expect, it } from 'vitest';
import { APP, button, field, list, node, rect, row, screenOf, text } from '../screen/testing/builders';
import {
  BANK,
  builtIn,
  decision,
  grant,
  launch,
  listApps,
  logs,
  look,
  manage,
  open,
  plain,
  press,
  stop,
  tap,
  tapUnknown,
  type,
  verdict,
} from './testing/cases';

const careful = builtIn('ask-every-action');
const risky = builtIn('ask-when-risky');
const lax = builtIn('test-device');
const details = tap(plain, 'Details');
const send = tap(plain, 'Send');
const clipboard = { tool: 'clipboard', kind: 'read-clipboard' };
const note = screenOf([field('Note', { focused: true })]);

describe('defaults', () => {
  it.each([
    ['observe-only', 'allow deny deny deny deny'],
    ['ask-every-action', 'allow ask ask ask ask'],
    ['ask-when-risky', 'allow ask allow ask ask'],
    ['test-device', 'allow allow allow allow ask'],
  ])('%s decides: %s', (id, expected) => {
    const verdicts = [look, clipboard, details, send, manage('uninstall', APP)].map((each) =>
      verdict(builtIn(id), each),
    );
    expect(verdicts.map(({ effect }) => effect)).toEqual(['observe', 'private', 'interact', 'consequential', 'manage']);
    expect(verdicts.map(({ decision }) => decision).join(' ')).toBe(expected);
  });

  it('denies an effect that is left out', () => {
    expect(decision({ ...lax, defaults: { observe: 'allow' } }, details)).toBe('deny');
  });

  it('takes rotation as routine, and location or network as managing', () => {
    const effectOf = (settings) => verdict(lax, { tool: 'set_device', kind: 'set-device', settings }).effect;
    expect(effectOf({ orientation: 'landscape' })).toBe('interact');
    expect(effectOf({ orientation: 'landscape', network: 'offline' })).toBe('manage');
    expect(effectOf({ location: { latitude: 0, longitude: 0 } })).toBe('manage');
  });
});

describe('rules', () => {
  const under = (...rules) => ({ ...careful, rules });

  it('lets the strictest win, and gives its reason', () => {
    const profile = under(
      { decision: 'allow' },
      { decision: 'deny', labels: ['detail'], reason: 'Keep out' },
      { decision: 'ask' },
    );
    expect(verdict(profile, details)).toMatchObject({
      decision: 'deny',
      reasons: ['Rule 2 of the profile denies this: Keep out.'],
    });
  });

  it('allows only routine effects unless others are named', () => {
    expect(decision(under({ decision: 'allow', tools: ['tap'] }), details)).toBe('allow');
    expect(decision(under({ decision: 'allow', tools: ['tap'] }), send)).toBe('ask');
    expect(decision(under({ decision: 'allow', tools: ['tap'], effects: ['consequential'] }), send)).toBe('allow');
    expect(decision(under({ decision: 'allow', tools: ['swipe'] }), details)).toBe('ask');
  });

  it('matches the app that is acted on', () => {
    const profile = under({ decision: 'allow', apps: ['org.other.*'] });
    expect([launch('org.other.maps'), launch(APP), details].map((each) => decision(profile, each))).toEqual([
      'allow',
      'ask',
      'ask',
    ]);
  });

  const keep = { ...lax, rules: [{ decision: 'deny', labels: ['Delete account'] }] };

  it.each(['DELETE ACCOUNT now', 'Delete\u00a0account', 'Del\u200bete account', 'Ｄｅｌｅｔｅ account'])(
    'finds %s anywhere inside the target',
    (label) => {
      const screen = screenOf([list([row([text('Danger zone'), text(label)])])]);
      expect(decision(keep, tap(screen, 'Danger zone'), screen)).toBe('deny');
    },
  );

  it.each([
    ['Auto-renew', 'Auto\u2011renew'],
    ["Don't ask again", 'Don’t ask again'],
    ['Delete "Work"', 'Delete “Work”'],
  ])('that denies %s denies the %s that a tap by that text finds', (written, shown) => {
    const screen = screenOf([button(shown)]);
    const profile = { ...lax, rules: [{ decision: 'deny', labels: [written] }] };
    expect(decision(profile, tap(screen, written), screen)).toBe('deny');
  });

  it('applies labels to Enter on a focused button', () => {
    const screen = screenOf([button('Delete account', { focused: true })]);
    expect(decision(keep, press('enter', screen), screen)).toBe('deny');
  });

  it('at best asks about a target whose labels are unknown', () => {
    const icon = screenOf([button('', { id: 'app:id/menu' })]);
    const masked = { ...details, target: { ...details.target, element: { ...details.target.element, masked: true } } };
    expect([tapUnknown, tap(icon, 0), masked, press('enter')].map((each) => decision(keep, each))).toEqual(
      Array(4).fill('ask'),
    );
    expect([look, press('back'), details].map((each) => decision(keep, each))).toEqual(Array(3).fill('allow'));
    expect(decision(lax, tapUnknown)).toBe('allow');
    expect(decision({ ...keep, defaults: {} }, tapUnknown)).toBe('deny');
  });

  it('does not take a field with no name for an unknown target', () => {
    const screen = screenOf([field('', { focused: true })]);
    expect(decision(keep, type(screen, 'a'), screen)).toBe('allow');
  });

  it('sees the labels that an unlabelled box wraps', () => {
    const inner = button('Delete account', { bounds: rect(400, 520, 200, 60) });
    const screen = screenOf([node({ clickable: true, bounds: rect(0, 500, 1080, 100), children: [inner] })]);
    expect(decision(keep, tap(screen, 0), screen)).toBe('deny');
  });
});

describe('only', () => {
  const only = { ...lax, apps: { only: ['com.example.*'] } };

  it('denies launching, stopping or managing another app', () => {
    for (const action of [launch('org.other'), stop('org.other'), manage('clear_data', 'org.other')]) {
      expect(decision(only, action)).toBe('deny');
    }
    expect(decision(only, launch(APP))).toBe('allow');
  });

  it('asks about another app that is in front, but lets the agent leave it', () => {
    const other = screenOf([button('Details')], { app: 'org.other' });
    const facts = { grants: [grant({ kind: 'app', app: 'org.other' })] };
    expect(verdict(only, tap(other, 'Details'), other, facts)).toMatchObject({ decision: 'ask', grantable: false });
    expect([look, press('home'), launch(APP)].map((each) => decision(only, each, other))).toEqual([
      'ask',
      'allow',
      'allow',
    ]);
  });

  it.each(['launcher', 'system'])('implies the %s', (surface) => {
    const screen = screenOf([button('Details')], { app: 'org.other', surface });
    expect(decision(only, tap(screen, 'Details'), screen)).toBe('allow');
  });

  it('asks where a URL or the logs may reach another app', () => {
    const actions = [open('https://a.example', 'org.other'), open('https://a.example'), logs(), logs(APP)];
    expect(actions.map((each) => decision(only, each))).toEqual(['ask', 'ask', 'ask', 'allow']);
  });
});

describe('above all rules', () => {
  const anything = {
    ...lax,
    rules: [{ decision: 'allow', effects: ['observe', 'private', 'interact', 'consequential', 'manage'] }],
  };
  const bank = screenOf([text('Balance 4,210'), button('Details')], { app: BANK });

  it('keeps a blocked app unseen and untouched, and points to ask_human', () => {
    for (const action of [look, tap(bank, 'Details'), press('back'), clipboard]) {
      expect(verdict(anything, action, bank)).toMatchObject({
        decision: 'deny',
        reasons: [expect.stringContaining('ask_human')],
      });
    }
    for (const action of [
      launch(BANK),
      stop(BANK),
      logs(BANK),
      manage('uninstall', BANK),
      open('https://a.example', BANK),
    ]) {
      expect(decision(anything, action)).toBe('deny');
    }
  });

  it('leaves Home, launching and listing', () => {
    expect([press('home'), launch(APP), listApps].map((each) => decision(lax, each, bank))).toEqual(
      Array(3).fill('allow'),
    );
  });

  it('lifts a built-in block by unblock, but never the profile’s own', () => {
    expect(decision({ ...lax, apps: { unblock: [BANK] } }, look, bank)).toBe('allow');
    expect(decision({ ...lax, apps: { unblock: [BANK], block: ['*.bank'] } }, look, bank)).toBe('deny');
    expect(decision({ ...lax, apps: { only: [BANK] } }, look, bank)).toBe('deny');
  });

  it.each([{ kind: 'app', app: BANK }, { kind: 'overlay', app: BANK }, { kind: 'recents' }])(
    'denies touching beside %o',
    (window) => {
      const screen = { ...plain, state: { ...plain.state, windows: [...plain.state.windows, window] } };
      expect([look, details, press('back'), press('home')].map((each) => decision(lax, each, screen))).toEqual([
        'deny',
        'deny',
        'allow',
        'allow',
      ]);
    },
  );

  it('denies everything on a locked phone', () => {
    const locked = screenOf([], { locked: true });
    expect([look, press('home'), launch(APP), listApps].map((each) => decision(anything, each, locked))).toEqual(
      Array(4).fill('deny'),
    );
  });

  it('never allows in an unknown app', () => {
    const unknown = screenOf([button('Details')], { app: undefined });
    const facts = { grants: [grant({ kind: 'plan', goal: '', apps: [APP] })] };
    for (const action of [look, tap(unknown, 'Details'), press('back')])
      expect(decision(anything, action, unknown, facts)).toBe('ask');
  });

  it('denies when a check throws', () => {
    expect(decision(anything, details, { ...plain, elements: undefined })).toBe('deny');
    expect(decision({ ...lax, rules: 7 }, look)).toBe('deny');
    expect(decision(anything, { tool: 'tap', kind: 'teleport' })).toBe('deny');
  });

  it('limits installs and grants to the profile’s lists', () => {
    const listed = {
      ...lax,
      install: {
        folders: ['~/builds'],
        permissions: ['android.permission.CAMERA', 'android.permission.WRITE_SECURE_SETTINGS'],
      },
    };
    const actions = [
      manage('install', APP),
      ...listed.install.permissions.map((name) => manage('grant', APP, name)),
      manage('grant', APP, 'android.permission.READ_SMS'),
    ];
    expect(actions.map((each) => decision(listed, each))).toEqual(['ask', 'ask', 'deny', 'deny']);
    expect(actions.map((each) => decision(anything, each))).toEqual(Array(4).fill('deny'));
  });
});

describe('the notification shade', () => {
  const app = 'com.android.systemui';
  const shade = screenOf([button('Details')], { app, surface: 'system', windows: [{ kind: 'shade', app }] });

  it('is private to look at and to touch, but not to leave', () => {
    expect(verdict(risky, look, shade)).toMatchObject({ decision: 'ask', effect: 'private' });
    expect(verdict(risky, tap(shade, 'Details'), shade)).toMatchObject({ decision: 'ask', grantable: false });
    expect(decision(risky, press('back'), shade)).toBe('allow');
  });

  it('is not touched under a profile that only reads', () => {
    expect(decision({ ...lax, defaults: { private: 'allow' } }, tap(shade, 'Details'), shade)).toBe('deny');
  });
});

describe('URLs', () => {
  const hosts = ['*.example.com', 'Shop.test'];
  const allowing = { ...careful, rules: [{ decision: 'allow', effects: ['consequential'], hosts }] };
  const denying = { ...lax, rules: [{ decision: 'deny', hosts }] };

  it.each([
    'https://a.example.com',
    'HTTPS://A.B.EXAMPLE.COM./x',
    'http://shop.test:8080',
    'https://evil.test@shop.test',
    'https://shop%2etest',
    'https://ｓｈｏｐ。test',
  ])('matches %s', (url) => {
    expect([decision(allowing, open(url)), decision(denying, open(url))]).toEqual(['allow', 'deny']);
  });

  it.each([
    'https://a.example.com@evil.test',
    'https://a.example.com.evil.test',
    'https://aexample.com',
    'https://evil.test/a.example.com',
    'https://evil.test#.example.com',
    'https://evil.test\\@a.example.com',
    'https://a.ex\u0430mple.com',
  ])('is not fooled by %s', (url) => {
    expect([decision(allowing, open(url)), decision(denying, open(url))]).toEqual(['ask', 'allow']);
  });

  it.each(['https://example.com', 'https://www.shop.test'])('restricts more widely than it allows: %s', (url) => {
    expect([decision(allowing, open(url)), decision(denying, open(url))]).toEqual(['ask', 'deny']);
  });

  it.each(['tel:123', 'intent://x#Intent;end', 'file:///sdcard/a', 'JavaScript:1', 'myshop://cart', 'example.com', ''])(
    'denies %s',
    (url) => {
      expect(decision(lax, open(url))).toBe('deny');
    },
  );

  it('opens a scheme that the profile lists', () => {
    expect(decision({ ...lax, schemes: ['MyShop'] }, open('myshop://cart'))).toBe('allow');
  });

  it('holds an address typed in a browser to the rules that restrict', () => {
    const browser = screenOf([field('Search or type URL', { id: 'com.android.chrome:id/url_bar', focused: true })], {
      app: 'com.android.chrome',
    });
    expect(decision(denying, type(browser, 'shop.test/admin'), browser)).toBe('deny');
    expect(decision(allowing, type(browser, 'shop.test', { submit: true }), browser)).toBe('ask');
  });
});

describe('secrets', () => {
  const secret = { name: 'login', apps: ['com.example.*', 'com.android.chrome'], anyField: false };
  const password = field('Password', { password: true, focused: true });
  const enter = (profile, screen, terms = secret) => verdict(profile, type(screen, '', { secret: terms }), screen);

  it('go into a password field of their own apps', () => {
    expect(enter(lax, screenOf([password]))).toMatchObject({ decision: 'allow', effect: 'consequential' });
    expect(enter(risky, screenOf([password])).decision).toBe('ask');
    expect(enter(lax, screenOf([password], { app: 'org.other' })).decision).toBe('deny');
    expect(enter(lax, screenOf([password], { app: undefined }), { ...secret, apps: ['*'] }).decision).toBe('deny');
  });

  it('go into other fields only with anyField, and never into an unknown one', () => {
    expect(enter(lax, note).decision).toBe('deny');
    expect(enter(lax, note, { ...secret, anyField: true }).decision).toBe('allow');
    expect(enter(lax, plain, { ...secret, anyField: true }).decision).toBe('deny');
  });

  it('are always asked about in a browser', () => {
    const bar = field('', { id: 'com.android.chrome:id/url_bar', text: 'login.example.com/next' });
    const browser = screenOf([bar, password], { app: 'com.android.chrome' });
    expect(enter(lax, browser).decision).toBe('ask');
  });
});

describe('grants', () => {
  const plan = grant({ kind: 'plan', goal: 'Shop', apps: [APP, 'org.maps'] }, { actionsLeft: 3 });
  const inApp = grant({ kind: 'app', app: APP });
  const control = grant({ kind: 'control', app: APP, control: details.target.element.identity });
  const other = screenOf([button('Details')], { app: 'org.other' });

  it('are offered for routine input only', () => {
    expect([details, send, clipboard].map((each) => verdict(careful, each).grantable)).toEqual([true, false, false]);
  });

  it('turn ask into allow, the narrowest first', () => {
    expect(verdict(careful, details, plain, { grants: [plan, inApp, control] })).toMatchObject({
      decision: 'allow',
      grant: 'control',
    });
    expect(verdict(careful, press('tab'), plain, { grants: [plan, control] }).grant).toBe('plan');
    expect(verdict(risky, details, plain, { grants: [plan] }).grant).toBeUndefined();
  });

  it('keep to their scope', () => {
    const grants = [plan, inApp, control];
    expect(decision(careful, tap(other, 'Details'), other, { grants })).toBe('ask');
    expect(decision(careful, send, plain, { grants })).toBe('ask');
    expect(decision(careful, details, plain, { grants: [{ ...plan, actionsLeft: 0 }] })).toBe('ask');
    expect(decision(careful, details, plain, { grants: [grant({ kind: 'plan', goal: '', apps: ['*'] })] })).toBe('ask');
  });

  it('let a plan launch its apps and go Home or Back', () => {
    const actions = [launch('org.maps'), press('home'), press('back'), launch('org.other')];
    expect(actions.map((each) => decision(careful, each, other, { grants: [plan] }))).toEqual([
      'allow',
      'allow',
      'allow',
      'ask',
    ]);
  });

  it('never answer a rule that asks', () => {
    const profile = { ...careful, rules: [{ decision: 'ask', tools: ['tap'] }] };
    expect(verdict(profile, details, plain, { grants: [inApp] })).toMatchObject({ decision: 'ask', grantable: false });
  });

  it('do not cover carried text, and nor does a routine allow rule', () => {
    const profile = { ...risky, rules: [{ decision: 'allow', tools: ['type'] }] };
    const result = verdict(profile, type(note, '482913'), note, { grants: [plan, inApp], carriedFrom: 'Messages' });
    expect(result).toMatchObject({ decision: 'ask', effect: 'consequential', grantable: false });
    expect(result.reasons[0]).toContain('Messages');
  });
});
