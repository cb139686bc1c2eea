import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { CHAT } from '../session/testing/fake-device';
import { ALLOW_ALL, ASK_ALL, profileOf } from '../session/testing/rig';
import { mcpRig } from './testing/rig';

let rig: Awaited<ReturnType<typeof mcpRig>>;
afterEach(() => rig.close());

const previewOf = (key) => key.slice(0, 11);
const firstCard = () => vi.waitUntil(() => rig.session.cards()[0], { interval: 5, timeout: 10_000 });

test('a key is stored hashed, and names its agent on cards and in the record', async () => {
  rig = await mcpRig(profileOf(ASK_ALL));
  const key = rig.keys.create({ name: 'Tester' });
  const file = join(rig.home, 'keys.json');
  expect(readFileSync(file, 'utf8')).not.toContain(key.slice(12));
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(() => rig.keys.create({ name: 'tester' })).toThrow('already');
  const call = rig.viaBridge(key);
  await call('note', { text: `My key is ${key}` });
  void call('tap', { text: 'Send' });
  const tag = { agent: 'Tester', key: previewOf(key) };
  expect(await firstCard()).toMatchObject(tag);
  expect(rig.record.steps.map(({ intent }) => intent)).toMatchObject([tag, tag]);
  expect(JSON.stringify(rig.record)).not.toContain(key);
});

test('revoking voids the open call, cuts the connection and refuses the next', async () => {
  rig = await mcpRig(profileOf(ASK_ALL));
  const key = rig.keys.create({ name: 'Tester' });
  const [call, other] = [rig.viaBridge(key), rig.viaBridge()];
  await other('status');
  const open = call('tap', { text: 'Send' });
  const { id } = await firstCard();
  rig.keys.revoke(previewOf(key));
  rig.supervisor.answer(id, { choice: 'approve' });
  expect(rig.agents()).toMatchObject([{ key: undefined }]);
  expect(await open).toBe('failed\nThe person revoked the key.');
  expect(await call('status')).toMatch(/^denied/);
  await vi.waitFor(async () => expect(await call('status')).toMatch(/^denied\nThat key is wrong/), 5000);
  expect(rig.device.inputs).toEqual([]);
  expect(await other('status')).toMatch(/^done/);
});

test('requiring keys puts out those without, and a wrong key never counts as none', async () => {
  rig = await mcpRig(profileOf(ASK_ALL));
  expect(await rig.viaBridge('ck_wrong')('status')).toMatch(/^denied/);
  expect(await rig.viaBridge()('status')).toMatch(/^done/);
  rig.keys.changeSettings({ requireKeys: true });
  expect(rig.agents()).toEqual([]);
  expect(await rig.viaBridge()('status')).toMatch(/^denied\nChaperone requires a key/);
  const call = await rig.keys.lend({ name: 'Lent' }, async (key) => {
    const call = rig.viaBridge(key);
    expect(await call('status')).toMatch(/^done/);
    return call;
  });
  expect(rig.agents()).toHaveLength(1);
  expect(await call('status')).toMatch(/^denied/);
  expect(rig.agents()).toEqual([]);
});

test('a damaged key file lets nobody in, and is not written over', async () => {
  rig = await mcpRig(profileOf(ASK_ALL));
  writeFileSync(join(rig.home, 'keys.json'), '{"version": 2}');
  expect(await rig.viaBridge()('status')).toMatch(/^denied\n.*damaged/);
  expect(() => rig.keys.create({ name: 'New' })).toThrow('damaged');
});

test("a result owed to a key does not go to an agent that takes the key's name", async () => {
  rig = await mcpRig(profileOf(ALLOW_ALL));
  const keyed = rig.viaBridge(rig.keys.create({ name: 'Unnamed agent' }));
  rig.device.onInput = () => new Error('Lost');
  expect(await keyed('tap', { text: 'Send' })).toMatch(/^unknown/);
  expect(await rig.viaBridge()('tap', { text: 'Send' })).not.toContain('earlier, identical call');
  expect(await keyed('tap', { text: 'Send' })).toContain('earlier, identical call');
});

