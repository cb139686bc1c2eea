import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CompanionState } from '../../shared/companion';
import type { TaskSummary } from '../../shared/task';
import { HttpRefusal } from '../mcp/http-refusal';
import type { Supervisor } from '../session/supervisor';
import { logError } from '../system/log';
import type { Access } from './access';
import { hashOf } from './secrets';
import type { PairedDevice } from './store';

const LONGEST_WAIT_MS = 25_000;
/** One action makes a burst of changes, which then cost one reply. */
const GATHER_MS = 50;
const MOST_WAITS = 8;
const MOST_RECEIPTS = 10;
const RECEIPT_SESSIONS = 3;

export interface Sources {
  supervisor: Supervisor;
  /** A session's latest tasks, newest first. */
  tasks(session: string): Promise<TaskSummary[]>;
}

/** What the page shows, and the wait for it to change. */
export class StateFeed {
  readonly #sources: Sources;
  readonly #access: Access;
  readonly #pushKey: string;
  readonly #events = new EventEmitter<{ change: [] }>().setMaxListeners(0);
  /** By device. */
  readonly #waits = new Map<string, number>();
  /** Receipts come only from sessions that ran while the page was served, so it is no way into the timeline. */
  #sessions: string[] = [];
  #receipts: TaskSummary[] = [];
  #receiptsAreStale = true;
  #isReadingReceipts = false;

  constructor(sources: Sources, access: Access, pushKey: string) {
    this.#sources = sources;
    this.#access = access;
    this.#pushKey = pushKey;
    this.changed();
  }

  changed(): void {
    const running = this.#sources.supervisor.overview().sessions.map(({ id }) => id);
    this.#sessions = [...new Set([...running, ...this.#sessions])].slice(0, running.length + RECEIPT_SESSIONS);
    this.#receiptsAreStale = true;
    this.#events.emit('change');
  }

  async next(device: PairedDevice, after: string | undefined, closed: AbortSignal): Promise<CompanionState> {
    const count = (by: number): unknown => this.#waits.set(device.id, (this.#waits.get(device.id) ?? 0) + by);
    if ((this.#waits.get(device.id) ?? 0) >= MOST_WAITS)
      throw new HttpRefusal(429, 'This device has the page open too many times. Close some.');
    const timeUp = new AbortController();
    const timer = setTimeout(() => timeUp.abort(), LONGEST_WAIT_MS);
    const signal = AbortSignal.any([closed, timeUp.signal]);
    count(1);
    try {
      for (;;) {
        void this.#renewReceipts();
        const state = this.#stateFor(device);
        if (state.revision !== after || signal.aborted) return state;
        await once(this.#events, 'change', { signal }).catch(() => undefined);
        if (closed.aborted) return state;
        await sleep(GATHER_MS);
      }
    } finally {
      clearTimeout(timer);
      count(-1);
    }
  }

  #stateFor(device: PairedDevice): CompanionState {
    const { name, subscription } = this.#access.current(device);
    const { sessions, cards } = this.#sources.supervisor.overview();
    const state = {
      name,
      push: { on: subscription !== undefined, publicKey: this.#pushKey },
      sessions: sessions.map(({ id, device: { model }, hold, tasks, spent, spendLimit, voidCard }) => {
        return { id, model, hold, tasks, spent, spendLimit, voidCard };
      }),
      cards: cards.map(({ rules: _, ...card }) => card),
      receipts: this.#receipts,
    };
    return { revision: hashOf(JSON.stringify(state)), ...state };
  }

  /** They follow as a change of their own, so a record that is slow or damaged keeps no card from the page. */
  async #renewReceipts(): Promise<void> {
    if (!this.#receiptsAreStale || this.#isReadingReceipts) return;
    this.#receiptsAreStale = false;
    this.#isReadingReceipts = true;
    this.#receipts = await this.#readReceipts();
    this.#isReadingReceipts = false;
    this.#events.emit('change');
  }

  async #readReceipts(): Promise<TaskSummary[]> {
    try {
      const tasks = await Promise.all(this.#sessions.map((session) => this.#sources.tasks(session)));
      return tasks
        .flat()
        .filter(({ receipt }) => receipt.length > 0)
        .sort((a, b) => b.startedAt - a.startedAt)
        .slice(0, MOST_RECEIPTS);
    } catch (error) {
      logError('companion receipts', error);
      return [];
    }
  }
}
