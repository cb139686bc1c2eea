import { app, autoUpdater, globalShortcut } from 'electron';
import type { DesktopOptions, DesktopState } from '../../shared/requests/desktop';
import type { Overview } from '../../shared/session';
import { waitingIds } from '../../shared/waiting';
import { log } from '../system/log';
import { Attention } from './attention';
import type { Commands } from './commands';
import { notify } from './ipc';
import type { MainWindow } from './main-window';
import { Notifications } from './notifications';
import type { Preferences } from './preferences';
import { type TrayCounts, trayFor } from './tray';

/** Chaperone outside its window: the tray, notifications, the Stop shortcut, and what closing the window does. */
export class DesktopIntegration {
  readonly #notifications: Notifications;
  readonly #attention: Attention;
  readonly #showInTray: (counts: TrayCounts) => void;
  #sessions = 0;
  #shortcut: DesktopOptions['stopShortcut'] = 'none';
  #shortcutRefused = false;
  #quitting = false;
  #toldOfHiding = false;
  readonly #mainWindow: MainWindow;
  readonly #preferences: Preferences;

  constructor(
    mainWindow: MainWindow,
    preferences: Preferences,
    readonly commands: Commands,
  ) {
    this.#mainWindow = mainWindow;
    this.#preferences = preferences;
    this.#notifications = new Notifications(mainWindow, preferences);
    this.#attention = new Attention(this.#notifications);
    this.#showInTray = trayFor(commands);
    const quit = (): void => {
      this.#quitting = true;
    };
    app.on('before-quit', quit);
    // An update closes the window first, and quits only then.
    autoUpdater.on('before-quit-for-update', quit);
    mainWindow.window.on('close', (event) => this.#quitting || this.#onClose(event));
    mainWindow.events.on('change', () => this.#tellWindow());
  }

  state(): DesktopState {
    const { desktop } = this.#preferences;
    return {
      ...desktop,
      platform: process.platform,
      compact: this.#mainWindow.compact,
      shortcutRefused: this.#shortcutRefused,
    };
  }

  changeDesktopOptions(changes: Partial<DesktopOptions>): void {
    this.#preferences.change({ habits: { ...this.#preferences.desktop, ...changes } });
    // Registered even with no session, so that the person learns now if another app has the shortcut.
    if (changes.stopShortcut) this.#registerShortcut(changes.stopShortcut);
    this.#updateShortcut();
    this.#tellWindow();
  }

  follow(overview: Overview): void {
    this.#sessions = overview.sessions.length;
    this.#updateShortcut();
    this.#attention.follow(overview);
    this.#showInTray({ sessions: this.#sessions, waiting: waitingIds(overview).length });
  }

  /** The shortcut is registered only while a session runs, so that other apps can use it otherwise. */
  #updateShortcut(): void {
    const wanted = this.#sessions > 0 ? this.#preferences.desktop.stopShortcut : 'none';
    if (wanted !== this.#shortcut) this.#registerShortcut(wanted);
  }

  #registerShortcut(shortcut: DesktopOptions['stopShortcut']): void {
    globalShortcut.unregisterAll();
    this.#shortcut = shortcut;
    if (shortcut === 'none') return;
    this.#shortcutRefused = !globalShortcut.register(shortcut, this.commands.stopAll);
    if (this.#shortcutRefused) log('shortcut-refused');
    this.#tellWindow();
  }

  /** Asks for no confirmation, so that a script or the system can close the window too. */
  #onClose(event: { preventDefault(): void }): void {
    if (!this.#preferences.desktop.keepRunning) {
      if (this.#sessions > 0) this.#notifications.show('quit', this.#sessions);
      return;
    }
    event.preventDefault();
    this.#mainWindow.window.hide();
    if (!this.#toldOfHiding) this.#notifications.show('hidden', this.#sessions);
    this.#toldOfHiding = true;
  }

  #tellWindow(): void {
    notify(this.#mainWindow.window, 'desktop', this.state());
  }
}
