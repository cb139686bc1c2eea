import type { BrowserWindow } from 'electron';
import type { Host } from '../app/host';
import type { AuditReader } from '../audit/reader';
import type { Frame } from './frame';
import type { Preferences } from './preferences';
import type { Presence } from './presence';

/** What a request's handler works with. */
export interface Desk {
  home: string;
  host: Host;
  reader: AuditReader;
  window: BrowserWindow;
  frame: Frame;
  presence: Presence;
  preferences: Preferences;
}
