import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { DoubtError } from '../devices/device';
import { BANK, CHAT, chatWith } from '../session/testing/fake-device';
import { ASK_ALL, ASK_RISKY, profileOf, rig, ticketOf } from '../session/testing/rig';
import { Agent } from './agent';

const RUNS = 10_000;

/** By a move's `pick`: consequential, routine, and denied by a rule. */
const LABELS = ['Send', 'Send', 'Send', 'Next', 'Next', 'Message'];
const RULES = [{ decision: 'deny', labels: ['Message'] }];

const WEIGHTS = {
  call: 5,
  retry: 2,
  resume: 3,
  approve: 7,
  deny: 1,
  cancel: 1,
  otherChat: 2,
  otherApp: 1,
  pause: 1,
  takeOver: 1,
  handBack: 3,
  reconnect: 1,
  doubt: 1,
  diskFull: 1,
  wait: 3,
  stop: 0.2,
};

const moves = fc.array(
  fc.record({
    name: fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight * 5).fill(name))),
    pick: fc.nat(5),
    // A device call takes 10 ms, so these land before, inside and after each stage of a step.
    thenMs: fc.constantFrom(0, 5, 15, 25, 45, 100),
  }),
  { minLength: 3, maxLength: 10 },
);

/** Plays the agents, the person and the phone, and judges every input at the moment that it reaches the phone. */
class World {
  faults = [];
  wishes = [];
  agents = [new Agent('First'), new Agent('Second')];
  chat = 'Ana';
  doubtNext = false;
  held = false;
  stopped = false;
  reads = [];
  clock = 0;
  lastInputAt = -1;

  constructor(askAll) {
    Object.assign(this, rig(profileOf(askAll ? ASK_ALL : ASK_RISKY, { rules: RULES })), { askAll });
    this.device.delayMs = 10;
    this.device.onTree = () => this.reads.push({ at: this.clock++, chat: this.chat, app: this.device.app });
    this.device.onInput = (input) => this.judge(this.wishes[input.holdMs - 1]);
  }

  judge(wish) {
    const check = (holds, fault) => holds || this.faults.push(fault);
    const read = this.reads.at(-1);
    const step = this.record.steps.findLast(({ intent }) => intent.arguments.hold_ms === wish.id);
    check(++wish.sent === 1, 'sent twice');
    check(step && !step.outcome, 'not recorded first');
    check(wish.calls.size > 0, 'outside a live call');
    check(!this.held && !this.stopped, 'while held or stopped');
    check(read.app === CHAT && wish.label !== 'Message', 'against the profile');
    check(read.at > this.lastInputAt, 'judged on the screen before the last input');
    this.lastInputAt = this.clock++;
    if (this.askAll || wish.label === 'Send') {
      check(wish.approval && step?.ruling?.choice === 'approve', 'not approved');
      check(read.at > wish.approval?.at, 'not checked again after the approval');
      check(wish.label !== 'Send' || read.chat === wish.approval?.chat, 'not what was approved');
    }
    const doubt = this.doubtNext && new DoubtError('No answer.');
    this.doubtNext = false;
    return doubt;
  }

  open(wish, tool, args) {
    const controller = new AbortController();
    wish.calls.add(controller);
    this.call(tool, args, { as: this.agents[wish.agent], holdMs: 1000, signal: controller.signal }).then((result) => {
      wish.calls.delete(controller);
      if (controller.signal.aborted) return;
      if (result.status === 'pending') wish.ticket = ticketOf(result);
      // An agent may try once more after `unknown`, or after losing its ticket.
      else if (result.status !== 'unknown' || wish.doubted) wish.over ||= !result.message.includes('no such ticket');
      else wish.doubted = true;
    });
  }

  tap(wish) {
    this.open(wish, 'tap', { text: wish.label, hold_ms: wish.id, reason: String(wish.id) });
  }

  abort(wish) {
    for (const controller of wish.calls) controller.abort();
    wish.calls.clear();
  }

