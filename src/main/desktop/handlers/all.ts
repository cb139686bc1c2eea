import type { AllHandlers } from '../ipc';
import type { Services } from '../services';
import { agentHandlers } from './agents';
import { appHandlers } from './app';
import { companionHandlers } from './companion';
import { desktopHandlers } from './desktop';
import { deviceHandlers } from './devices';
import { flowHandlers } from './flows';
import { noteHandlers } from './notes';
import { policyHandlers } from './policies';
import { remoteHandlers } from './remote';
import { secretHandlers } from './secrets';
import { sessionHandlers } from './session';
import { timelineHandlers } from './timeline';
import { updateHandlers } from './updates';

/** A handler for each request in shared/ipc.ts. The compiler refuses a missing one. */
export function allHandlers(services: Services): AllHandlers {
  return {
    ...agentHandlers(services),
    ...appHandlers(services),
    ...companionHandlers(services),
    ...desktopHandlers(services),
    ...deviceHandlers(services),
    ...flowHandlers(services),
    ...noteHandlers(services),
    ...policyHandlers(services),
    ...remoteHandlers(services),
    ...secretHandlers(services),
    ...sessionHandlers(services),
    ...timelineHandlers(services),
    ...updateHandlers(services),
  };
}
