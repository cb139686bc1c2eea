import type { ReactNode } from 'react';
import { Page } from '../ui/page';
import { AboutSettings } from './about';
import { AppAccessSettings } from './app-access';
import { AppearanceSettings } from './appearance';
import { CompanionSettings } from './companion';
import { DesktopSettings } from './desktop';
import { SecretsSettings } from './secrets';
import { StorageSettings } from './storage';
import { UpdateSettings } from './updates';

export function SettingsView(): ReactNode {
  return (
    <Page title="Settings">
      <AppearanceSettings />
      <AppAccessSettings />
      <DesktopSettings />
      <CompanionSettings />
      <SecretsSettings />
      <UpdateSettings />
      {/* It grows once the record has been measured, so no control stands under it. */}
      <StorageSettings />
      <AboutSettings />
    </Page>
  );
}
