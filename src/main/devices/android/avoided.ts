import type { Route, RouteId } from '../../../shared/device';

export const FAILED_SELF_TEST = 'failed the self-test on this phone. Run "chaperone selftest" to try it again.';

/** Which of one job's two routes is not to be used. */
export type Avoided = 'fast' | 'fallback' | undefined;

export function avoidedFor(job: Route['job'], routes: RouteId[]): Avoided {
  const route = routes.findLast((each) => each.job === job);
  return route && (route.fast ? 'fast' : 'fallback');
}
