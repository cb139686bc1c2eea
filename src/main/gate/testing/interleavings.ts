import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { install } from '@sinonjs/fake-timers';
import fc from 'fast-check';
import { CALLS, FLOW } from './calls';
import { World } from './world';

const WEIGHTS = {
  call: 10,
  retry: 6,
  resume: 5,
  approve: 14,
  approveStale: 6,
  grant: 2,
  deny: 1,
  cancel: 2,
  otherChat: 2,
  otherPayee: 3,
  otherApp: 1,
  pause: 1,
  takeOver: 2,
  visit: 2,
  handBack: 4,
  reconnect: 2,
  restart: 3,
  doubt: 2,
  payElsewhere: 4,
  diskFull: 1,
  wait: 4,
  setClockBack: 1,
  sleep: 2,
  stop: 1,
};

const NAMES = Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name));
const pick = fc.nat(CALLS.length * 2 - 1);
// A device call takes 10 ms, so these land before, inside and after each stage of a step.
const thenMs = fc.constantFrom(0, 5, 15, 25, 35, 45, 100);
const script = fc.noBias(
  fc.record({
    profile: fc.constantFrom(...Array(4).fill(['askAll', 'askRisky']).flat(), 'observeOnly'),
    first: fc.record({ name: fc.constant('call'), pick, thenMs: fc.constantFrom(45, 45, 15) }),
    rest: fc.array(fc.record({ name: fc.constantFrom(...NAMES), pick, thenMs }), { minLength: 3, maxLength: 10 }),
  }),
);

/** Plays random interleavings, and throws the shortest script that breaks a promise. Gives a count of what happened. */
export async function playInterleavings(runs, seed) {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  mkdirSync(join(home, 'flows'));
  writeFileSync(join(home, 'flows', 'Task.yaml'), FLOW);
  const { stackTraceLimit } = Error;
  // Every refusal is an Error, and their stacks would take a good part of the time.
  Error.stackTraceLimit = 0;
  const toFake = ['setTimeout', 'clearTimeout', 'setImmediate', 'Date', 'performance'];
  const clock = install({ now: Date.now(), toFake });
  const counts = {};
  const property = fc.asyncProperty(script, async ({ profile, first, rest }) => {
    const world = new World(profile, clock, home);
    for (const move of [first, ...rest]) {
      await world.play(move);
      await clock.tickAsync(move.thenMs);
    }
    await world.end();
    if (world.faults.length > 0) throw new Error(world.faults.join(', '));
    for (const event of world.seen) counts[event] = (counts[event] ?? 0) + 1;
  });
  try {
    await fc.assert(property, { seed, numRuns: runs, includeErrorInReport: true });
    return counts;
  } finally {
    clock.uninstall();
    Error.stackTraceLimit = stackTraceLimit;
    rmSync(home, { recursive: true });
  }
}
