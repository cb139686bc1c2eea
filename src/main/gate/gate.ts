import type { Verdict } from '../../shared/verdict';
import type { Observation } from '../observe/observer';
import { TargetError } from '../screen/model';
import { giveGrant, questionFor } from './action-card';
import { ask } from './ask';
import { type CallContext, isLive, untilLive } from './context';
import { GatedHand } from './executor';
import { resultOfError } from './failure';
import { bareIntent, intentOf, toolSummary, withoutPassword } from './intent';
import type { Entry } from './journal';
import { difference, type Judgement, judge, POLICY_REFUSAL, seriesTerms } from './judgement';
import { joinLines, Refusal, type Result } from './result';
import type { Call, Done, Move } from './step';
import { ORDINARY_PATIENCE, type Patience } from './ticket';

const APPROVAL_PATIENCE: Patience = {
  ms: 60_000,
  lapse: 'The approval lapsed, because nobody called resume within 60 s.',
};

/** What one turn at the device came to. `running` is wrapped so that a passive step does not hold the queue. */
type Attempt = 'again' | { toAsk: Judgement; entry: Entry } | { running: Promise<Done> };

/**
 * The one path from an agent to a device:
 * observe → plan → decide → record intent → ask → re-check → act → settle → record outcome.
 */
export function passGate(errand: CallContext, request: Call, move: Move): Promise<Result> {
  return new Passage(errand, request, move).run();
}

class Passage {
  readonly #errand: CallContext;
  readonly #request: Call;
  readonly #move: Move;
  /** What went into the record, and so the only thing that may run. */
  #recorded: { judgement: Judgement; entry: Entry } | undefined;
  #lastView: Observation | undefined;
  #approved = false;

  constructor(errand: CallContext, request: Call, move: Move) {
    this.#errand = errand;
    this.#request = request;
    this.#move = move;
  }

  async run(): Promise<Result> {
    const { attachment, ...done } = await this.#pass().catch((error: unknown): Done => this.#failure(error));
    this.#leaveCard();
    const result: Result = { ...done, status: done.status ?? 'done', message: done.message ?? '' };
    (this.#recorded?.entry ?? this.#recordUnplanned(result)).outcome(result, attachment);
    return result;
  }

  async #pass(): Promise<Done> {
    for (;;) {
      await untilLive(this.#errand);
      const attempt = await this.#errand.parts.queue.run(() => this.#attempt());
      if (attempt === 'again') continue;
      if ('running' in attempt) return attempt.running;
      await this.#ask(attempt.toAsk, attempt.entry);
    }
  }

  async #attempt(): Promise<Attempt> {
    const errand = this.#errand;
    const { holds, observer } = errand.parts;
    if (!isLive(errand)) return 'again';
    const { begun } = holds;
    const { needs, passive } = this.#move;
    const view = await observer.look(this.#recorded && needs === 'current' ? 'reread' : needs, errand.ticket.signal);
    // The person may have had the phone meanwhile, so this reading is neither trusted nor kept.
    if (holds.begun !== begun) return 'again';
    this.#lastView = view;
    const judgement = await judge(errand, this.#request, this.#move, view);
    errand.ticket.signal.throwIfAborted();
    const isFirst = !this.#recorded;
    const entry = this.#holdToRecord(judgement);
    if (judgement.verdict.decision === 'ask' && !this.#approved) {
      if (isFirst) return { toAsk: judgement, entry };
      throw new Refusal('failed', 'What allowed this ended while it waited. Nothing was done. Call again to ask.');
    }
    if (!isLive(errand) || holds.begun !== begun) return 'again';
    const running = this.#act(judgement);
    if (!passive) await running;
    return { running };
  }

  /** Records the first judgement, and refuses a later one that differs from it. */
  #holdToRecord(judgement: Judgement): Entry {
    const { parts } = this.#errand;
    const { verdict, view } = judgement;
    const change = this.#recorded && difference(this.#recorded.judgement, judgement);
    this.#recorded ??= {
      judgement,
      entry: parts.journal.intent(
        withoutPassword(intentOf(this.#errand, this.#request, judgement), this.#move, judgement),
        view,
      ),
    };
    if (verdict.decision === 'deny') {
      if (parts.decider === 'person') parts.holds.countDenial('profile');
      throw new Refusal('denied', POLICY_REFUSAL, verdict.reasons.join(' '));
    }
    if (change) throw this.#voidedBy(change);
    return this.#recorded.entry;
  }

  async #ask(judgement: Judgement, entry: Entry): Promise<void> {
    const approval = await ask(this.#errand, entry, questionFor(this.#errand, this.#request, judgement));
    this.#approved = true;
    this.#errand.ticket.setPatience(APPROVAL_PATIENCE);
    giveGrant(this.#errand, judgement, approval);
    if (this.#move.series) this.#move.series.approved = seriesTerms(judgement.view, judgement.verdict);
  }

  async #act(judgement: Judgement): Promise<Done> {
    const { plan, verdict } = judgement;
    const { parts } = this.#errand;
    const passive = this.#move.passive ?? false;
    this.#leaveCard();
    if (!passive) {
      parts.spending.spend();
      parts.holds.forgive('profile');
      if (verdict.grant) parts.grants.spend(verdict.grant);
      parts.changed();
    }
    const hand = new GatedHand(this.#errand, judgement, passive);
    const done = await plan.run(hand).then(
      (value) => value ?? {},
      (error: unknown): Done => {
        const result = resultOfError(error);
        return { ...result, message: joinLines(hand.changes > 0 && 'Only part of this was done.', result.message) };
      },
    );
    if (hand.changes === 0 || plan.offScreen || done.after || done.status === 'unknown') return done;
    return hand.look().then(
      (after) => ({ ...done, after }),
      (error: unknown) => {
        const { message, quoted } = resultOfError(error);
        const note = 'The screen could not be read afterwards. Take a snapshot.';
        return { ...done, message: joinLines(done.message, note), quoted: joinLines(done.quoted, quoted ?? message) };
      },
    );
  }

  #leaveCard(): void {
    this.#errand.parts.cards.withdraw(this.#errand.ticket);
    this.#errand.ticket.setPatience(ORDINARY_PATIENCE);
  }

  #voidedBy(change: string): Refusal {
    const consequence = this.#approved ? 'The approval is void' : 'The screen changed while this waited';
    return new Refusal(
      'failed',
      `${change} ${consequence}, and nothing was done. Look at the screen, and ask again if it is still right.`,
    );
  }

  #failure(error: unknown): Result {
    const { signal } = this.#errand.ticket;
    if (signal.aborted) return resultOfError(signal.reason);
    const targetGone = this.#recorded && error instanceof TargetError;
    const result = targetGone ? this.#voidedBy('The target has changed or is gone.').result : resultOfError(error);
    // The screen that it failed on saves the agent a call.
    const showsWhy = result.status === 'failed' && this.#move.needs === 'current';
    return showsWhy ? { ...result, after: this.#lastView } : result;
  }

  #recordUnplanned({ status, quoted }: Result): Entry {
    const { tool } = this.#request;
    const effect = this.#move.passive ? 'observe' : 'interact';
    const verdict: Verdict | undefined =
      status === 'denied' && quoted ? { decision: 'deny', effect, reasons: [quoted] } : undefined;
    const intent = bareIntent(this.#errand, this.#request, toolSummary(tool), verdict);
    return this.#errand.parts.journal.intent(
      withoutPassword({ ...intent, app: this.#lastView?.screen.state.app }, this.#move),
    );
  }
}
