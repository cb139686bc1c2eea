import { app, clipboard, nativeTheme } from 'electron';
import type { appRequests } from '../../../shared/requests/app';
import type { Handlers } from '../../../shared/requests/request';
import { readProposals } from '../../flows/proposal-file';
import type { Services } from '../services';

export function appHandlers({ home, host, preferences }: Services): Handlers<typeof appRequests> {
  return {
    about: () => ({
      version: app.getVersion(),
      home,
      bridge: host.bridge,
      theme: preferences.current.theme,
      setAside: host.audit.setAside,
    }),
    countProposals: () => ({ notes: host.notebook.read().proposals.length, flows: readProposals(home).length }),
    setTheme: (theme) => {
      preferences.change({ theme });
      nativeTheme.themeSource = theme;
    },
    copyText: (text) => clipboard.writeText(text),
  };
}
