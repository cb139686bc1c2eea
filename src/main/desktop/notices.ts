import { watchFile } from 'node:fs';
import { proposalsFile } from '../flows/proposal-file';
import { logError } from '../system/log';
import { notify } from './ipc';
import type { Services } from './services';

const OVERVIEW_EVERY_MS = 16;
const DEVICES_EVERY_MS = 50;
const RECORD_EVERY_MS = 200;
const PROPOSALS_EVERY_MS = 500;

/** Turns a burst of changes into one run, and never has two runs at once, so that the newest state is sent last. */
function coalesced(everyMs: number, run: () => void | Promise<void>): () => void {
  let due = false;
  let last: Promise<void> = Promise.resolve();
  const runNow = (): void | Promise<void> => {
    due = false;
    return run();
  };
  return () => {
    if (due) return;
    due = true;
    setTimeout(() => {
      last = last.then(runNow).catch((error) => logError('notice', error));
    }, everyMs);
  };
}

/** Tells the window, the tray and the notifications of every change. */
export function keepWindowInformed({ home, host, reader, window, integration }: Services): void {
  const tellOverview = coalesced(OVERVIEW_EVERY_MS, () => {
    if (window.isDestroyed()) return;
    const overview = host.supervisor.overview();
    notify(window, 'overview', overview);
    integration.follow(overview);
  });
  tellOverview();

  async function tellDevices(): Promise<void> {
    if (!window.isDestroyed()) notify(window, 'devices', await host.devices.list());
  }

  const tellRecord = coalesced(RECORD_EVERY_MS, () => notify(window, 'record', undefined));
  host.supervisor.events.on('change', tellOverview);
  host.devices.events.on('change', coalesced(DEVICES_EVERY_MS, tellDevices));
  host.audit.events.on('change', tellRecord);
  reader.watch(tellRecord);
  for (const file of [host.notebook.path, proposalsFile(home)]) {
    watchFile(file, { interval: PROPOSALS_EVERY_MS, persistent: false }, () => notify(window, 'proposals', undefined));
  }
}
