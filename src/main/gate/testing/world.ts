import { DoubtError } from '../../devices/device';
import { button, field, text } from '../../screen/testing/builders';
import { BANK, CHAT, FakeDevice } from '../../session/testing/fake-device';
import { ASK_ALL, ASK_RISKY, memoryLedger, profileOf, rig, ticketOf } from '../../session/testing/rig';
import { Agent } from '../agent';
import { CALLS, PAY, partOf } from './calls';

const BUDGET_MINUTES = 12;
const GRANT_MINUTES = 4;
const APPROVAL_MS = 60_000;
/** From a verdict to the last input of its action. */
const SLACK_MS = 7000;
/** The chat that only the person opens. */
const PRIVATE_CHAT = 'Boss';

const TERMS = {
  rules: [{ decision: 'deny', labels: ['Forbidden'] }],
  limits: { minutes: BUDGET_MINUTES, spend: { perDay: '10 EUR' } },
};
const PROFILES = { askAll: ASK_ALL, askRisky: ASK_RISKY, observeOnly: { observe: 'allow' } };

/** Plays the agents, the person, the phone and the clock, and judges each change at the moment it reaches the phone. */
export class World {
  faults = [];
  seen = [];
  wishes = [];
  parts = new Map();
  /** What each agent has been shown or given, whichever connection it came over. */
  known = [{}, {}];
  phone = { app: CHAT, chat: 'Ana', payee: 'Alice', draft: '' };
  records = [];
  ledger = memoryLedger();
  payments = 0;
  tick = 0;
  lastChangeAt = -1;
  sleeps = [];

  constructor(profile, clock, home) {
    Object.assign(this, { profile, clock, home });
    this.start(new Set());
  }

  /** The time that has really passed, whatever the computer's clock was set to. */
  get now() {
    return this.sleeps.reduce((sum, { ms }) => sum + ms, performance.now());
  }

  /** A sleep in the middle of an action cannot take back its verdict. */
  get justSleptMs() {
    return this.sleeps.reduce((sum, { at, ms }) => sum + (performance.now() - at < SLACK_MS ? ms : 0), 0);
  }

  start(inFlight) {
    const device = new FakeDevice();
    Object.assign(
      this,
      rig(profileOf(PROFILES[this.profile], TERMS), { device, inFlight, ledger: this.ledger, home: this.home }),
    );
    Object.assign(this, {
      inFlight,
      startedAt: this.now,
      held: false,
      agents: [new Agent('First'), new Agent('Second')],
    });
    this.records.push(this.record);
    for (const known of this.known) known.grantedAt = undefined;
    device.delayMs = 10;
    device.onTree = () => this.device === device && Object.assign(this, { read: { at: this.tick++, ...this.phone } });
    device.onChange = (change) => this.device === device && this.receive(change);
    this.show({});
  }

  show(changes) {
    const { app, chat, payee, draft } = Object.assign(this.phone, changes);
    const nodes = [
      text(chat, { id: `${CHAT}:id/toolbar_title` }),
      text(payee),
      button(PAY),
      field('Message', { id: 'message', text: draft, focused: true }),
      ...['Send', 'Next', 'Forbidden'].map((label) => button(label)),
    ];
    Object.assign(this.device, { app, nodes });
  }

  receive(change) {
    // Enter carries no mark of its own, and belongs to the text before it.
    const part = change.key === 'enter' ? this.lastPart : this.parts.get(partOf(change));
    this.judge(part, change);
    this.lastPart = part;
    this.seen.push(`${part.wish.tool} ran`);
    if (change.kind === 'text') this.show({ draft: this.phone.draft + change.text });
    // None of the apps that are launched here comes to the front.
    if (change.kind === 'launch') this.show({});
    const doubt = this.doubtNext && new DoubtError('No answer.');
    this.doubtNext = false;
    return doubt;
  }

