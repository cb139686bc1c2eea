import './no-eval';
import './ui/tokens.css';
import './ui/base.css';
import { I18nProvider } from 'react-aria-components';
import { createRoot } from 'react-dom/client';
import { HostContext } from './cards/host';
import { connectPlayers } from './mirror/players';
import { followAbsences } from './session/away';
import { App } from './shell/app';
import { windowHost } from './shell/window-host';
import { connectStore } from './store';

connectPlayers();
void connectStore();
followAbsences();
// The window is in English, so its arrow keys must not be mirrored on a right-to-left system.
createRoot(document.getElementById('root') as HTMLElement).render(
  <I18nProvider locale="en-US">
    <HostContext value={windowHost}>
      <App />
    </HostContext>
  </I18nProvider>,
);
