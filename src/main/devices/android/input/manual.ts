import type { Point } from '../../../../shared/geometry';
import type { ManualInput } from '../../../../shared/mirror';
import { isTypeable } from '../../../../shared/typeable';
import { Queue } from '../../../system/queue';
import { DeviceError, type Input } from '../../device';
import { type Gesture, Gestures, within } from '../../gestures';
import { scroll } from '../scrcpy/messages';
import type { StateReader } from '../state/reader';
import type { InputRouter } from './router';

/** The person's own input on the mirror. */
export class ManualInputs {
  readonly #queue = new Queue(DeviceError);
  /** Without scrcpy, a gesture is sent whole when it ends. */
  readonly #gestures = new Gestures();
  readonly #router: InputRouter;
  readonly #state: StateReader;
  readonly #lifetime: AbortSignal;

  constructor(router: InputRouter, state: StateReader, lifetime: AbortSignal) {
    this.#router = router;
    this.#state = state;
    this.#lifetime = lifetime;
  }

  send(input: ManualInput): Promise<void> {
    const at = performance.now();
    if (input.kind === 'scroll') this.#gestures.turn(input);
    return this.#queue.run(() => {
      if (input.kind === 'touch') return this.#touch(input, at);
      if (input.kind === 'scroll') return this.#scroll(input);
      // It may be a PIN.
      if (input.kind === 'text') return this.#inject({ ...input, secret: isTypeable(input.text) });
      return input.key === 'power'
        ? this.#router.pressPower(this.#lifetime)
        : this.#inject({ kind: 'key', key: input.key });
    }, this.#lifetime);
  }

  #inject(input: Input): Promise<void> {
    return this.#router.send(input, this.#lifetime);
  }

  /** The phone may have turned since the agent last looked. */
  async #perform(gesture: Gesture | undefined): Promise<void> {
    if (gesture) await this.#inject(gesture((await this.#state.read(this.#lifetime)).size));
  }

  async #touch(input: Extract<ManualInput, { kind: 'touch' }>, at: number): Promise<void> {
    const server = this.#router.fast;
    if (!server || this.#gestures.fingerDown) return this.#perform(this.#gestures.touch(input, at));
    server.control.touch(input.phase, within(input, server.size), server.size);
    if (input.phase === 'up') await server.control.confirmInput(this.#lifetime);
  }

  async #scroll(point: Point): Promise<void> {
    const server = this.#router.fast;
    if (!server) return this.#perform(this.#gestures.scroll(point));
    const { right, down } = this.#gestures.takeWheelDelta();
    if (right !== 0 || down !== 0) server.control.send(scroll(within(point, server.size), server.size, right, down));
  }
}
