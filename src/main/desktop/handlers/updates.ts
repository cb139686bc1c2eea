import { Notification } from 'electron';
import { PlainError } from '../../../shared/errors';
import type { Handlers } from '../../../shared/requests/request';
import type { updateRequests } from '../../../shared/requests/updates';
import type { Services } from '../services';
import { canUpdate, createUpdater } from '../updater';
import { Updates } from '../updates';

const FIRST_CHECK_MS = 30_000;
const CHECK_EVERY_MS = 6 * 3_600_000;

function announce(version: string): void {
  new Notification({ title: `Chaperone ${version} is ready`, body: 'Install it from Settings.', silent: true }).show();
}

export function updateHandlers({ host, preferences }: Services): Handlers<typeof updateRequests> {
  const inSession = (): boolean => host.supervisor.overview().sessions.length > 0;
  const isAutomatic = (): boolean => preferences.current.automaticUpdates ?? false;
  const updates = new Updates({ createUpdater, inSession, onReady: announce });

  function checkIfWanted(): void {
    if (isAutomatic() && canUpdate() && !inSession()) updates.check();
  }

  setTimeout(checkIfWanted, FIRST_CHECK_MS);
  setInterval(checkIfWanted, CHECK_EVERY_MS);
  host.supervisor.events.on('change', () => updates.isFetching && inSession() && updates.cancel());

  return {
    updateStatus: () => ({ ...(canUpdate() ? updates.progress : { stage: 'unavailable' }), automatic: isAutomatic() }),
    setAutomaticUpdates: (automaticUpdates) => {
      preferences.change({ automaticUpdates });
      if (automaticUpdates) checkIfWanted();
      else updates.cancel();
    },
    checkForUpdate: () => {
      if (!canUpdate()) throw new PlainError('This copy of Chaperone does not update itself.');
      updates.check();
    },
    installUpdate: () => updates.install(),
  };
}
