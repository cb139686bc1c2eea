import { Refusal } from '../../shared/errors';
import type { Change } from '../../shared/session';
import type { Observation } from '../observe/observer';
import { readsOnly } from '../policy/action';
import type { Difference } from '../screen/query/compare';
import { ActionCard, DoneByHand, questionFor } from './action-card';
import { askAboutApp, stopAtUndecidedApp, UndecidedApp } from './app-question';
import { type CallContext, untilLive } from './context';
import { apartFromCorrection, CORRECTED, correctionWords } from './correction';
import type { Execution } from './executor';
import { resultOfError } from './failure';
import { recordIntent, recordUnresolved } from './intent';
import type { JournalEntry } from './journal';
import { checkStop, countAction, denial, type Judgement, judge, resolve } from './judge';
import { type Lease, unlessLeaseLost } from './lease';
import { type Approval, tell } from './question';
import { followAim, recheck, TICK_MS, Withdrawal } from './recheck';
import { joinLines, type Result } from './result';
import type { Reply, Step } from './step';
import { KEYBOARD_HIDDEN, UnderKeyboard, uncovering } from './uncover';
import { watch } from './watch';

/** How often one step is asked about. If its screen changes under the last card too, the step fails. */
const MOST_CARDS = 3;

const BY_HAND = 'The person says that they did this themselves, so nothing was sent to the phone.';
const AFTER_BY_HAND = 'The person did an earlier step themselves, so this one was not run. Look, and go on from there.';

/**
 * The one path from an agent to a device, for a call whose arguments are valid:
 * observe → resolve → decide → record intent → ask → re-check → execute → settle → record outcome → reply.
 * A call that meets an undecided app waits for the person to allow or block it, and then starts again.
 * So does one whose target is under the keyboard, once a step of its own has hidden that.
 */
export function passGate(context: CallContext, step: Step): Promise<Result> {
  return new StepRun(context, step).run();
}

class StepRun {
  #context: CallContext;
  #step: Step;
  #observation: Observation | undefined;
  #entry: JournalEntry | undefined;
  #card: ActionCard | undefined;
  #cardsShown = 0;
  #hidKeyboard = false;
  #doneByHand = false;

  constructor(context: CallContext, step: Step) {
    this.#context = context;
    this.#step = step;
  }

