import type { Handlers } from '../../../shared/requests/request';
import type { secretRequests } from '../../../shared/requests/secrets';
import type { Services } from '../services';

export function secretHandlers({ host: { vault } }: Services): Handlers<typeof secretRequests> {
  return {
    listSecrets: () => ({ keychain: vault.available, secrets: vault.list() }),
    saveSecret: ({ forIos, ...secret }) => vault.save(secret, forIos),
    removeSecret: ({ name }) => vault.remove(name),
  };
}
