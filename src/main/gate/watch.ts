import type { Observation } from '../observe/observer';
import { askAboutApp } from './app-question';
import { type CallContext, untilLive } from './context';
import { unlessLeaseLost } from './lease';
import type { Step } from './step';

const POLL_MS = 150;

/** Looks until a wait is over, and gives the last observation. It leases the phone for each look, and sits out a pause. */
export async function watch(
  context: CallContext,
  first: Observation,
  { timeoutMs, isOver }: NonNullable<Step['watch']>,
): Promise<Observation> {
  const { leases, observer, ticket } = context;
  const deadline = performance.now() + timeoutMs;
  let observation: Observation | undefined = first;
  while (!observation || !(observation.hidden || (await isOver(observation)) || performance.now() >= deadline)) {
    await ticket.sleep(POLL_MS);
    await untilLive(context);
    observation = await leases.use((lease) => lease.observe(observer, 'fresh', ticket.signal)).catch(unlessLeaseLost);
    if (observation?.hidden?.undecided) {
      await askAboutApp(context, observation.hidden.undecided);
      observation = undefined;
    }
  }
  return observation;
}
