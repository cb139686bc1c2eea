// npm run bench -- interleavings [--runs=1000000] [--seed=1]
import { parseArgs } from 'node:util';
import { playInterleavings } from '../src/main/gate/testing/interleavings';

const ROUND = 20_000;

const { values } = parseArgs({
  strict: false,
  options: { runs: { type: 'string', default: '1000000' }, seed: { type: 'string', default: '1' } },
});

const runs = Number(values.runs);
const totals: Record<string, number> = {};
for (let played = 0; played < runs; played += ROUND) {
  const round = Math.min(ROUND, runs - played);
  try {
    const counts: Record<string, number> = await playInterleavings(round, Number(values.seed) * runs + played);
    for (const [event, count] of Object.entries(counts)) totals[event] = (totals[event] ?? 0) + count;
    console.log(`Interleavings ${played + 1} to ${played + round} broke no promise.`);
  } catch (error) {
    console.log(String(error));
    process.exitCode = 1;
  }
}
console.table(totals);
