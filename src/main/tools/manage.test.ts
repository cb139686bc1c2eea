import { hash } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { button, text } from '../screen/testing/builders';
import { BANK, CHAT } from '../session/testing/fake-device';
import { ALLOW_ALL, ASK_ALL, profileOf, rig } from '../session/testing/rig';
import { LARGEST_PACKAGE } from './local-files';

const ANYTHING = { ...ALLOW_ALL, manage: 'allow' };
const SYSTEM_UI = 'com.android.systemui';

function started(defaults, rest = {}) {
  const parts = rig(profileOf(defaults, rest));
  onTestFinished(() => parts.session.stop());
  return parts;
}

/** A session whose profile lists `builds`, in a folder that holds these files. */
function withFiles(files, defaults = ANYTHING) {
  const root = mkdtempSync(join(tmpdir(), 'chaperone-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const at = (name) => join(root, name);
  for (const name of files) {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), name);
  }
  const parts = started(defaults, { install: { folders: [at('builds')] } });
  return { ...parts, at, manage: (action, name) => parts.call('manage_app', { action, path: at(name) }) };
}

describe('a folder to install', () => {
  it('gives the APKs that lie directly in it, and nothing else', async () => {
    const others = ['.DS_Store', '._base.apk', 'output-metadata.json', 'old/base.apk'];
    const { device, manage } = withFiles(['base.apk', 'de.APK', ...others].map((name) => `builds/${name}`));
    const inspect = vi.spyOn(device.packages, 'inspect');
    await manage('install', 'builds');
    expect(inspect.mock.calls[0][0].map(({ name }) => name)).toEqual(['base.apk', 'de.APK']);
  });

  it('is refused if it has none, or too much', async () => {
    const { device, at, manage } = withFiles(['builds/none/.DS_Store', 'builds/big/a.apk', 'builds/big/b.apk']);
    truncateSync(at('builds/big/b.apk'), LARGEST_PACKAGE);
    expect((await manage('install', 'builds/none')).message).toMatch(/no \.apk file/);
    expect((await manage('install', 'builds/big')).message).toMatch(/larger than the limit/);
    expect(device.changes).toEqual([]);
  });
});

describe('a file to add', () => {
  it('is on the card and in the record, and those bytes are sent though it changes', async () => {
    const { device, session, record, answer, at, manage } = withFiles(['builds/cat.png'], ASK_ALL);
    const adding = manage('add_file', 'builds/cat.png');
    await expect.poll(() => session.cards()).toHaveLength(1);
    const shown = {
      summary: 'Add "cat.png" to Download on the phone',
      details: expect.arrayContaining([{ label: 'SHA-256', value: hash('sha256', 'builds/cat.png') }]),
    };
    expect([session.cards()[0], record.steps[0].intent]).toMatchObject([{ ...shown, effect: 'manage' }, shown]);
    writeFileSync(at('builds/cat.png'), 'another');
    answer('approve');
    expect((await adding).status).toBe('done');
    expect(device.changes).toEqual([{ kind: 'file', name: 'cat.png', bytes: Buffer.from('builds/cat.png') }]);
  });

  it.skipIf(process.platform === 'win32')('never comes from outside, nor does a split', async () => {
    const { device, at, manage } = withFiles(['builds/base.apk', 'private/key.apk']);
    symlinkSync(at('private/key.apk'), at('builds/link.apk'));
    for (const name of ['private/key.apk', 'builds/link.apk', 'builds/missing.png'])
      expect((await manage('add_file', name)).status).toBe('denied');
    expect((await manage('install', 'builds')).status).toBe('denied');
    expect((await manage('add_file', 'builds')).status).toBe('failed');
    expect(device.changes).toEqual([]);
  });
});

describe('a fingerprint', () => {
  const MATCH = { fingerprint: 'match' };

  function prompting(apps, defaults = ANYTHING, rest = {}) {
    const parts = started(defaults, rest);
    const windows = [...apps.map((app) => ({ kind: 'app', app })), { kind: 'overlay', app: SYSTEM_UI }];
    const nodes = [text('Pay 12.00 EUR', { app: SYSTEM_UI }), button('Cancel', { app: SYSTEM_UI })];
    Object.assign(parts.device, { app: SYSTEM_UI, nodes, stateFields: { surface: 'system', windows } });
    return parts;
  }

  it('is asked about with the app behind the prompt, and the approval is void if the prompt changes', async () => {
    const { device, session, call, answer } = prompting([CHAT], ASK_ALL);
    const giving = call('set_device', MATCH);
    const binds = () => JSON.stringify(session.cards()[0]?.binds);
    await expect.poll(binds).toContain('12.00');
    expect(session.cards()).toMatchObject([{ summary: 'Give a matching fingerprint to chat', effect: 'manage' }]);
    device.nodes[0] = text('Pay 990.00 EUR', { app: SYSTEM_UI });
    answer('approve');
    expect([(await giving).status, device.changes]).toEqual(['failed', []]);
    const again = call('set_device', MATCH);
    await expect.poll(binds).toContain('990.00');
    answer('approve');
    expect((await again).status).toBe('done');
    expect(device.changes).toEqual([{ kind: 'fingerprint', matches: true }]);
  });

  it('goes unasked where the profile allows both managing and consequential input', async () => {
    const { device, call } = prompting([CHAT]);
    expect((await call('set_device', { fingerprint: 'no_match' })).status).toBe('done');
    expect(device.changes).toEqual([{ kind: 'fingerprint', matches: false }]);
  });

  it.each([
    ['a blocked app is behind the prompt', [BANK], ANYTHING, { apps: { block: [BANK] } }],
    ['a blocked app is beside it', [BANK, CHAT], ANYTHING, { apps: { block: [BANK] } }],
    ['a rule denies the app behind it', [CHAT], ANYTHING, { rules: [{ decision: 'deny', apps: [CHAT] }] }],
    ['the profile denies payments', [CHAT], { ...ANYTHING, consequential: 'deny' }, {}],
    ['the profile denies managing', [CHAT], { ...ANYTHING, manage: 'deny' }, {}],
  ])('is denied if %s', async (_when, apps, defaults, rest) => {
    const { device, call } = prompting(apps, defaults, rest);
    expect([(await call('set_device', MATCH)).status, device.changes]).toEqual(['denied', []]);
  });

  it('is asked about under any profile if no app is known to be behind the prompt', async () => {
    const { session, call } = prompting([]);
    void call('set_device', MATCH);
    await expect.poll(() => session.cards()[0]?.reasons.join()).toContain('cannot be told which app');
  });

  it('never unlocks a phone, and fails before any card on a real one', async () => {
    const { device, call } = prompting([CHAT], ASK_ALL);
    device.stateFields.locked = true;
    expect((await call('set_device', MATCH)).status).toBe('denied');
    expect((await call('set_device', { ...MATCH, latitude: 0 })).message).toMatch(/fingerprint alone/);
    device.fingerprint = undefined;
    expect((await call('set_device', MATCH)).message).toMatch(/cannot give a fingerprint/);
  });
});
