import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { flowRig } from '../flows/testing/flows';
import { text } from '../screen/testing/builders';
import { AppChoices } from '../session/app-choices';
import { BANK, CHAT, FakeDevice } from '../session/testing/fake-device';
import { ALLOW_ALL, ASK_ALL, ASK_RISKY, profileOf, rig, ticketOf } from '../session/testing/rig';
import { supervised } from '../session/testing/supervised';
import { dispatch } from '../tools/dispatch';
import { Agent } from './agent';

const HOME = 'com.example.home';
const SETTINGS = 'com.android.settings';
const LOANS = 'com.example.loans';

/** A session in the window, on a phone about which nothing has been decided. */
function fresh(profile = profileOf(ASK_RISKY), { front = CHAT, ...options } = {}) {
  const device = Object.assign(new FakeDevice(), { app: front, traits: { [HOME]: ['launcher'] } });
  device.apps = async () => [CHAT, BANK, LOANS].map((id) => ({ id, name: device.appName(id) }));
  device.onChange = ({ kind, app = CHAT, key }) => {
    if (kind === 'launch' || kind === 'url') device.app = app;
    if (key === 'home') device.app = HOME;
  };
  const choices = new Map();
  const parts = rig(profile, { device, hasWindow: true, choices, ...options });
  onTestFinished(() => parts.session.stop());
  const card = async (kind = 'app') => {
    await expect.poll(() => parts.session.cards().map((each) => each.kind), { interval: 5 }).toEqual([kind]);
    return parts.session.cards()[0];
  };
  return { ...parts, choices, card, stored: () => JSON.stringify([parts.record.steps, parts.record.happenings]) };
}

