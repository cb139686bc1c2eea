import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { chainsOf, find, openTestAudit, read, recordedHome, verify } from '../testing/record';
import { intentOf, recordErrand, start } from '../testing/samples';
import { indexSome } from './search-index';
import { candidates, facets, filmstrip, search } from './timeline';

afterEach(() => vi.useRealTimers());

const SCREENS = [
  'Привет МИР',
  'مرحبا بالعالم',
  'नमस्ते दुनिया',
  'ΟΔΟΣ Straße',
  '👍🏽 50% off_peak',
  'ﾊﾟｽﾜｰﾄﾞ co\u200bde',
  'a*b AND -c "d',
  'Auto\u2011renew: don’t «cancel» it',
  'مُحَمَّد',
  'bell\x07nul\0del\x7f',
];

describe.each(['indexed', 'not yet indexed'])('search, %s', (state) => {
  function setUp() {
    const { home, audit } = openTestAudit();
    const id = recordErrand(audit);
    const session = audit.begin(start);
    for (const text of SCREENS) session.intent(intentOf('Look', { tool: 'snapshot', agent: 'reader' }), { text });
    if (state === 'indexed') audit.close();
    return { id, home, seqs: (query) => find(home, { actionsOnly: true, ...query }).map((entry) => entry.seq) };
  }

  test('finds typed text, reasons, claims and screen text', () => {
    const { id, home, seqs } = setUp();
    const expected = {
      'at six': [4],
      '"you at six"': [4],
      '"six at you"': [],
      zoe: [4],
      INVITATION: [4],
      lure: [7],
      'prize.example/cl': [7],
      東京: [4, 2],
      京: [4, 2],
      '東京 inbox': [2],
      'profile says': [7, 4, 2],
      absent: [],
    };
    expect(Object.fromEntries(Object.keys(expected).map((text) => [text, seqs({ text, session: id })]))).toEqual(
      expected,
    );
    expect(find(home, { text: 'inbox' })[0].excerpt).toBe('Inbox');
  });

  test('finds any script, and takes no character as syntax', () => {
    const { home, seqs } = setUp();
    expect(verify(home).problems).toEqual([]);
    const queries = [
      ['мир', 'ве'],
      ['عالم'],
      ['नमस्', 'दु'],
      ['οδοσ', 'STRASSE'],
      ['👍', '%', 'f_p'],
      ['パス', 'code'],
      ['*', 'a*b AND', '-c', '"d'],
      ['Auto-renew', 'auto–renew', "don't", 'don‘t', '„don’t“', '"renew: don\'t"'],
      ['محمد'],
      ['bell\x07n', 'l\0d', 'nul'],
    ];
    for (const [index, texts] of queries.entries()) {
      for (const text of texts) expect(seqs({ text, agent: 'reader' }), text).toEqual([index + 2]);
    }
    for (const text of ['NEAR(', "'; DROP TABLE events; --", '^x', 'terms:a', '""', 'OR OR OR (', '\\', '\ud800']) {
      expect(seqs({ text }), text).toEqual([]);
    }
  });

  test('filters, alone and with text', () => {
    const { id, home, seqs } = setUp();
    expect(seqs({ agent: 'courier' })).toEqual([7]);
    expect(seqs({ session: id, app: 'com.example.messages' })).toEqual([4, 2]);
    expect(find(home, { tool: 'type' })).toMatchObject([{ seq: 4, decider: 'person', choice: 'approve' }]);
    expect(seqs({ decision: 'ask' })).toEqual([7, 4]);
    expect(seqs({ decision: 'ask', status: 'done', text: 'draft' })).toEqual([4]);
    expect(seqs({ effect: 'consequential' })).toEqual([7]);
    expect(seqs({ agent: 'sco' })).toEqual([]);
    expect(read(home, facets)).toEqual({
      agents: ['courier', 'reader', 'scout'],
      apps: ['com.example.browser', 'com.example.messages'],
      tools: ['open_url', 'snapshot', 'tap', 'type'],
    });
  });
});

test('pages neither repeat nor skip while rows are added and indexed', () => {
  const { home, id } = recordedHome(3);
  const { audit } = openTestAudit(home);
  audit.note({ session: id, step: `${id}:4`, text: 'An old step, changed since it was indexed' });
  recordErrand(audit);
  const query = { text: 'profile', actionsOnly: true };
  const all = find(home, query).map((entry) => entry.id);
  const paged = [];
  let cursor: number | undefined;
  do {
    const page = read(home, (store) => search(store, { ...query, limit: 5, cursor }));
    paged.push(...page.entries.map((entry) => entry.id));
    cursor = page.next;
    recordErrand(audit);
  } while (cursor !== undefined);
  expect(new Set(all).size).toBe(12);
  expect(paged).toEqual(all);
});

test('dates filter rightly although the clock was set back', () => {
  vi.useFakeTimers();
  const { home, audit } = openTestAudit();
  const session = audit.begin(start);
  const day = (number) => Date.UTC(2026, 0, number);
  for (const number of [5, 9, 2, 12]) {
    vi.setSystemTime(day(number));
    for (let count = 0; count < 100; count++) session.intent(intentOf(`day ${number}`));
  }
  vi.advanceTimersByTime(2000);
  const days = (query) =>
    Object.keys(Object.groupBy(find(home, { ...query, actionsOnly: true, limit: 500 }), (e) => e.summary));
  expect(days({ to: day(9) })).toEqual(['day 2', 'day 5']);
  expect(days({ from: day(5), to: day(10) })).toEqual(['day 9', 'day 5']);
  expect(days({ from: day(13) })).toEqual([]);
  expect(verify(home).ok).toBe(true);
});

test("a filmstrip holds a session's actions, oldest first", () => {
  const { home, id } = recordedHome(2);
  const frames = read(home, (store) => filmstrip(store, id));
  expect(frames.map((frame) => frame.id)).toEqual([`${id}:2`, `${id}:4`, `${id}:7`]);
  expect(frames[0].after).toBe(frames[1].before);
});

test('any stretch of a screen is found as a phrase, and its words apart are not even proposed', () => {
  const { home, audit } = openTestAudit();
  const session = audit.begin(start);
  const word = fc.string({ unit: fc.constantFrom(...'abc.é京👍'), minLength: 1, maxLength: 4 });
  const cases = fc.sample(fc.tuple(fc.array(word, { minLength: 4 }), fc.nat(3), fc.nat(3)), { seed: 5, numRuns: 60 });
  for (const text of [...cases.map(([words]) => words.join(' ')), 'red wine', 'wine is red']) {
    session.intent(intentOf('Look'), { text });
  }
  indexSome(chainsOf(home).store, 1000);
  for (const [index, [words, head, tail]] of cases.entries()) {
    const letters = [...words.join(' ')];
    const text = `"${letters.slice(head, letters.length - tail).join('')}"`;
    expect(
      find(home, { text, limit: 100 }).map(({ seq }) => seq),
      text,
    ).toContain(index + 2);
  }
  const proposed = read(home, (store) => [...candidates(store, { text: '"red wine"' }, new Set())]);
  expect(proposed.map(([, entry]) => entry.screenBefore)).toEqual(['red wine']);
});
