import '../ui/tokens.css';
import '../ui/base.css';
import { I18nProvider } from 'react-aria-components';
import { createRoot } from 'react-dom/client';
import { HostContext } from '../cards/host';
import { App } from './app';
import { connect } from './connection';
import { pageHost } from './page-host';
import './companion.css';

connect();
createRoot(document.getElementById('root') as HTMLElement).render(
  <I18nProvider locale="en-US">
    <HostContext value={pageHost}>
      <App />
    </HostContext>
  </I18nProvider>,
);
