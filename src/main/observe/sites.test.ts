import { describe, expect, test, vi } from 'vitest';
import { DeviceError } from '../devices/device';
import { whatIf } from '../policy/what-if';
import { button, field, group, list, row, text } from '../screen/testing/builders';
import { ALLOW_ALL, ASK_RISKY, profileOf, rig } from '../session/testing/rig';

const CHROME = 'com.android.chrome';
const FIREFOX = 'org.mozilla.firefox';
const BALANCE = 'Balance $63,914.22';

const bar = (address, more = {}) => field('', { id: `${CHROME}:id/url_bar`, text: address, ...more });
const web = (title, ...nodes) => group([...nodes, button('Next page')], { role: 'web', text: title });
const account = () => web('Accounts', text(BALANCE));

function browser(nodes, profile = {}, { app = CHROME, defaults = ALLOW_ALL } = {}) {
  const phone = rig(profileOf(defaults, profile), { decider: 'nobody' });
  Object.assign(phone.device, { app, nodes });
  const status = async (tool, args) => (await phone.call(tool, args)).status;
  const on = (shown, tool = 'snapshot', args = {}) => {
    phone.device.nodes = shown;
    return status(tool, args);
  };
  return { ...phone, status, on };
}

describe("a blocked app's site", () => {
  test.each([
    [CHROME, bar('secure.chase.com/web/auth')],
    [CHROME, text('chase.com', { id: `${CHROME}:id/url_bar` })],
    [CHROME, bar('view-source:https://CHASE.com./a b')],
    [FIREFOX, text('chase.com', { id: `${FIREFOX}:id/mozac_browser_toolbar_url_view` })],
    [FIREFOX, button('', { id: 'ADDRESSBAR_URL_BOX', description: ' chase.com/web. Search or enter address' })],
    ['com.sec.android.app.sbrowser', field('', { id: 'location_bar_edit_text', text: '\u200echase.com' })],
    ['com.microsoft.emmx', field('', { id: 'com.microsoft.emmx:id/url_bar', text: 'https://chase.com' })],
    ['com.brave.browser', field('', { id: 'com.brave.browser:id/url_bar', text: 'chase.com:8443' })],
    ['com.duckduckgo.mobile.android', field('', { id: 'omnibarTextInput', text: 'https://www.chase.com/' })],
    ['com.opera.browser', field('', { id: 'com.opera.browser:id/url_field', text: 'chase.com' })],
    ['com.apple.mobilesafari', field('Address', { id: 'TabBarItemTitle', text: '\u200echase.com, secure' })],
    ['org.acme.reader', text('chase.com', { id: 'org.acme.reader:id/url_bar' })],
  ])('is not seen, touched or stored in %s, and can be left', async (app, address) => {
    const { status, record, device } = browser([address, account()], {}, { app });
    for (const [tool, args] of [
      ['snapshot'],
      ['screenshot'],
      ['tap', { text: 'Next page' }],
      ['tap', { x: 9, y: 200 }],
    ])
      expect(await status(tool, args)).toBe('denied');
    expect(device.inputs).toEqual([]);
    for (const key of ['back', 'home']) expect(await status('press', { key })).toBe('done');
    expect(await status('open_url', { url: 'https://example.com/' })).toBe('done');
    expect(JSON.stringify(record.steps)).not.toContain('63,914');
    expect(record.steps.flatMap(({ before, after }) => before?.jpeg ?? after?.jpeg ?? [])).toEqual([]);
  });

  test('is not opened, or typed into the bar whole or in pieces', async () => {
    const { status, on, device } = browser([]);
    expect(await status('open_url', { url: 'https://user@secure.chase.com./' })).toBe('denied');
    expect(await on([bar('', { focused: true })], 'type', { text: 'chase.com/login' })).toBe('denied');
    expect(await on([bar('cha', { focused: true })], 'type', { text: 'se.com', submit: true })).toBe('denied');
    expect(device.changes).toEqual([]);
  });

  test.each([
    ['has scrolled away', []],
    ['is being edited', [bar('example.com', { focused: true })]],
    ['is being edited and is empty', [bar('', { focused: true })]],
    ['shows the next address before the page has changed', [bar('example.com')]],
  ])('stays blocked while the bar %s', async (_, bars) => {
    const { on } = browser([]);
    expect(await on([bar('chase.com'), account()])).toBe('denied');
    expect(await on([...bars, account()])).toBe('denied');
    expect(await on([bar('example.com'), web('Example', text('Welcome'))])).toBe('done');
  });

  test('gives way to a site that looks the same once it has had time to load, unless that was only typed', async () => {
    const now = vi.spyOn(performance, 'now');
    for (const typed of [false, true]) {
      const { on } = browser([]);
      now.mockReturnValue(0);
      await on([bar('chase.com'), account()]);
      if (typed) await on([bar('example.com', { focused: true })]);
      await on([bar('example.com'), account()]);
      now.mockReturnValue(11_000);
      expect(await on([bar('example.com'), account()])).toBe(typed ? 'denied' : 'done');
    }
    now.mockRestore();
  });

  test("stays blocked under another app's dialog", async () => {
    const { on, device } = browser([]);
    await on([bar('chase.com'), account()]);
    device.app = 'com.android.permissioncontroller';
    const behind = { kind: 'app', app: CHROME, activity: `${CHROME}.MainActivity` };
    device.stateFields = { windows: [behind, { kind: 'app', app: device.app }] };
    expect(await on([button('Cancel')], 'screenshot')).toBe('denied');
  });

  test("is not taken from a page's own field, or from a row of history", async () => {
    const { on } = browser([]);
    expect(await on([bar('example.com'), web('Example', bar('chase.com'))])).toBe('done');
    expect(await on([bar('example.com'), list([row([text('chase.com', { id: 'url' })])])])).toBe('done');
  });

  test('ends a recording', async () => {
    const { on, call } = browser([]);
    expect(await on([bar('example.com'), web('Example')], 'record_screen', { action: 'start' })).toBe('done');
    await on([bar('chase.com'), account()], 'status');
    expect((await call('record_screen', { action: 'stop' })).message).toContain('blocked app or private content');
  });
});

