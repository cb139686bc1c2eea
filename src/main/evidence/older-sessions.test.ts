import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { sha256 } from '../audit/chain/event';
import { loadSigner } from '../audit/chain/signer';
import { AuditReader } from '../audit/reader';
import { olderSession, treeOf } from '../audit/testing/older';
import { find, read, recordedHome, tempFolder, verify } from '../audit/testing/record';
import { idleJob } from '../audit/testing/samples';
import { zippedBag } from './bag-writer';
import { OpenedBundle } from './opened-bundle';
import { check, exported, saved } from './testing/bundles';
import { caveats } from './wording';

const holds = (data, sought) => (sought instanceof RegExp ? sought.test(data) : data.includes(sought));
const holding = (files, sought) => [...files].filter(([, data]) => holds(data, sought)).map(([path]) => path);
const field = (label) => ({ role: 'field', label, id: '', area: { x: 0, y: 0, width: 1, height: 0.1 } });
const typed = (text, label) => ({
  tool: 'type',
  text: `Type "${text}"`,
  arguments: { text },
  target: field(label),
  details: [{ label: 'Text', value: text }],
});
const HARMLESS = { text: 'Tap "Orders"', tree: treeOf('Order 7731904', 'Since 2019'), picture: 'orders picture' };

async function csvOf(home) {
  const [reader, file] = [new AuditReader(home), join(tempFolder(), 'steps.csv')];
  await reader.exportCsv({}, file).finally(() => reader.close());
  return readFileSync(file, 'utf8');
}

async function opened(file) {
  const bundle = await OpenedBundle.open({ file }, idleJob);
  onTestFinished(() => bundle.close());
  return bundle;
}

// A short value is sought as a whole word, since a hash or a signature can hold it by chance.
test.each([
  ['backup codes', [{ tree: treeOf('Your backup codes', '7310 4482', '5529 0147', '8861 2093') }], '5529 0147'],
  [
    'a recovery phrase',
    [{ tree: treeOf('Recovery phrase', 'abandon ladder velvet orbit canyon mimic tulip harbor') }],
    'velvet',
  ],
  ['a password under its caption', [{ tree: treeOf('Hotspot password', 'maple-heron-55') }], 'heron'],
  ['a code after a line break', [{ tree: treeOf('Your verification code:\n481926') }], /\b481926\b/],
  [
    'a card split at character 1,000',
    [{ tree: `[e1] "${'lorem '.repeat(165)}Card 40000" "56655665556 thanks"` }],
    '56655665556',
  ],
  ['a password in a reason', [{ claim: 'log in with aspen-Crow-14' }], 'aspen'],
  ['a typed code', [typed('481926', 'Verification code')], /\b481926\b/],
  ['a typed CVV', [typed('737', 'CVV')], /\b737\b/],
  ['a CVV on a card', [{ card: { binds: [{ label: 'CVV', value: '737' }], warnings: [] } }], /\b737\b/],
  [
    'a code that was hidden on screen, then typed and shown elsewhere',
    [{ tree: treeOf('Your code is [redacted]') }, typed('481926', 'Message'), { tree: treeOf('You', '481926') }],
    /\b481926\b/,
  ],
  [
    'a password that is only known by a later screen',
    [
      { text: 'Send MAPLE-HERON-55', outcome: { log: 'q=maple-heron-55' } },
      { tree: treeOf('Password', 'maple-heron-55') },
    ],
    /heron/i,
  ],
])('%s is in no file, picture or CSV of an older session', async (_, steps, value) => {
  const { home } = olderSession([
    HARMLESS,
    ...steps.map((step, index) => ({ tree: treeOf('Page'), picture: `leaky ${index}`, ...step })),
  ]);
  const { file, files, facts } = await exported(home);
  expect(await check(file)).toEqual(facts);
  for (const text of [value, 'leaky']) expect(holding(files, text), `${text}`).toEqual([]);
  expect(facts.cleaning).toMatchObject({ privatePictures: steps.length, uncheckedPictures: 0 });
  expect(holding(files, HARMLESS.picture)).toHaveLength(1);
  expect(files.get('data/trees/2.txt').toString()).toBe(HARMLESS.tree);
  const csv = await csvOf(home);
  expect(csv).toContain('Orders');
  expect(csv).not.toMatch(value);
});

