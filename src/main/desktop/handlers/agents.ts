import type { agentRequests } from '../../../shared/requests/agents';
import type { Handlers } from '../../../shared/requests/request';
import { thisComputer } from '../../clients/computer';
import { changeClient, previewClient, type Setup } from '../../clients/connect';
import { diagnoseClients } from '../../clients/diagnose';
import { scriptedBridge } from '../../mcp/bridge-command';
import { TOOLS } from '../../tools/toolbox';
import type { Services } from '../services';

export function agentHandlers({ home, host: { bridge, keys, http } }: Services): Handlers<typeof agentRequests> {
  const setup = (): Setup => ({
    computer: thisComputer(),
    bridge,
    scripted: scriptedBridge(home),
    tools: TOOLS.map(({ name }) => name),
  });

  return {
    listClients: () => diagnoseClients(setup(), keys),
    previewClient: (wish) => previewClient(setup(), wish),
    changeClient: (wish) => changeClient(setup(), wish),
    agentAccess: () => ({ ...keys.settings(), keys: keys.list(), url: http.url, httpProblem: http.problem }),
    changeAgentAccess: (change) => {
      keys.changeSettings(change);
      return http.followSettings();
    },
    createKey: (terms) => keys.create(terms),
    revokeKey: ({ preview }) => keys.revoke(preview),
  };
}
