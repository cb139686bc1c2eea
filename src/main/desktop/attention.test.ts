import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { AGENTS_EVERY_MS, Attention, CARDS_EVERY_MS } from './attention';

let calls: string[];
let withdrawn: string[];
let watching: boolean;
let attention: Attention;

const cards = (...ids) =>
  attention.follow({ cards: ids.map((id) => ({ id, state: 'waiting' })), agents: [], sessionRequests: [] });
const agents = (...list) => attention.follow({ cards: [], agents: list, sessionRequests: [] });

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] });
  [calls, withdrawn, watching] = [[], [], false];
  attention = new Attention({
    watching: () => watching,
    show: (reason, count) => calls.push(`${count} ${reason}`),
    withdraw: (reason) => withdrawn.push(reason),
  });
});

afterEach(() => vi.useRealTimers());

test('a burst of cards makes one call now and one later, and no more', () => {
  cards('a');
  cards('a', 'b');
  cards('a', 'b', 'c');
  expect(calls).toEqual(['1 cards']);
  vi.advanceTimersByTime(10 * CARDS_EVERY_MS);
  cards('b', 'c');
  expect(calls).toEqual(['1 cards', '3 cards']);
});

test('a call is withdrawn with its last card, and none is made for a card that has gone', () => {
  cards('a');
  cards('a', 'b');
  expect(withdrawn).not.toContain('cards');
  cards();
  vi.advanceTimersByTime(CARDS_EVERY_MS);
  expect(calls).toEqual(['1 cards']);
  expect(withdrawn).toContain('cards');
});

test('a person at the window is not called', () => {
  watching = true;
  cards('a');
  agents({ id: 'x' });
  expect(calls).toEqual([]);
});

test('an agent that keeps reconnecting is announced once in a long while', () => {
  for (const id of ['a', 'b', 'c']) agents({ id });
  vi.advanceTimersByTime(AGENTS_EVERY_MS);
  agents({ id: 'c' });
  expect(calls).toEqual(['1 agents']);
  agents({ id: 'c' }, { id: 'd' });
  expect(calls).toEqual(['1 agents', '2 agents']);
});

test('an agent whose session was stopped is not announced', () => {
  agents({ id: 'a', session: 's' });
  agents({ id: 'a' });
  expect(calls).toEqual([]);
});
