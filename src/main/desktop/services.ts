import type { BrowserWindow } from 'electron';
import type { Host } from '../app/host';
import type { AuditReader } from '../audit/reader';
import type { DesktopIntegration } from './integration';
import type { MainWindow } from './main-window';
import type { Preferences } from './preferences';

/** What a request's handler works with. */
export interface Services {
  home: string;
  host: Host;
  reader: AuditReader;
  window: BrowserWindow;
  mainWindow: MainWindow;
  integration: DesktopIntegration;
  preferences: Preferences;
}