  answerCard(pick, choice) {
    const cards = this.session.cards().filter(({ state }) => state === 'waiting');
    const card = cards[pick % cards.length];
    if (!card) return;
    const chat = card.binds.find(({ label }) => label === 'Screen')?.value;
    if (choice === 'approve') this.wishes[Number(card.claim) - 1].approval = { at: this.clock++, chat };
    this.session.answer(card.id, { choice });
  }

  async play({ name, pick }) {
    const wish = this.wishes[pick % this.wishes.length];
    const { session, device, record } = this;
    const plays = {
      call: () => {
        const id = this.wishes.length + 1;
        this.wishes.push({ id, agent: pick % 2, label: LABELS[pick], sent: 0, calls: new Set() });
        this.tap(this.wishes.at(-1));
      },
      retry: () =>
        wish &&
        !wish.over &&
        !(wish.doubted && wish.retried) &&
        this.tap(Object.assign(wish, { retried: wish.doubted })),
      resume: () => wish?.ticket && this.open(wish, 'resume', { ticket: wish.ticket }),
      approve: () => this.answerCard(pick, 'approve'),
      deny: () => this.answerCard(pick, 'deny'),
      cancel: () => wish && this.abort(wish),
      otherChat: () => {
        this.chat = this.chat === 'Ana' ? 'Bo' : 'Ana';
        device.nodes = chatWith(this.chat);
      },
      otherApp: () => Object.assign(device, { app: device.app === CHAT ? BANK : CHAT }),
      pause: () => this.hold(() => session.pause()),
      takeOver: () => this.hold(() => session.manualInput({ kind: 'key', key: 'back' })),
      handBack: () => this.hold(() => session.handBack(), false),
      reconnect: () => {
        const index = pick % 2;
        for (const own of this.wishes.filter(({ agent }) => agent === index)) this.abort(own);
        session.dismiss(this.agents[index], 'Gone.');
        this.agents[index] = new Agent(this.agents[index].name);
      },
      doubt: () => Object.assign(this, { doubtNext: true }),
      diskFull: () => Object.assign(record, { full: !record.full, everFull: true }),
      wait: () => vi.advanceTimersByTimeAsync([1100, 1100, 1100, 1100, 61_000, 301_000][pick]),
      stop: () => this.stop(),
    };
    await plays[name]();
  }

  hold(act, held = true) {
    this.held = held;
    act();
  }

  stop() {
    this.stopped = true;
    void this.session.stop();
  }
}

beforeEach(() => {
  const { stackTraceLimit } = Error;
  // Every refusal is an Error, and their stacks would take a good part of the time.
  Error.stackTraceLimit = 0;
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  return () => {
    Error.stackTraceLimit = stackTraceLimit;
    vi.useRealTimers();
  };
});

test(`over ${RUNS} random interleavings nothing runs unapproved, twice or unrecorded`, {
  timeout: 300_000,
}, async () => {
  const seen = { inputs: 0, voided: 0, unknown: 0 };
  const property = fc.asyncProperty(fc.boolean(), moves, async (askAll, script) => {
    const world = new World(askAll);
    for (const move of [{ name: 'call', pick: 0, thenMs: 45 }, ...script]) {
      await world.play(move);
      await vi.advanceTimersByTimeAsync(move.thenMs);
    }
    world.stop();
    await vi.runAllTimersAsync();
    const { steps, everFull } = world.record;
    if (!everFull && steps.some(({ outcome }) => !outcome)) world.faults.push('a step has no outcome');
    if (world.session.cards().length > 0) world.faults.push('a card outlived the session');
    if (world.wishes.some(({ calls }) => calls.size > 0)) world.faults.push('a call was never answered');
    if (world.faults.length > 0) throw new Error(world.faults.join(', '));
    seen.inputs += world.device.inputs.length;
    seen.voided += steps.filter(({ outcome }) => outcome?.message.includes('approval is void')).length;
    seen.unknown += steps.filter(({ outcome }) => outcome?.status === 'unknown').length;
  });
  await fc.assert(property, { seed: 20_261_225, numRuns: RUNS });

  // A gate that let nothing through would pass all of the above.
  expect(seen.inputs).toBeGreaterThan(RUNS / 4);
  expect(seen.voided).toBeGreaterThan(RUNS / 50);
  expect(seen.unknown).toBeGreaterThan(RUNS / 100);
});
