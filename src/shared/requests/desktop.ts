import { z } from 'zod';
import { type Check, TOPICS } from '../doctor';
import { takes } from './request';

/** Electron accelerators. The first is the default. */
export const STOP_SHORTCUTS = ['CmdOrCtrl+Alt+Shift+.', 'CmdOrCtrl+Shift+F12', 'none'] as const;

export const desktopOptionsSchema = z.strictObject({
  /** Whether closing the window only hides it. */
  keepRunning: z.boolean(),
  notifications: z.boolean(),
  stopShortcut: z.enum(STOP_SHORTCUTS),
});

/** How the person wants the app to behave on their desktop. */
export type DesktopOptions = z.infer<typeof desktopOptionsSchema>;

export interface DesktopState extends DesktopOptions {
  platform: string;
  compact: boolean;
  /** The system refused the last attempt to register the Stop shortcut. */
  shortcutRefused: boolean;
}

/** A view, or one of its tabs. */
export type ViewId =
  'session' | 'timeline' | 'policies' | 'notes' | 'flows' | 'settings' | 'agents' | 'checks' | 'advanced';

/** What to show when the window is brought up: the first card, a new session, or a view. */
export type Place = 'card' | 'start' | ViewId;

export const desktopRequests = {
  desktop: takes(z.void()).gives<DesktopState>(),
  changeDesktopOptions: takes(desktopOptionsSchema.partial()).gives(),
  setCompact: takes(z.boolean()).gives(),
  showLog: takes(z.void()).gives(),
  check: takes(z.enum(TOPICS)).gives<Check[]>(),
  stopAll: takes(z.void()).gives(),
};
