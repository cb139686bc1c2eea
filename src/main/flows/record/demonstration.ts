import { setTimeout as sleep } from 'node:timers/promises';
import type { DemonstrationView } from '../../../shared/flow';
import { directionOf } from '../../../shared/geometry';
import type { ManualInput } from '../../../shared/mirror';
import { Gestures } from '../../devices/gestures';
import type { Observation } from '../../observe/observer';
import type { Session } from '../../session/session';
import { Queue } from '../../system/queue';
import type { AppName } from '../format/describe';
import type { FlowBuilder } from './flow-builder';
import { InputRecorder } from './input-recorder';

type Touch = Extract<ManualInput, { kind: 'touch' }>;

/**
 * The person showing a task on the mirror. Each input is held back until the screen that it lands on has been read,
 * and is then passed on as their own.
 */
export class Demonstration {
  readonly #session: Session;
  readonly #wasHeld: boolean;
  readonly #recorder = new InputRecorder();
  readonly #gestures = new Gestures();
  readonly #queue = new Queue();
  /** The screen that the finger came down on, and how late the phone was told. */
  #touch: { view: Observation; lagMs: number } | undefined;
  /** Inputs of one run, such as the letters of a word, share one reading of the screen. */
  #run: string | undefined;

  constructor(session: Session) {
    this.#session = session;
    this.#wasHeld = session.view().hold !== undefined;
  }

  view(appName?: AppName): DemonstrationView {
    return this.#recorder.builder.view(appName);
  }

  async begin(): Promise<void> {
    await this.#queue.run(() => this.#look(true));
  }

  /** Resolves with whether the steps may have changed. */
  manualInput(input: ManualInput): Promise<boolean> {
    const at = performance.now();
    return this.#queue.run(() => (input.kind === 'touch' ? this.#touched(input, at) : this.#entered(input)));
  }

  finish(): Promise<FlowBuilder> {
    return this.#queue.run(async () => {
      if (!this.#session.stopped) this.#recorder.endTyping(await this.#look(true));
      return this.#recorder.builder;
    });
  }

  /** Gives the phone back, unless it was held before. */
  end(): Promise<void> {
    return this.#queue.run(async () => {
      if (!this.#wasHeld && !this.#session.stopped) this.#session.handBack();
    });
  }

  async #look(moved: boolean): Promise<Observation> {
    const view = await this.#session.watchPerson(moved || this.#run !== undefined);
    this.#run = undefined;
    this.#recorder.screenRead(view);
    return view;
  }

  async #touched(input: Touch, at: number): Promise<boolean> {
    if (input.phase === 'down') this.#touch = { view: await this.#look(false), lagMs: performance.now() - at };
    const touch = this.#touch;
    if (!touch) return false;
    // Every event of the gesture is delayed as much as its first, so that a long press stays long.
    const early = at + touch.lagMs - performance.now();
    if (early > 1) await sleep(early);
    if (input.phase === 'up') this.#touch = undefined;
    await this.#session.manualInput(input);
    const gesture = this.#gestures.touch(input, at);
    if (!gesture) return false;
    this.#recorder.gestured(touch.view, gesture(touch.view.screen.state.size));
    await this.#look(true);
    return true;
  }

  async #entered(input: Exclude<ManualInput, Touch>): Promise<boolean> {
    const finger = input.kind === 'scroll' && directionOf({ x: input.right, y: input.down }, { x: 0, y: 0 });
    const key = input.kind === 'key' && input.key !== 'delete' && input.key;
    const run = finger || (key ? undefined : 'typing');
    const view = run && run === this.#run ? undefined : await this.#look(false);
    await this.#session.manualInput(input);
    this.#run = run;
    if (!view) return false;
    if (finger) this.#recorder.wheeled(view, finger);
    else if (!key) this.#recorder.typed(view);
    else if (key !== 'power') this.#recorder.pressed(view, key);
    if (key) await this.#look(true);
    return true;
  }
}
