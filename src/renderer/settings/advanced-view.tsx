import type { ReactNode } from 'react';
import { AgentAccess } from '../agents/access';
import { AgentKeys } from '../agents/keys';
import { ImportProfile } from '../policies/import';
import { RemoteSettings } from '../remote/remote-settings';
import { Page } from '../ui/page';
import { UnattendedSettings } from './unattended';

export function AdvancedView(): ReactNode {
  return (
    <Page title="Advanced" description="Everyday use needs none of these.">
      <AgentKeys />
      <AgentAccess />
      <RemoteSettings />
      <UnattendedSettings />
      <ImportProfile />
    </Page>
  );
}
