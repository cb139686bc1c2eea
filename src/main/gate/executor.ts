import { messageOf } from '../../shared/errors';
import { type Device, DeviceError, DoubtError, type Input } from '../devices/device';
import type { Observation } from '../observe/observer';
import { type CallContext, isLive, untilLive } from './context';
import type { Judgement } from './judgement';
import { offCourse } from './recheck';
import { Refusal } from './result';
import type { Hand } from './step';

/** How long a step that has begun waits between two of its inputs for the agent's `resume`. */
const RESUME_GRACE_MS = 5000;

/** The only code that passes an agent's wishes to a device. It exists only for a step that the gate has let through. */
export class GatedHand implements Hand {
  readonly view: Observation;
  /** How many changes have reached the phone. */
  changes = 0;

  readonly #errand: CallContext;
  readonly #judgement: Judgement;
  readonly #passive: boolean;
  readonly #holdsAtStart: { begun: number; takeovers: number };
  #settled = true;
  /** The screen as it was last read, since the step was judged. */
  #latest: Observation | undefined;

  constructor(errand: CallContext, judgement: Judgement, passive: boolean) {
    const { begun, takeovers } = errand.parts.holds;
    const { plan, view } = judgement;
    // A look that was allowed or approved is the very permission to see this screen.
    this.view = plan.deed.kind === 'look' ? { ...view, hidden: undefined } : view;
    this.#errand = errand;
    this.#judgement = judgement;
    this.#passive = passive;
    this.#holdsAtStart = { begun, takeovers };
  }

  async input(input: Input): Promise<void> {
    if (!this.#errand.ticket.attended) await this.#awaitResume();
    const change = this.#latest && offCourse(this.#judgement, this.#latest, input);
    if (change) throw new Refusal('failed', `${change} The rest was not sent. Ask for it again if it is still right.`);
    await this.change((device, signal) => device.input(input, signal));
  }

  async change(act: (device: Device, signal: AbortSignal) => Promise<void>): Promise<void> {
    const { parts, ticket } = this.#errand;
    ticket.signal.throwIfAborted();
    if (!isLive(this.#errand) || parts.holds.begun !== this.#holdsAtStart.begun) {
      throw new Refusal('failed', 'The step was interrupted. Take a snapshot before going on.');
    }
    ticket.touched = true;
    parts.observer.forget();
    this.#settled = false;
    try {
      await act(parts.device, parts.stopped);
      this.changes++;
    } catch (error) {
      throw error instanceof DeviceError || error instanceof Refusal ? error : new DoubtError(messageOf(error));
    }
  }

  async read<T>(ask: (device: Device, signal: AbortSignal) => Promise<T>): Promise<T> {
    const { parts, ticket } = this.#errand;
    const seen = await ask(parts.device, ticket.signal);
    this.#checkNotTakenOver();
    return seen;
  }

  async look(): Promise<Observation> {
    if (this.#passive) return this.#lookBetweenSteps();
    const { device, observer, stopped } = this.#errand.parts;
    if (!this.#settled) await device.settle(stopped);
    this.#settled = true;
    this.#checkNotTakenOver();
    this.#latest = await observer.look('fresh', stopped);
    this.#checkNotTakenOver();
    return this.#latest;
  }

  /** A passive step holds the device only for each look, and sits out a pause. */
  async #lookBetweenSteps(): Promise<Observation> {
    const { parts, ticket } = this.#errand;
    for (;;) {
      await untilLive(this.#errand);
      const { begun } = parts.holds;
      const view = await parts.queue.run(() => parts.observer.look('fresh', ticket.signal));
      if (parts.holds.begun === begun) return view;
    }
  }

  #checkNotTakenOver(): void {
    if (this.#errand.parts.holds.takeovers === this.#holdsAtStart.takeovers) return;
    throw new Refusal('failed', 'The person took the phone. Look again when they have handed it back.');
  }

  async #awaitResume(): Promise<void> {
    const { ticket } = this.#errand;
    let late = false;
    const grace = setTimeout(() => {
      late = true;
      ticket.nudge();
    }, RESUME_GRACE_MS);
    await ticket.until(() => late || ticket.attended).finally(() => clearTimeout(grace));
    if (ticket.attended) await this.look();
  }
}
