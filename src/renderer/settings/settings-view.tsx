import type { ReactNode } from 'react';
import { RemoteSettings } from '../remote/remote-settings';
import { Page } from '../ui/page';
import { AboutSettings } from './about';
import { AppAccessSettings } from './app-access';
import { AppearanceSettings } from './appearance';
import { DesktopSettings } from './desktop';
import { SecretsSettings } from './secrets';
import { StorageSettings } from './storage';
import { UnattendedSettings } from './unattended';
import { UpdateSettings } from './updates';

export function SettingsView(): ReactNode {
  return (
    <Page title="Settings">
      <AppearanceSettings />
      <AppAccessSettings />
      <DesktopSettings />
      <RemoteSettings />
      <SecretsSettings />
      <StorageSettings />
      <UnattendedSettings />
      <UpdateSettings />
      <AboutSettings />
    </Page>
  );
}
