import { expect, test } from 'vitest';
import { TOOLS } from '../tools/toolbox';
import { playInterleavings } from './testing/interleavings';

const RUNS = 3000;

/** These change nothing on a phone. A tool that is added later has to be played, or be listed here. */
const PASSIVE = 'status snapshot screenshot wait_for list_apps read_logs propose_plan ask_human note resume'.split(' ');

test(`over ${RUNS} random interleavings nothing runs unapproved, twice, unrecorded or on another screen`, {
  timeout: 300_000,
}, async () => {
  const counts = await playInterleavings(RUNS, 20_261_225);

  // A gate that let nothing through would break no promise.
  const ran = TOOLS.flatMap(({ name }) => (PASSIVE.includes(name) ? [] : `${name} ran`));
  const events = [
    'withdrawn',
    'a card came back',
    'stopped by a takeover',
    'unknown',
    'unknown after a restart',
    'over a limit',
  ];
  expect([...ran, ...events].filter((event) => !(counts[event] >= 10))).toEqual([]);
});
