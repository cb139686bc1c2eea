import type { companionRequests } from '../../../shared/requests/companion';
import type { Handlers } from '../../../shared/requests/request';
import type { Services } from '../services';

export function companionHandlers({ host: { companion } }: Services): Handlers<typeof companionRequests> {
  return {
    companionStatus: () => companion.status(),
    setCompanion: (settings) => companion.configure(settings),
    testCompanion: () => {
      const { api, origin, port } = companion.serving;
      return api.probes.test(origin, port);
    },
    beginPairing: () => void companion.serving.api.pairing.newLink(),
    confirmPairing: ({ code }) => companion.serving.api.pairing.confirm(code),
    cancelPairing: () => companion.serving.api.pairing.cancel(),
    revokeDevice: ({ id }) => companion.store.revoke(id),
  };
}