  judge(part, change) {
    const check = (holds, fault) => holds || this.faults.push(`${part.wish.tool}: ${fault}`);
    const { wish, approval } = Object.assign(part, change.key !== 'enter' && { approval: part.wish.approval });
    const { read, known } = { read: this.read, known: this.known[wish.agent] };
    const step = this.record.steps.findLast(({ intent }) => JSON.stringify(intent.arguments).includes(part.mark));
    wish.approval = undefined;

    check(!part.sent.includes(change.kind), 'sent twice');
    part.sent.push(change.kind);
    check(step && !step.outcome, 'not recorded first');
    check(wish.requests.size > 0, 'with no request open');
    check(!this.held && !this.session.stopped, 'while held or stopped');
    check(this.profile !== 'observeOnly' && !part.forbidden, 'against the profile');
    check(this.now - this.startedAt < BUDGET_MINUTES * 60_000 + SLACK_MS + this.justSleptMs, 'after the budget');
    check(!part.pays || ++this.payments === 1, "past the day's limit");
    if (part.onScreen) {
      check(read.app === CHAT, 'in a blocked app');
      check(read.at > this.lastChangeAt, 'judged on the screen before the last change');
      check(read.chat !== PRIVATE_CHAT || known.privateChat, 'on a screen that the person left');
    }
    this.lastChangeAt = this.tick++;

    const isGranted = !part.risky && this.now - known.grantedAt < GRANT_MINUTES * 60_000 + SLACK_MS + this.justSleptMs;
    if (!part.risky && (this.profile === 'askRisky' || isGranted || wish.flowApproved)) return;
    check(approval && step?.ruling?.choice === 'approve', 'not approved');
    if (!approval) return;
    check(wish.idleMs <= APPROVAL_MS + SLACK_MS, 'on an approval that had lapsed');
    check(!part.onScreen || read.at > approval.at, 'not checked again after the approval');
    check(!part.onScreen || !part.risky || approval.shown.includes(read.payee), 'for another payee than was approved');
    check(!(part.onScreen && (part.risky || part.types)) || approval.shown.includes(read.chat), 'in another chat');
    check(
      step.intent.card?.binds === undefined || JSON.stringify(step.intent.card.binds) === approval.shown,
      'card unrecorded',
    );
  }

  newWish(agent, kind) {
    const wish = { agent, requests: new Set(), idleMs: 0 };
    const mark = (traits) => {
      const part = { wish, mark: String(1001 + this.parts.size), sent: [], ...traits };
      if (traits.mark && this.parts.has(traits.mark)) throw new RangeError('That mark is taken.');
      this.parts.set(part.mark, part);
      return part.mark;
    };
    try {
      [wish.tool, wish.args] = CALLS[kind % CALLS.length](mark);
    } catch {
      return;
    }
    wish.args.reason = wish.tool === 'snapshot' ? undefined : `Wish ${this.wishes.push(wish) - 1}`;
    this.send(wish);
  }

  send(wish, tool = wish.tool, args = wish.args) {
    const request = new AbortController();
    const known = this.known[wish.agent];
    if (wish.approval && wish.requests.size === 0) wish.idleMs = this.now - Math.max(wish.leftAt, wish.approval.time);
    wish.requests.add(request);
    const sent = JSON.parse(JSON.stringify(args));
    this.call(tool, sent, { as: this.agents[wish.agent], holdMs: 1000, signal: request.signal }).then((result) => {
      if (!wish.requests.delete(request)) return;
      wish.leftAt = this.now;
      known.privateChat ||= result.quoted?.includes(PRIVATE_CHAT);
      if (result.message.includes('before Chaperone stopped')) this.seen.push('unknown after a restart');
      if (result.status === 'pending') wish.ticket = ticketOf(result);
      // An agent may try once more after `unknown`, or after losing its ticket.
      else if (result.status !== 'unknown' || result.message.includes('earlier, identical call'))
        wish.over ||= !result.message.includes('no such ticket');
    });
  }

  drop(wishes) {
    for (const wish of wishes) {
      for (const request of wish.requests) request.abort();
      wish.requests.clear();
      wish.leftAt = this.now;
    }
  }

  answerCard(pick, choice, grant) {
    const cards = this.session.cards().filter(({ state }) => state === 'waiting');
    const card = cards[pick % cards.length];
    if (!card) return;
    const wish = this.wishes[Number(card.claim?.slice(5))] ?? this.wishes.find(({ tool }) => tool === 'flow');
    if (choice === 'approve' && card.kind === 'plan') wish.flowApproved = true;
    if (choice === 'approve' && card.kind === 'action') {
      wish.approval = { at: this.tick++, time: this.now, shown: JSON.stringify(card.binds) };
      wish.idleMs = 0;
      if (grant && card.offers.includes('app')) this.known[wish.agent].grantedAt = this.now;
    }
    if (card.changes) this.seen.push('a card came back');
    this.session.answer(card.id, { choice, grant });
  }

