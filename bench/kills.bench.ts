// npm run bench -- kills [--kills=1000] [--seed=1]
import { parseArgs } from 'node:util';
import { killRepeatedly } from '../src/main/audit/testing/kills';

const { values } = parseArgs({
  strict: false,
  options: { kills: { type: 'string', default: '1000' }, seed: { type: 'string', default: '1' } },
});

const { inputs, unknown, unknownThatArrived, faults } = await killRepeatedly(Number(values.kills), Number(values.seed));
console.log(
  `${values.kills} kills of \`chaperone serve\` (seed ${values.seed}), with ${inputs} texts typed on a simulated phone.`,
);
console.log(`${unknown} actions read unknown, of which ${unknownThatArrived} had reached the phone.`);
console.log(
  faults.length === 0
    ? 'Every input was in the record, none ran twice, and the record verified each time.'
    : faults.join('\n'),
);
if (faults.length > 0) process.exitCode = 1;
