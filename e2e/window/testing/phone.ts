import { DemoPhone } from '../../../src/main/simulator/phone';

/** Drawing the screen is most of what a simulated phone costs, and the mirror asks for it all the time. */
export const SMALL = { width: 360, height: 800 };

/** A phone with few pixels and no video. */
export function smallPhone(serial, model, more = {}) {
  return new DemoPhone({ serial, model, size: SMALL, scrcpy: false, ...more });
}
