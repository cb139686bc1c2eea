import type { agentRequests } from '../../../shared/requests/agents';
import type { Handlers } from '../../../shared/requests/request';
import { thisComputer } from '../../clients/computer';
import type { Setup } from '../../clients/connect';
import type { Services } from '../services';

/** The build fills it in, so that the start view does not wait for every tool to load. */
declare const TOOL_NAMES: string[];

export function agentHandlers({ host: { bridge, keys, http } }: Services): Handlers<typeof agentRequests> {
  const setup = (): Setup => ({ computer: thisComputer(), bridge, tools: TOOL_NAMES });

  return {
    listClients: async () => (await import('../../clients/diagnose')).diagnoseClients(setup(), keys),
    previewClient: async (wish) => (await import('../../clients/connect')).previewClient(setup(), wish),
    changeClient: async (wish) => (await import('../../clients/connect')).changeClient(setup(), wish),
    agentAccess: () => ({ ...keys.settings(), keys: keys.list(), url: http.url, httpProblem: http.problem }),
    changeAgentAccess: (change) => {
      keys.changeSettings(change);
      return http.followSettings();
    },
    createKey: (terms) => keys.create(terms),
    revokeKey: ({ preview }) => keys.revoke(preview),
  };
}
