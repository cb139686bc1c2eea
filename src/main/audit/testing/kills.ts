import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { ALLOW_ALL, workplace } from '../../../../e2e/testing/serve';
import { openAudit } from '../audit';
import { verifyRecord } from '../verify/verify';
import { faultsOf, latestActions, marksOf } from './account';
import { idleJob } from './samples';
import { sealHolds } from './seal';

/** Types one new word after another until the first call that does not succeed. */
async function keepTyping(agent, round, firstDone) {
  for (let count = 0; ; count++) {
    const reply = await agent.call('type', { text: `r${round}n${count}` }).catch(() => undefined);
    if (reply?.status !== 'done') return;
    firstDone();
  }
}

/**
 * Kills a real `chaperone serve` at seeded moments while an agent types on a demo phone. A moment is a share of two
 * actions' time, so that kills fall in every phase of one on any machine.
 */
export async function killRepeatedly(kills, seed) {
  const place = await workplace({ size: { width: 540, height: 1200 } });
  const tally = { inputs: 0, unknown: 0, unknownThatArrived: 0, faults: [] };
  try {
    const agent = await place.agent();
    for (const [round, moment] of fc.sample(fc.noBias(fc.nat(2000)), { seed, numRuns: kills }).entries()) {
      const server = await place.serve({ defaults: ALLOW_ALL });
      place.phone.openChat('Mum');
      await agent.call('tap', { ref: (await agent.call('snapshot')).ref('"Message"') });
      const earlier = place.phone.inputs.length;
      const started = performance.now();
      const first = Promise.withResolvers();
      const typing = keepTyping(agent, round, first.resolve);
      await Promise.race([first.promise, typing]);
      await sleep(((performance.now() - started) * moment) / 1000);
      await server.stop('SIGKILL');
      await typing;

      const received = marksOf(place.phone.inputs.slice(earlier));
      const actions = latestActions(place.home);
      const faults = faultsOf(actions, received);
      if (received.length === 0) faults.push('nothing was typed');
      // Every other round leaves recovery to the next `serve`.
      if (round % 2 === 0) openAudit(place.home).close();
      faults.push(...faultsOf(latestActions(place.home), received));
      faults.push(...verifyRecord(place.home, idleJob).problems.map((problem) => problem.message));
      if (!sealHolds(place.home)) faults.push('the search index lost its seal');

      const unknown = actions.filter((action) => action.status === 'unknown');
      tally.inputs += received.length;
      tally.unknown += unknown.length;
      tally.unknownThatArrived += unknown.filter((action) => received.includes(action.arguments.text)).length;
      tally.faults.push(...faults.map((fault) => `kill ${round + 1}: ${fault}`));
    }
  } finally {
    await place.close();
  }
  return tally;
}
