import { Notification } from 'electron';
import type { Place } from '../../shared/requests/desktop';
import type { Notifier, Reason } from './attention';
import type { MainWindow } from './main-window';
import type { Preferences } from './preferences';

type Topic = Reason | 'hidden' | 'quit';

const MESSAGES: Record<Topic, (count: number) => { title: string; body: string; place?: Place }> = {
  cards: (count) => ({
    title: count === 1 ? 'A request is waiting for you' : `${count} requests are waiting for you`,
    body: 'Open Chaperone to see what is asked.',
    place: 'card',
  }),
  agents: (count) => ({
    title: count === 1 ? 'An agent is waiting for a session' : `${count} agents are waiting for a session`,
    body: 'No agent can see or touch a phone until you give it one in Chaperone.',
    place: 'session',
  }),
  hidden: () => ({
    title: 'Chaperone is still running',
    body: 'Sessions go on. Bring it back from its icon, or by opening it again.',
  }),
  quit: (count) => ({
    title: count === 1 ? 'The session has stopped' : `${count} sessions have stopped`,
    body: 'Closing the window quits Chaperone. You can change that in its Settings.',
  }),
};

/** The system's notifications, one at a time for each topic. None has a button: a click only brings up the window. */
export class Notifications implements Notifier {
  readonly #shown = new Map<Topic, Notification>();
  readonly #mainWindow: MainWindow;
  readonly #preferences: Preferences;

  constructor(mainWindow: MainWindow, preferences: Preferences) {
    this.#mainWindow = mainWindow;
    this.#preferences = preferences;
    mainWindow.window.on('focus', () => {
      for (const topic of this.#shown.keys()) this.withdraw(topic);
    });
  }

  watching(): boolean {
    const { window } = this.#mainWindow;
    return window.isDestroyed() || (window.isVisible() && !window.isMinimized() && window.isFocused());
  }

  show(topic: Topic, count: number): void {
    this.withdraw(topic);
    if (topic === 'cards') this.#mainWindow.window.flashFrame(true);
    if (!this.#preferences.desktop.notifications) return;
    const { title, body, place } = MESSAGES[topic](count);
    const notification = new Notification({ title, body, silent: topic !== 'cards' });
    notification.on('click', () => this.#mainWindow.bringUp(place));
    this.#shown.set(topic, notification);
    notification.show();
  }

  withdraw(topic: Topic): void {
    if (topic === 'cards' && !this.#mainWindow.window.isDestroyed()) this.#mainWindow.window.flashFrame(false);
    this.#shown.get(topic)?.close();
    this.#shown.delete(topic);
  }
}
