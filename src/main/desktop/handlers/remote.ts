import { type BrowserWindow, dialog } from 'electron';
import { PlainError } from '../../../shared/errors';
import type { remoteRequests } from '../../../shared/requests/remote';
import type { Handlers } from '../../../shared/requests/request';
import type { ToolReview, UpstreamTerms } from '../../../shared/upstream';
import type { Proposal } from '../../devices/upstream/backend';
import { termsOf } from '../../devices/upstream/form';
import { printable } from '../../system/terminal';
import type { Services } from '../services';
import { askWhatToOpen } from './file-dialogs';

async function mayRun(window: BrowserWindow, { command, environment, map }: UpstreamTerms): Promise<boolean> {
  const variables = Object.entries(environment).map(([name, value]) => `${name}=${value}`);
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: 'Run this program?',
    detail: `${printable([...variables, ...command].join(' '))}\n\nMap: ${printable(map)}\n\nIt runs as you, and can reach all that you can.`,
    buttons: ['Cancel', 'Run'],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}

export function remoteHandlers({ host, window }: Services): Handlers<typeof remoteRequests> {
  const { android, farms, upstreams } = host.devices;
  let shown: Proposal | undefined;
  const show = (proposal: Proposal): ToolReview => {
    shown = proposal;
    const { digest, changes, misfits } = proposal;
    return { digest, changes, misfits };
  };
  return {
    listRemotes: () => ({ upstreams: upstreams.summaries(), adbServers: farms.servers() }),
    addAdbServer: ({ address }) => farms.add(address),
    removeAdbServer: ({ address }) => farms.forget(address),
    connectFarmPhone: ({ address }) => android.connectToFarm(address),
    chooseMap: () =>
      askWhatToOpen(window, { title: 'Choose a map', filters: [{ name: 'JSON', extensions: ['json', 'jsonc'] }] }),
    proposeUpstream: async (form) => {
      const terms = termsOf(form);
      if (form.key && !host.vault.available) {
        throw new PlainError(
          'This computer has no keychain to hold the key. Leave it empty, and start Chaperone with its variable set.',
        );
      }
      return (await mayRun(window, terms)) ? show(await upstreams.propose(terms, form.key)) : undefined;
    },
    reviewUpstream: async ({ name }) => show(await upstreams.review(name)),
    acceptTools: async ({ digest }) => {
      if (shown?.digest !== digest)
        throw new PlainError('These tools are no longer the ones on offer. Review them again.');
      await shown.accept();
      shown = undefined;
    },
  };
}