describe('a ceiling', () => {
  async function under(ceiling, profile = profileOf(ALLOW_ALL)) {
    rig = await mcpRig(profile);
    const { id } = rig.profiles.save({ version: 1, name: 'Ceiling', defaults: ALLOW_ALL, ...ceiling });
    const key = rig.keys.create({ name: 'Capped', ceiling: id });
    return { id, key, call: rig.viaBridge(key) };
  }

  test('tightens a verdict, never loosens one, and is recorded', async () => {
    const { call } = await under(
      { defaults: { ...ALLOW_ALL, consequential: 'ask' } },
      profileOf({ ...ALLOW_ALL, interact: 'deny' }),
    );
    expect(await call('tap', { text: 'Next' })).toMatch(/^denied/);
    void call('tap', { text: 'Send' });
    expect((await firstCard()).reasons[0]).toContain('held to the profile Ceiling');
    expect(await call('status')).toMatch(/Ceiling: Ceiling.*consequential: ask/);
    expect(rig.record.happenings.filter(({ kind }) => kind === 'profile')).toHaveLength(1);
  });

  test('has a grant answer only what both profiles would let it', async () => {
    const { call } = await under({ rules: [{ decision: 'ask', labels: ['Next'] }] }, profileOf(ASK_ALL));
    void call('tap', { text: 'Next' });
    expect((await firstCard()).offers).toEqual([]);
  });

  test('hides an app that it blocks, even just after another agent has seen it', async () => {
    const { call } = await under({ apps: { block: [CHAT] } });
    expect(await rig.viaBridge()('snapshot')).toContain('Ana');
    const replies = [await call('snapshot'), await call('screenshot'), await call('tap', { text: 'Next' })];
    for (const reply of replies) expect(reply).toMatch(/^denied/);
    replies.push(await call('press', { key: 'home' }), await call('list_apps'));
    expect(replies.join()).not.toMatch(/Ana|com\.example\.chat/);
    const own = rig.record.steps.filter(({ intent }) => intent.key);
    expect(own.map(({ before, after }) => before ?? after)).toEqual(own.map(() => undefined));
  });

  test('withholds the log lines of that app, and ends a recording when it shows', async () => {
    const { call } = await under({ apps: { block: ['com.example.diary'] } });
    const lines = [CHAT, 'com.example.diary'].map((app, index) => ({ text: `line ${index}`, apps: [app] }));
    rig.device.logs = { read: async () => lines };
    rig.device.recorder = { start: async () => ({ keepUntil() {}, finish: async () => undefined }) };
    expect((await call('read_logs')).match(/line \d/g)).toEqual(['line 0']);
    expect(await call('record_screen', { action: 'start' })).toMatch(/^done/);
    rig.device.app = 'com.example.diary';
    expect(await call('record_screen', { action: 'stop' })).toContain('a blocked app');
  });

  test('has a budget of its own, which reconnecting does not refill', async () => {
    const { call, key } = await under({ limits: { actions: 1 } });
    expect(await rig.viaBridge()('tap', { text: 'Next' })).toMatch(/^done/);
    expect(await call('status')).toContain('1 of 1 actions');
    expect(await call('tap', { text: 'Next' })).toMatch(/^done/);
    expect(await rig.viaBridge(key)('tap', { text: 'Next' })).toContain("key's budget of 1 actions is used up");
    expect(rig.session.view().budget.actions).toBe(2);
  });

  test('installs only from a folder that both list', async () => {
    const defaults = { ...ALLOW_ALL, manage: 'allow' };
    const wide = profileOf(defaults, { install: { folders: [] } });
    const { call, id } = await under({}, wide);
    const [both, onlyCeiling, onlySession] = ['builds/ok', 'other', 'builds'].map((folder) => join(rig.home, folder));
    for (const folder of [both, onlyCeiling]) mkdirSync(folder, { recursive: true });
    wide.profile.install.folders.push(onlySession);
    rig.profiles.save({ version: 1, name: 'Ceiling', defaults, install: { folders: [both, onlyCeiling] } }, id);
    const statuses = [];
    for (const folder of [both, onlyCeiling, onlySession]) {
      writeFileSync(join(folder, 'a.apk'), 'com.example.new');
      statuses.push((await call('manage_app', { action: 'install', path: join(folder, 'a.apk') })).split('\n')[0]);
    }
    expect(statuses).toEqual(['done', 'denied', 'denied']);
  });

  test('denies everything while it is broken or missing', async () => {
    const { call, id } = await under({});
    expect(await call('snapshot')).toMatch(/^done/);
    writeFileSync(join(rig.home, 'profiles', id), '{');
    expect(await call('snapshot')).toMatch(/^denied\n.*missing or broken/);
    rig.profiles.remove(id);
    expect(await call('tap', { text: 'Next' })).toMatch(/^denied/);
    expect(rig.record.steps.at(-1)).toMatchObject({ intent: { tool: 'tap' }, outcome: { status: 'denied' } });
    expect(rig.device.inputs).toEqual([]);
  });
});
