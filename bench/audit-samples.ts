import { Audit } from '../src/main/audit/audit';
import type { SessionRecord } from '../src/main/audit/contract';
import { openRecord } from '../src/main/audit/opening';
import { indexSome } from '../src/main/audit/search/search-index';
import { intentOf, start } from '../src/main/audit/testing/samples';
import type { Query } from '../src/shared/timeline';

const STEPS_PER_SESSION = 500;
const STEP_MS = 30_000;
const FIRST_DAY = Date.UTC(2026, 0, 1);
const DAY_MS = 86_400_000;

let state = 1;

function random(): number {
  state = (state * 48_271) % 2_147_483_647;
  return state / 2_147_483_647;
}

/** Low ranks come far more often, as words do. */
function pick<Item>(items: Item[]): Item {
  return items[Math.floor(items.length ** random()) - 1] as Item;
}

const LETTERS = [...'etaoinshrdlcumwfgypbvkjxqz'];
const HAN = Array.from({ length: 1500 }, (_, index) => String.fromCodePoint(0x4e00 + index));
const APPS = Array.from({ length: 40 }, (_, index) => `com.example.app${index}`);
const AGENTS = ['scout', 'courier', 'tester', 'clerk', 'nobody'];
const TOOLS = ['tap', 'snapshot', 'type', 'swipe', 'press', 'launch_app', 'open_url', 'screenshot'];

const WORDS = Array.from({ length: 20_000 }, (_, rank) =>
  rank % 10 === 9 ? pick(HAN) + pick(HAN) : Array.from({ length: 4 + (rank % 6) }, () => pick(LETTERS)).join(''),
);

const words = (count: number): string => Array.from({ length: count }, () => pick(WORDS)).join(' ');

let lines: string[] = [];

/** A snapshot of 20 elements, about 750 characters, in which about a third differ from the last one. */
function nextScreen(): string {
  const line = (index: number): string => `[e${index}] ${index % 3 ? 'text' : 'button'} "${words(1 + (index % 5))}"`;
  lines = Array.from({ length: 20 }, (_, index) => (random() < 0.67 && lines[index]) || line(index + 1));
  return lines.join('\n');
}

/** Makes up one step, and returns the function that records it. */
export function nextStep(before?: Buffer, after?: Buffer): (session: SessionRecord) => void {
  const denied = random() < 0.02;
  const intent = intentOf(`Tap "${words(2)}"`, {
    agent: pick(AGENTS),
    tool: pick(TOOLS),
    app: pick(APPS),
    claim: words(6),
    decision: denied ? 'deny' : 'allow',
    effect: random() < 0.05 ? 'consequential' : 'interact',
  });
  const [first, second] = [lines.join('\n'), nextScreen()];
  return (session) =>
    session
      .intent(intent, { text: first, jpeg: before })
      .outcome({ status: denied ? 'denied' : 'done' }, { text: second, jpeg: after });
}

/** Adds sessions through the real writer, on a clock of its own and with one commit each, until there are `events`. */
export function fill(home: string, events: number): void {
  const { chains } = openRecord(home);
  const { store } = chains;
  const audit = new Audit(chains);
  const realNow = Date.now;
  Date.now = () => FIRST_DAY + (store.lastRow() / 2) * STEP_MS;
  store.db.pragma('synchronous = OFF');
  while (store.lastRow() < events) {
    store.write(() => {
      const session = audit.begin(start);
      for (let step = 0; step < STEPS_PER_SESSION; step++) nextStep()(session);
      session.end('Stopped.');
    });
    while (indexSome(store, 1000));
  }
  Date.now = realNow;
  audit.close();
}

export function queries(oldestSession: string): Record<string, Query> {
  const word = (rank: number): string => WORDS[rank] as string;
  const firstDay = { from: FIRST_DAY, to: FIRST_DAY + DAY_MS };
  return {
    'no filter': {},
    'a common word': { text: word(1) },
    'a middling word': { text: word(302) },
    'a rare word': { text: word(9003) },
    'an absent word': { text: 'zqxjkv' },
    'an absent word made of common parts': { text: word(3).slice(0, 3) + word(4).slice(0, 3) },
    'two words': { text: `${word(21)} ${word(52)}` },
    'a phrase': { text: `"${word(0)} ${word(1)}"` },
    'a rare phrase of common words': { text: `"${word(21)} ${word(12)}"` },
    'two Chinese characters': { text: word(209) },
    'one letter': { text: 'q' },
    'the oldest session': { session: oldestSession },
    agent: { agent: 'clerk' },
    'app and tool': { app: 'com.example.app20', tool: 'swipe' },
    'denied and risky': { decision: 'deny', effect: 'consequential' },
    'the first day': firstDay,
    'a word on the first day': { text: word(21), ...firstDay },
    'a word and two filters': { text: word(5), agent: 'courier', status: 'denied' },
  };
}