describe('the question about an app', () => {
  it.each([
    ['snapshot', {}],
    ['screenshot', {}],
    ['wait_for', { text: 'Ana' }],
    ['tap', { text: 'Next' }],
    ['type', { text: 'Hi' }],
    ['swipe', { direction: 'up' }],
    ['press', { key: 'delete' }],
    ['record_screen', { action: 'start' }],
    ['read_logs', { app: CHAT }],
    ['batch', { steps: [{ tool: 'tap', arguments: { text: 'Next' } }] }],
  ])('holds %s until the app is allowed, with nothing read or stored', async (tool, args) => {
    const { call, card, answer, device, record, session } = fresh(profileOf({ ...ALLOW_ALL, consequential: 'ask' }));
    const reply = call(tool, args);
    expect(await card()).toMatchObject({ app: CHAT, summary: 'Let agents see chat?', hasPicture: false, warnings: [] });
    expect([device.treeReads, device.changes, record.steps]).toEqual([0, [], []]);
    answer('approve');
    expect((await reply).status).toBe('done');
    expect(session.cards()).toEqual([]);
    expect(record.happenings).toContainEqual({
      kind: 'app-access',
      text: `You allowed chat (${CHAT}) when asked.`,
    });
  });

  it('asks about a tap by its point before it judges the tap', async () => {
    const { call, card } = fresh();
    void call('tap', { x: 10, y: 10 });
    expect(await card()).toMatchObject({ app: CHAT });
  });

  it('blocks the app in full, and stores none of it', async () => {
    const { call, card, answer, device, stored } = fresh(profileOf({ ...ASK_RISKY, private: 'allow' }));
    const reply = call('snapshot');
    await card();
    answer('deny');
    expect((await reply).status).toBe('denied');
    expect((await call('list_apps')).quoted).not.toContain(CHAT);
    expect((await call('press', { key: 'home' })).status).toBe('done');
    device.nodes = [];
    for (const tool of ['launch_app', 'stop_app', 'read_logs'])
      expect((await call(tool, { app: CHAT })).status).toBe('denied');
    expect((await call('manage_app', { action: 'uninstall', app: CHAT })).status).toBe('denied');
    expect(device.changes).toHaveLength(1);
    expect(stored()).toContain('You blocked chat');
  });

  it('is shared by two agents, outlives the first, and is resumed like any card', async () => {
    const { call, card, answer, session } = fresh();
    const cancel = new AbortController();
    const first = call('snapshot', {}, { signal: cancel.signal });
    const { id } = await card();
    const as = new Agent('Other');
    const second = await call('snapshot', {}, { as, holdMs: 50 });
    expect(second.status).toBe('pending');
    cancel.abort();
    await first;
    expect(session.cards()).toMatchObject([{ id }]);
    answer('approve');
    expect((await call('resume', { ticket: ticketOf(second) }, { as })).quoted).toContain('Ana');
  });

  it('goes when no call waits for it, and decides nothing', async () => {
    const { call, card, session, choices } = fresh();
    const reply = call('snapshot');
    await card();
    session.interrupt('The computer went to sleep.');
    expect((await reply).status).toBe('failed');
    expect([session.cards(), choices.size]).toEqual([[], 0]);
  });

  it('lets Back and Home through, and shows nothing of the app', async () => {
    const { call, stored } = fresh();
    const back = await call('press', { key: 'back' });
    expect(back).toMatchObject({ status: 'done', quoted: '' });
    expect(stored()).not.toContain('Ana');
    expect((await call('press', { key: 'home' })).status).toBe('done');
    expect((await call('snapshot')).status).toBe('done');
  });

  it('does not count a launch that needed no card, and says what the next look will do', async () => {
    const { call, choices } = fresh(profileOf(ASK_RISKY), { front: HOME });
    const reply = await call('launch_app', { app: CHAT });
    expect(reply).toMatchObject({
      status: 'done',
      quoted: 'Open chat',
      message: expect.stringContaining('which asks them'),
    });
    expect(choices.size).toBe(0);
  });

  it('is asked about an app beside the one in front, and during a wait', async () => {
    const { call, card, answer, device } = fresh(profileOf(ASK_RISKY), { front: HOME });
    const reply = call('wait_for', { app: CHAT });
    await expect.poll(() => device.treeReads).toBeGreaterThan(0);
    Object.assign(device, { app: CHAT, stateFields: { windows: [LOANS, CHAT].map((app) => ({ kind: 'app', app })) } });
    expect((await card()).app).toBe(CHAT);
    answer('approve');
    await expect.poll(async () => (await card()).app).toBe(LOANS);
    answer('approve');
    expect((await reply).status).toBe('done');
  });

  it('is asked about an app in notification history, and not about one that Settings only names', async () => {
    const { call, card, device, session, stored } = fresh(profileOf({ ...ASK_RISKY, private: 'allow' }), {
      front: SETTINGS,
    });
    session.chooseApp(SETTINGS, 'allowed');
    device.nodes = [text('chat'), text('Storage')];
    expect((await call('snapshot')).quoted).toContain('Storage');
    device.nodes = [text('chat'), text('See you at six')];
    device.stateFields = { activity: `${SETTINGS}.notification.history.NotificationHistoryActivity` };
    void call('snapshot');
    expect((await card()).app).toBe(CHAT);
    expect(stored()).not.toContain('at six');
  });

  it('withdraws an approval if an undecided app has come to the front', async () => {
    const { call, card, answer, device } = fresh(profileOf(ASK_ALL), { front: HOME });
    const reply = call('tap', { text: 'Next' });
    await card('action');
    device.app = CHAT;
    answer('approve');
    expect(await reply).toMatchObject({ status: 'failed', withdrawn: true });
    expect(device.changes).toEqual([]);
  });

  it('allows nothing while the record cannot be written', async () => {
    const { call, card, answer, record, choices } = fresh();
    void call('snapshot');
    await card();
    record.full = true;
    expect(() => answer('approve')).toThrow(/record cannot be written/);
    expect([choices.size, (await card()).state]).toEqual([0, 'waiting']);
  });

  it('keeps an undecided app out of the log, and no other dotted word', async () => {
    const { call, device } = fresh(profileOf({ ...ASK_RISKY, private: 'allow' }), { front: HOME });
    device.logs.read = async () => [
      { text: 'by it', apps: [CHAT] },
      { text: `about ${CHAT}.Main`, apps: [] },
      { text: 'by anyone' },
      { text: 'java.lang.Error', apps: [HOME] },
    ];
    expect((await call('read_logs')).quoted).toBe('java.lang.Error');
  });

  it('ends a recording when an undecided app shows', async () => {
    const { call, device, session } = fresh(profileOf({ ...ASK_RISKY, private: 'allow' }), { front: HOME });
    await call('record_screen', { action: 'start' });
    expect(session.view().recording).toBe(true);
    device.app = CHAT;
    await expect.poll(() => session.view().recording).toBe(false);
  });
});