  async run(): Promise<Result> {
    const { attachment, ...reply } = await this.#untilExecuted()
      .then((execution) => this.#reply(execution))
      .catch((error: unknown) => this.#failure(error));
    this.#card?.withdraw(reply.message);
    const message = joinLines(this.#hidKeyboard && KEYBOARD_HIDDEN, reply.message);
    const result: Result = { status: 'done', ...reply, message };
    this.#entry ??= recordUnresolved(this.#context, this.#step, result, this.#observation);
    // Chaperone has seen nothing happen, so the record must not count it as sent or paid.
    this.#entry.outcome(
      this.#doneByHand ? { status: 'failed', message: BY_HAND, withdrawn: true } : result,
      attachment,
    );
    return result;
  }

  /** The phone is leased for one attempt at a time, so a card that waits keeps nobody else from it. */
  async #untilExecuted(): Promise<Execution> {
    for (;;) {
      await (this.#card ? this.#card.untilDue() : untilLive(this.#context));
      this.#takeCorrection();
      try {
        const execution = await this.#context.leases.use((lease) => this.#attempt(lease));
        if (execution) return execution;
      } catch (error) {
        if (error instanceof UndecidedApp) await askAboutApp(this.#context, error.app);
        else if (error instanceof UnderKeyboard && !this.#hidKeyboard) await this.#hideKeyboard();
        else throw error;
        this.#observation = undefined;
      }
    }
  }

  /** Gives nothing if there is more to wait for. An action that is asked about takes two attempts, or more. */
  async #attempt(lease: Lease): Promise<Execution | undefined> {
    const [context, step] = [this.#context, this.#step];

    // Observe, resolve, decide and re-check. An answer that came meanwhile needs a reading that began after it.
    const checked = await this.#judgeAndRecheck(lease).catch(unlessLeaseLost);
    if (!checked || this.#card?.hasNewAnswer) return undefined;
    const { judgement, difference } = checked;
    const { decision } = judgement.verdict;

    // The later steps of a batch or a flow were written for a screen that the person may have gone past.
    if (context.ticket.doneByHand && !readsOnly(judgement.action)) throw new Refusal('failed', AFTER_BY_HAND);
    if (this.#card?.correction) return this.#askCorrected(this.#card, judgement, difference);

    // Ask, for the first time or because something has changed on the same page.
    if (decision === 'ask' && !this.#card && !difference) return this.#ask(judgement);
    if (decision === 'ask' && this.#card && difference?.changes && this.#cardsShown < MOST_CARDS) {
      this.#card.withdraw();
      this.#entry?.outcome(new Withdrawal(difference.why, 'asked again').result);
      return this.#ask(judgement, difference.changes);
    }

    // Refuse.
    if (decision === 'deny' || difference) this.#entry ??= recordIntent(context, step, judgement);
    if (decision === 'deny') throw denial(context, judgement);
    if (difference) throw new Withdrawal(difference.why, this.#card?.state);

    // Wait for the answer, and for a request to carry the result.
    if (this.#card?.state === 'waiting' || !context.ticket.attended) return undefined;

    // Record the intent, if that was not done with a card. Then count any payment, execute and settle.
    this.#entry ??= recordIntent(context, step, judgement);
    this.#card?.withdraw();
    if (this.#card && step.series) step.series.approved = judgement;
    const asked = this.#card !== undefined;
    return context.payments.cover(context, judgement, asked, () => {
      countAction(context, judgement);
      return context.execute(context, lease, judgement, asked);
    });
  }

  /** Where a difference may be a timer, it reads once more, with this reading as `between`. */
  async #judgeAndRecheck(
    lease: Lease,
    between?: Observation,
  ): Promise<{ judgement: Judgement; difference?: Difference }> {
    const [context, step] = [this.#context, this.#step];
    // Only a step's first reading may reuse the last tree. A re-check always reads a new one.
    const depth = this.#observation && step.needs === 'current' ? 'reread' : step.needs;
    const observation = await lease.observe(context.observer, depth, context.ticket.signal);
    this.#observation = observation;
    this.#card?.checkedOn(observation);
    const action = await lease.read(() => resolve(context, step, observation, this.#card?.state));
    context.ticket.signal.throwIfAborted();
    const judgement = judge(context, step, action, observation);
    stopAtUndecidedApp(judgement.verdict, this.#card?.state);
    await lease.read(() => checkStop(context, judgement));
    const now = this.#card?.correction ? apartFromCorrection(this.#card.judgement, judgement) : judgement;
    const difference = await lease.read(() => recheck(context, this.#card?.judgement, now, between));
    context.ticket.signal.throwIfAborted();
    if (!difference?.mayBeTicking || between) return { judgement, difference };
    await context.ticket.sleep(TICK_MS);
    return this.#judgeAndRecheck(lease, observation);
  }

  async #hideKeyboard(): Promise<void> {
    const { status, message, quoted, after } = await passGate(...uncovering(this.#context));
    this.#observation = after;
    this.#hidKeyboard = status === 'done';
    if (this.#hidKeyboard) return;
    const why = `The target is under the keyboard, which could not be hidden. ${message}`;
    throw new Refusal(status === 'denied' ? status : 'failed', why, quoted);
  }

  /** From here on, the step and its call are those of the corrected text. */
  #takeCorrection(): void {
    const text = this.#card?.correction?.text;
    if (!this.#card || text === undefined || text === this.#step.typed) return;
    if (!this.#step.corrected) throw new Refusal('failed', 'This text cannot be corrected.');
    const { call } = this.#context;
    this.#step = this.#step.corrected(text);
    this.#context = { ...this.#context, call: { ...call, arguments: { ...call.arguments, text } } };
    tell(this.#context, correctionWords(this.#card.judgement, text));
  }

  /** The corrected text is an action of its own. The approval carries over only if it brings no new risk. */
  #askCorrected(card: ActionCard, judgement: Judgement, difference?: Difference): Promise<undefined> {
    const isDenied = judgement.verdict.decision === 'deny';
    if (difference && !difference.changes && !isDenied) throw new Withdrawal(difference.why, card.state);
    card.withdraw(isDenied ? `The corrected text is not allowed. ${judgement.verdict.reasons.join(' ')}` : undefined);
    this.#entry?.outcome(CORRECTED);
    this.#entry = undefined;
    if (isDenied) {
      this.#entry = recordIntent(this.#context, this.#step, judgement);
      throw denial(this.#context, judgement);
    }
    const carriesOver = !difference && card.covers(judgement.verdict);
    return this.#ask(judgement, difference?.changes, carriesOver ? card.correction?.approval : undefined);
  }

  async #ask(judgement: Judgement, changes?: Change[], approval?: Approval): Promise<undefined> {
    // Cleared first, so that a failure to record is not written as a second outcome of the card before.
    this.#entry = undefined;
    const question = await questionFor(this.#context, judgement, changes);
    this.#context.ticket.signal.throwIfAborted();
    this.#entry = recordIntent(this.#context, this.#step, judgement, question);
    // The record could not show that a passkey signed a text which it leaves out, so that is asked about once more.
    const isUnprovable = approval?.approver && this.#entry.stored.typed !== this.#step.typed;
    this.#card = new ActionCard(this.#context, judgement, question, this.#entry, isUnprovable ? undefined : approval);
    this.#cardsShown++;
  }

  async #reply({ action, result, findings }: Execution): Promise<Reply> {
    if (result.status !== 'done') return result;
    const terms = this.#step.watch;
    const observation = terms ? await watch(this.#context, findings.observation, terms) : findings.observation;
    const reply = { ...result, ...(await this.#step.reply?.({ ...findings, observation })) };
    followAim(this.#context, action, findings.observation, reply.after);
    return reply;
  }

  #failure(error: unknown): Reply {
    if (error instanceof DoneByHand) {
      this.#doneByHand = this.#context.ticket.doneByHand = true;
      tell(this.#context, `${BY_HAND} Do not repeat it: take a snapshot, and go on from there.`);
      return { message: 'Done by the person.' };
    }
    const { signal } = this.#context.ticket;
    if (signal.aborted) return resultOfError(signal.reason);
    const result = resultOfError(error);
    // The screen that it failed on saves the agent a call.
    const showsWhy = result.status === 'failed' && this.#step.needs === 'current';
    return showsWhy ? { ...result, after: this.#observation } : result;
  }
}
