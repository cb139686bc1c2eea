import { describe, expect, it } from 'vitest';
import { APP, button, field, screenOf } from '../../screen/testing/builders';
import { builtIn, decision, launch, listApps, look, manage, open, plain, press, tap, type } from '../testing/cases';
import { importProfile } from './import';

const from = (config, apps?) => importProfile(JSON.stringify(config), 'theirs.json', apps);
const note = screenOf([field('Note', { focused: true })]);
const details = tap(plain, 'Details');

describe('mirroir', () => {
  const decisions = (config, actions, apps?) =>
    actions.map((each) => decision(from(config, apps).profile, each)).join(' ');
  const sample = [look, details, tap(plain, 'Send'), type(note, 'a'), launch(APP), manage('uninstall', APP)];

  it.each([
    [{ allow: [] }, 'allow deny deny deny deny deny'],
    [{ allow: ['*'] }, 'allow allow ask allow allow deny'],
    [{ allow: ['*'], deny: ['Type_Text', 'long_press'] }, 'allow deny deny deny allow deny'],
    [{ allow: ['tap', 'type_text'] }, 'allow ask ask allow deny deny'],
    [{ allow: ['*'], skipElements: ['detail'] }, 'allow deny ask allow allow deny'],
    [{ allow: ['*'], confirmElements: ['detail'] }, 'allow ask ask allow allow deny'],
    [{ allow: ['*'], confirmElements: ['/^a+$/'] }, 'allow ask ask ask ask deny'],
    [{ confirmElements: ['detail'], perApp: { Example: { allow: ['tap'] } } }, 'allow deny deny deny deny deny'],
    [{ allow: ['*'], blockedApps: ['Photos'] }, 'allow allow ask allow deny deny'],
    [{ allow: ['*'], perApp: { Photos: { deny: ['type_text'] } } }, 'allow allow ask deny allow deny'],
  ])('%j gives: %s', (config, expected) => {
    expect(decisions(config, sample)).toBe(expected);
  });

  it('turns names into ids where the phone knows them', () => {
    const apps = [
      { id: 'org.photos', name: 'Photos' },
      { id: APP, name: 'Example' },
    ];
    const config = { allow: ['*'], blockedApps: ['photos'], perApp: { Example: { deny: ['tap'] } } };
    expect(decisions(config, [launch('org.photos'), launch(APP), details], apps)).toBe('deny allow deny');
  });

  it('lists what did not carry over', () => {
    const { notCarried } = from({ allow: ['tap', 'shake'], blockedApps: ['Photos'], colour: 1 });
    for (const word of ['double_tap', 'shake', 'Photos', 'colour']) expect(notCarried.join()).toContain(word);
  });
});

describe('android-agent-mcp', () => {
  const config = {
    allowedPackages: ['com.example.*', 'org.app?'],
    allowedRuntimePermissions: ['android.permission.CAMERA'],
    allowedApkRoots: ['/builds'],
    evidenceRoot: '/evidence',
  };

  it('keeps its lists, and denies every other app', () => {
    const { profile, notCarried } = from(config);
    const actions = [
      look,
      listApps,
      details,
      tap(plain, 'Send'),
      manage('install', APP),
      manage('grant', APP, 'android.permission.READ_SMS'),
      open('https://a.example', APP),
      launch('org.app1'),
    ];
    expect(actions.map((each) => decision(profile, each)).join(' ')).toBe('allow allow allow ask ask deny deny deny');
    const other = screenOf([button('Details')], { app: 'org.other' });
    expect([look, tap(other, 0), launch(APP)].map((each) => decision(profile, each, other)).join(' ')).toBe(
      'deny deny allow',
    );
    expect(profile.apps?.block).toContain('com.android.settings');
    expect(notCarried.join()).toMatch(/org\.app\?.*evidenceRoot/);
  });

  it('denies what it denied', () => {
    expect(decision(from({ ...config, approvalMode: 'deny' }).profile, manage('uninstall', APP))).toBe('deny');
    expect(decision(from({ ...config, sensitivePackages: ['com.example.ap?'] }).profile, look)).toBe('deny');
    expect([look, press('home')].map((each) => decision(from({ allowedPackages: [] }).profile, each))).toEqual([
      'deny',
      'deny',
    ]);
  });
});

it('reads a profile as it is, and refuses anything else', () => {
  expect(from(builtIn('test-device'))).toEqual({ from: 'chaperone', profile: builtIn('test-device'), notCarried: [] });
  for (const other of [{ mcpServers: {} }, [], null, 'text']) expect(() => from(other)).toThrow('is not a profile');
  expect(() => from({ deny: 'tap' })).toThrow('theirs.json, line 1: deny');
});