const MIXED = [
  HARMLESS,
  { tree: treeOf('Your code is [redacted]'), picture: 'leaky code' },
  { picture: 'leaky, with no tree' },
  { tree: 'The app describes nothing on this screen. Take a screenshot to see it.', picture: 'leaky canvas' },
  { tree: treeOf('Hotspot password', 'maple-heron-55'), outcome: { log: 'I Wifi: joined with maple-heron-55' } },
  { outcome: { recording: 'leaky video', text: 'It is part of the record, at /old/sam/.chaperone/sessions/1/a.mp4' } },
  {
    tool: 'manage_app',
    arguments: { path: 'C:\\Users\\Sam\\shop.apk' },
    tree: treeOf('Home'),
    picture: 'home picture',
    outcome: { text: `It lists: /srv/acme. See ${join(homedir(), 'notes')}` },
  },
];

test('the bundle says what it left out and why, marks its copies, and leaves the record as it was', async () => {
  const { home, id } = olderSession(MIXED, { folders: ['/srv/acme'] });
  const rows = () => read(home, (store) => [...store.events(id)]);
  const before = rows();
  const { file, files, facts } = await exported(home);
  const log = sha256(MIXED[4].outcome.log);
  for (const text of ['leaky', 'heron', log, '/old/sam', /\bSam\b/, 'acme', join(homedir(), 'notes')]) {
    expect(holding(files, text), `${text}`).toEqual([]);
    expect(await csvOf(home)).not.toMatch(text);
  }
  expect(holding(files, 'home picture')).toHaveLength(1);
  expect(files.has('data/profile.json')).toBe(false);
  expect(JSON.parse(files.get('data/profile.cleaned.json')).install.folders).toEqual(['[folder]']);
  expect(facts.cleaning).toEqual({ entries: 4, privatePictures: 1, uncheckedPictures: 2, recordings: 1 });
  expect(facts.withheld.steps).toEqual([]);
  const left =
    'Left out: 1 picture of actions with private text, 2 pictures with no whole screen text to check by and 1 recording that cannot be checked.';
  expect(caveats(await check(file))).toContain(left);
  const report = files.get('data/report.html').toString();
  expect(report).toContain(left);
  expect(report.match(/>Cleaned</g)).toHaveLength(4);

  const bundle = await opened(file);
  expect(bundle.entries.filter(({ cleaned }) => cleaned).map(({ seq }) => seq)).toEqual([1, 10, 12, 14]);
  const hotspot = bundle.entries.find(({ seq }) => seq === 10);
  expect(hotspot.screenBefore).toBe(treeOf('Hotspot password', '[redacted]'));
  expect(Buffer.from(await bundle.file(hotspot.attachment)).toString()).toBe('I Wifi: joined with [redacted]');
  expect(rows()).toEqual(before);
  expect([verify(home).ok, find(home, { text: 'heron' }).length]).toEqual([true, 1]);
});

test('what the person withholds does not come back as a cleaned copy', async () => {
  const { home, id } = olderSession(MIXED);
  const withhold = { pictures: true, screenText: true, steps: [`${id}:14`] };
  const { file, files } = await exported(home, { withhold });
  expect(await check(file)).toMatchObject({ withheld: withhold, cleaning: { privatePictures: 0, recordings: 0 } });
  for (const text of ['Hotspot', 'shop.apk', 'leaky', 'heron']) expect(holding(files, text), text).toEqual([]);
});

test('a filtered session, and an older one with nothing private, are exported whole', async () => {
  for (const { home } of [recordedHome(), olderSession([HARMLESS])]) {
    const { facts, files } = await exported(home);
    expect(caveats(facts)).toEqual([]);
    expect(holding(files, 'cleaned')).toEqual([]);
  }
});

test('a copy does not verify beside its part, or where the part is not declared withheld', async () => {
  const { home, id } = olderSession(MIXED);
  const { files } = await exported(home);
  async function resigned(path, change) {
    const payload = [...files]
      .filter(([name]) => name.startsWith('data/'))
      .map(([name, data]) => ({ path: name, body: () => [name === path ? change(data.toString()) : data] }));
    return check(saved(await buffer(zippedBag(payload, loadSigner(home), id, () => {}).stream)));
  }
  const beside = (text) => text.replace('"salts"', '"cleaned":{"content":{"text":"Other"}},"salts"');
  await expect(resigned('data/events.jsonl', beside)).rejects.toThrow('cleaned copy of a part that is not withheld');
  const undeclared = (text) => text.replace(`"${id}:14"`, `"${id}:2"`);
  await expect(resigned('data/bundle.json', undeclared)).rejects.toThrow('event 14');
});
