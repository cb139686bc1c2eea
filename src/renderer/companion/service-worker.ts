// It has no `fetch` listener, so nothing that the page shows is ever cached.

interface WorkerEvent {
  notification: Notification;
  waitUntil(work: Promise<unknown>): void;
}

/** TypeScript's own types for workers cannot be loaded beside those for pages. */
const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: {
    matchAll(options: object): Promise<{ focus(): Promise<unknown> }[]>;
    openWindow(url: string): Promise<unknown>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

async function showPage(): Promise<unknown> {
  const [open] = await worker.clients.matchAll({ type: 'window', includeUncontrolled: true });
  return open ? open.focus() : worker.clients.openWindow('/');
}

worker.addEventListener('install', (event) => event.waitUntil(worker.skipWaiting()));

// The message is not read, so a lock screen can show nothing but these words.
worker.addEventListener('push', (event) => {
  const options = { body: 'A card is waiting for your answer.', icon: 'icon-128.png', tag: 'card', renotify: true };
  event.waitUntil(worker.registration.showNotification('Chaperone', options));
});

worker.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(showPage());
});