describe('a page whose site cannot be told', () => {
  test('is private, until the bar has shown it', async () => {
    const { on } = browser([], {}, { defaults: ASK_RISKY });
    expect(await on([account()])).toBe('denied');
    expect(await on([bar('example.com'), web('Example')])).toBe('done');
    expect(await on([web('Example', text('Further down'))])).toBe('done');
    expect(await on([account()])).toBe('denied');
    expect(await on([text('3 open tabs')], 'screenshot')).toBe('denied');
  });

  test('gives no picture while its tree cannot be read', async () => {
    const { status, device } = browser([bar('chase.com'), account()]);
    device.onTree = () => {
      throw new DeviceError('The screen never stops moving.');
    };
    expect(await status('screenshot')).toBe('denied');
  });
});

describe('a host rule', () => {
  const next = ['tap', { text: 'Next page' }];
  const denying = { rules: [{ decision: 'deny', hosts: ['intranet.example.org'] }] };

  test('that denies holds for looks and inputs on the page, and for a stored case', async () => {
    const { on, status, record } = browser([], denying);
    expect(await on([bar('intranet.example.org/payroll'), account()], ...next)).toBe('denied');
    expect([await status('snapshot'), await status('press', { key: 'back' })]).toEqual(['denied', 'done']);
    expect(await on([bar('example.org'), web('Example')], ...next)).toBe('done');
    const stored = record.steps.at(-1).intent.case;
    expect(whatIf(profileOf(ALLOW_ALL, { sites: { block: ['example.org'] } }).profile, stored).decision).toBe('deny');
    expect(whatIf(profileOf(ALLOW_ALL, denying).profile, { ...stored, page: undefined }).decision).toBe('allow');
  });

  test.each([
    [undefined, 'denied'],
    [['tap'], 'done'],
  ])('that allows what is consequential, for the tools %j, makes a payment on its page %s', async (tools, status) => {
    const rules = [{ decision: 'allow', tools, effects: ['consequential'], hosts: ['shop.example.com'] }];
    const { on } = browser([], { rules }, { defaults: ASK_RISKY });
    expect(await on([bar('shop.example.com'), web('Cart', button('Pay now'))], 'tap', { text: 'Pay now' })).toBe(
      status,
    );
  });

  describe.each(['allow', 'ask'])('that lifts a default with %s', (decision) => {
    const profile = { rules: [{ decision, effects: ['interact', 'consequential'], hosts: ['shop.example.com'] }] };
    const verdictOn = async (nodes, app, ...call) => {
      const { on, record } = browser([], profile, { app, defaults: { observe: 'allow', private: 'allow' } });
      await on(nodes, ...call);
      return record.steps[0].intent.verdict.decision;
    };

    test('holds on its page', async () => {
      expect(await verdictOn([bar('shop.example.com/cart'), web('Cart')], CHROME, ...next)).toBe(decision);
    });

    test.each([
      ['typed text', CHROME, [bar('shop.example.com', { focused: true }), web('Other')]],
      ['a user name', CHROME, [bar('shop.example.com@other.example'), web('Other')]],
      ["a page's own field", CHROME, [web('Other', bar('shop.example.com'))]],
      ['what may be a search', FIREFOX, [text('shop.example.com', { id: `${FIREFOX}:id/url_bar` }), web('Other')]],
      ['any app with such a view', 'org.acme.browser', [text('shop.example.com', { id: 'url_bar' }), web('Other')]],
    ])('is not widened by %s', async (_, app, nodes) => {
      expect(await verdictOn(nodes, app, ...next)).toBe('deny');
    });

    test('does not let the bar lead elsewhere', async () => {
      const nodes = [bar('shop.example.com'), web('Cart')];
      expect(await verdictOn(nodes, CHROME, 'type', { ref: 'e1', text: 'other.example', submit: true })).toBe('deny');
    });
  });
});

test('text is carried text on another site of the same browser, and not on its own', async () => {
  const { on, call } = browser([], {}, { defaults: ASK_RISKY });
  const form = (host) => [bar(host), web(host, field('Reference', { focused: true }))];
  await on([bar('mail.example.com/inbox'), web('Inbox', text('Booking 48192677'))]);
  await on(form('desk.example.net'));
  expect(await call('type', { text: '48192677' })).toMatchObject({
    status: 'denied',
    quoted: expect.stringContaining('on mail.example.com'),
  });
  expect(await on(form('mail.example.com/search'), 'type', { text: '48192677' })).not.toBe('denied');
});