describe('what counts as allowing an app', () => {
  it.each([
    ['launch_app', 'action', (app) => ({ app })],
    ['open_url', 'action', () => ({ url: 'https://example.com' })],
    ['propose_plan', 'plan', (app) => ({ goal: 'Go', apps: [app], actions: 5, minutes: 5 })],
  ])('approving %s does, except for a likely bank, and denying it decides nothing', async (tool, kind, argsFor) => {
    const { call, card, answer, device, choices } = fresh(profileOf(ASK_ALL), { front: HOME });
    const ask = async (app, choice) => {
      device.urlHandler = async () => app;
      const reply = call(tool, argsFor(app));
      const { reasons } = await card(kind);
      answer(choice);
      await reply;
      return reasons.join(' ');
    };
    await ask(CHAT, 'deny');
    expect(await ask(LOANS, 'approve')).not.toContain('also lets');
    expect(choices.size).toBe(0);
    expect(await ask(CHAT, 'approve')).toContain('Approving also lets agents see chat');
    expect([...choices]).toEqual([[CHAT, 'allowed']]);
    device.app = LOANS;
    void call('snapshot');
    expect((await card()).warnings).toEqual(['This may be a banking, payment or password app: its name suggests so.']);
  });

  it("approving a flow's run does", async () => {
    const { session, run, answer } = flowRig(['tapOn: Next'], { defaults: ASK_ALL, hasWindow: true });
    const running = run();
    await expect.poll(() => session.cards()[0]?.reasons.join(' ')).toContain('Approving also lets agents see chat');
    answer('approve');
    expect((await running).status).toBe('done');
  });

  it.each([
    ['only names it', profileOf(ASK_ALL, { apps: { only: [CHAT] } }), {}],
    ['only names its maker', profileOf(ASK_ALL, { apps: { only: ['com.example.*'] } }), {}],
    ['the profile allows what Test device does', profileOf(ALLOW_ALL), {}],
    ['there is no window', profileOf(ASK_ALL), { hasWindow: false }],
  ])('nobody is asked where %s, and a block still holds', async (_, profile, options) => {
    const { call, session } = fresh(profile, options);
    expect((await call('snapshot')).status).toBe('done');
    session.chooseApp(CHAT, 'blocked');
    expect((await call('snapshot')).status).toBe('denied');
  });

  it.each([
    ['only has a bare wildcard', profileOf(ASK_ALL, { apps: { only: ['com.*'] } }), CHAT],
    ['only names a likely bank', profileOf(ASK_ALL, { apps: { only: [LOANS] } }), LOANS],
    ['a bank is unblocked', profileOf(ASK_ALL, { apps: { only: [BANK], unblock: [BANK] } }), BANK],
    ['the profile only observes', profileOf({ observe: 'allow' }), CHAT],
  ])('the person is asked where %s', async (_, profile, front) => {
    const { call, card } = fresh(profile, { front });
    void call('snapshot');
    expect((await card()).app).toBe(front);
  });

  it("asks under a key's ceiling, although the session's profile would not", async () => {
    const { call, card, answer } = fresh(profileOf(ALLOW_ALL));
    const as = new Agent('Keyed', { name: 'Keyed', preview: 'abcd', ceiling: () => profileOf(ASK_ALL) });
    const reply = call('snapshot', {}, { as });
    await card();
    answer('approve');
    expect((await reply).status).toBe('done');
  });

  it('does not lift the built-in block', async () => {
    const { call, session } = fresh(profileOf(ASK_ALL), { front: BANK });
    session.chooseApp(BANK, 'allowed');
    expect((await call('snapshot')).status).toBe('denied');
  });
});

describe("a phone's list of apps", () => {
  function folder() {
    const path = mkdtempSync(join(tmpdir(), 'chaperone-'));
    onTestFinished(() => rmSync(path, { recursive: true }));
    return path;
  }

  it('answers a waiting question, and can bring it back', async () => {
    const { call, card, session } = fresh();
    const reply = call('snapshot');
    await card();
    session.chooseApp(CHAT, 'allowed');
    expect((await reply).status).toBe('done');
    session.chooseApp(CHAT, undefined);
    void call('snapshot');
    expect((await card()).app).toBe(CHAT);
  });

  it('is kept for each phone, and only its blocks reach another home', async () => {
    const [home, other] = [folder(), folder()];
    const { supervisor, start } = supervised(new AppChoices(home, home));
    const session = await start('one', profileOf(ASK_ALL));
    supervisor.chooseApp('one', CHAT, 'allowed');
    supervisor.chooseApp('one', LOANS, 'blocked');
    expect((await supervisor.appAccess())[0].apps).toMatchObject([
      { id: CHAT, choice: 'allowed', blockedByProfile: false },
      { id: LOANS, choice: 'blocked', blockedByProfile: false },
      { id: BANK, choice: undefined, blockedByProfile: true },
    ]);
    await session.stop();
    supervisor.chooseApp('one', CHAT, undefined);
    expect(await supervisor.appAccess()).toMatchObject([
      { model: 'Phone one', inSession: false, apps: [{ name: 'loans', choice: 'blocked' }, { name: 'chat' }] },
    ]);
    supervisor.chooseApp('one', CHAT, 'allowed');
    expect(new AppChoices(home, home).on('two').size).toBe(0);
    expect([...new AppChoices(other, home).on('one')]).toEqual([[LOANS, 'blocked']]);
  });

  it('reaches the session of every emulator that shares the serial number', async () => {
    const home = folder();
    const { supervisor, start } = supervised(new AppChoices(home, home), { hardwareId: 'EMULATOR', simulated: false });
    supervisor.chooseApp('EMULATOR', CHAT, 'allowed');
    const sessions = [
      await start('emulator-5554', profileOf(ASK_ALL)),
      await start('emulator-5556', profileOf(ASK_ALL)),
    ];
    supervisor.chooseApp('EMULATOR', CHAT, 'blocked');
    expect(await supervisor.appAccess()).toMatchObject([{ model: 'Phone emulator-5554, Phone emulator-5556' }]);
    for (const session of sessions) {
      const request = { signal: new AbortController().signal, holdMs: 45_000 };
      expect((await dispatch(session, new Agent('Agent'), 'snapshot', {}, request)).status).toBe('denied');
    }
  });

  it('starts no session if the file is damaged', async () => {
    const home = folder();
    writeFileSync(join(home, 'apps.json'), '{"version":1,"phones":[{}]}');
    const { start, records } = supervised(new AppChoices(home, home));
    await expect(start('one', profileOf(ASK_ALL))).rejects.toThrow(/apps\.json is damaged/);
    expect(records).toEqual({});
  });
});