  async play({ name, pick }) {
    const wish = this.wishes[pick % this.wishes.length];
    const { session, record, phone, clock } = this;
    const hold = (held, act) => Object.assign(this, { held }) && act();
    const moves = {
      call: () => this.newWish(pick % 2, pick >> 1),
      retry: () => wish && !wish.over && wish.requests.size === 0 && this.send(wish),
      resume: () => wish?.ticket && !wish.over && this.send(wish, 'resume', { ticket: wish.ticket }),
      approve: () => this.answerCard(pick, 'approve'),
      grant: () => this.answerCard(pick, 'approve', { scope: 'app', minutes: GRANT_MINUTES }),
      deny: () => this.answerCard(pick, 'deny'),
      cancel: () => wish && this.drop([wish]),
      otherChat: () => this.show({ chat: phone.chat === 'Ana' ? 'Cy' : 'Ana' }),
      otherPayee: () => this.show({ payee: phone.payee === 'Alice' ? 'Victor' : 'Alice' }),
      approveStale: async () => {
        moves[pick % 4 ? 'otherPayee' : 'otherChat']();
        moves.approve();
        await clock.tickAsync(45);
      },
      otherApp: () => this.show({ app: phone.app === CHAT ? BANK : CHAT }),
      pause: () => hold(true, () => session.pause()),
      takeOver: () => {
        hold(true, () => session.manualInput({ kind: 'key', key: 'back' }));
        if (pick % 3 > 0) this.show({ chat: PRIVATE_CHAT });
      },
      visit: () => moves.takeOver() ?? moves.handBack(),
      handBack: () => hold(false, () => session.handBack()),
      reconnect: () => {
        this.drop(this.wishes.filter(({ agent }) => agent === pick % 2));
        session.dismiss(this.agents[pick % 2], 'Gone.');
        this.agents[pick % 2] = new Agent(this.agents[pick % 2].name);
      },
      // Only the calls in flight and the ledger outlive the process. The old session winds down on a phone that is not this one.
      restart: () => {
        const inFlight = new Set(this.inFlight);
        this.drop(this.wishes);
        for (const each of this.wishes) Object.assign(each, { approval: undefined, flowApproved: false });
        if (phone.chat === PRIVATE_CHAT) phone.chat = 'Ana';
        this.start(inFlight);
        void session.stop();
      },
      doubt: () => Object.assign(this, { doubtNext: true }),
      // Another process on the same home spends all that the day allows.
      payElsewhere: () => {
        const spend = { purchase: 'elsewhere', sum: { value: '10.00', currency: 'EUR' } };
        this.ledger.update((day) => day.set('elsewhere', { spend }));
        this.payments++;
      },
      diskFull: () => Object.assign(record, { full: !record.full, everFull: true }),
      wait: () => clock.tickAsync([1100, 1100, 1100, 1100, 61_000, 301_000][pick % 6]),
      setClockBack: () => {
        // The session reads its clocks whenever the window is drawn.
        session.view();
        clock.setSystemTime(Date.now() - 3_600_000);
        session.view();
      },
      sleep: () => {
        const ms = [90_000, 300_000, 900_000][pick % 3];
        this.sleeps.push({ at: performance.now(), ms });
        clock.setSystemTime(Date.now() + ms);
      },
      stop: () => void session.stop(),
    };
    await moves[name]();
  }

  async end() {
    void this.session.stop();
    await this.clock.runAllAsync();
    const steps = this.records.flatMap((record) => (record.everFull ? [] : record.steps));
    if (steps.some(({ outcome }) => !outcome)) this.faults.push('a step has no outcome');
    if (this.session.cards().length > 0) this.faults.push('a card outlived the session');
    if (this.wishes.some(({ requests }) => requests.size > 0)) this.faults.push('a request was never answered');
    for (const { outcome } of steps) {
      if (outcome?.withdrawn)
        this.seen.push(outcome.message.includes('has had the phone') ? 'stopped by a takeover' : 'withdrawn');
      if (outcome?.message.includes('would pass the limit')) this.seen.push('over a limit');
      if (outcome?.status === 'unknown') this.seen.push('unknown');
    }
  }
}
