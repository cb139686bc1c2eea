import type { ManualInput } from '../../../shared/mirror';
import { Queue } from '../../system/queue';
import { pause } from '../deadline';
import { DeviceError, type Input } from '../device';
import { type Gesture, Gestures } from '../gestures';
import type { PictureSource } from '../picture-mirror';
import type { Display } from './display';

/** The mirror's side of an upstream phone: screenshots out, whole gestures in. */
export function mirrorSource(display: Display, inject: (input: Input) => Promise<void>): PictureSource {
  const gestures = new Gestures();
  const queue = new Queue();
  return {
    async play(show, signal) {
      const began = performance.now();
      show((await display.picture(signal)).jpeg);
      // Servers answer one call at a time, so the mirror leaves the server free at least half of the time.
      await pause(performance.now() - began, signal);
    },
    manualInput(input) {
      const at = performance.now();
      if (input.kind === 'scroll') gestures.turn(input);
      return queue.run(async () => {
        const gesture = gestureOf(gestures, input, at);
        if (gesture) await inject(gesture(display.size));
      });
    },
  };
}

function gestureOf(gestures: Gestures, input: ManualInput, at: number): Gesture | undefined {
  if (input.kind === 'touch') return gestures.touch(input, at);
  if (input.kind === 'scroll') return gestures.scroll(input);
  if (input.kind === 'text') return () => ({ ...input, secret: false });
  const { key } = input;
  if (key === 'power') throw new DeviceError('An upstream server has no power key.');
  return () => ({ kind: 'key', key });
}
