import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { chromium } from '@playwright/test';

/** The system's Chromium as a phone with a passkey. It trusts one certificate, and can find no name but `host`. */
export async function openPhoneBrowser({ folder, host, keyHash }) {
  const context = await chromium.launchPersistentContext(join(folder, 'browser'), {
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: [
      '--disable-background-networking',
      '--no-proxy-server',
      `--host-resolver-rules=MAP ${host} 127.0.0.1, MAP * ~NOTFOUND`,
      `--ignore-certificate-errors-spki-list=${keyHash}`,
    ],
    viewport: { width: 390, height: 844 },
    isMobile: true,
    hasTouch: true,
    permissions: ['notifications'],
  });
  const [page] = context.pages();
  page.setDefaultTimeout(60_000);
  const problems = [];
  page.on('pageerror', ({ message }) => problems.push(message));
  page.on('console', (line) => line.text().includes('Content Security Policy') && problems.push(line.text()));
  const devtools = await context.newCDPSession(page);
  await devtools.send('WebAuthn.enable');
  const { authenticatorId } = await devtools.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  const registered = new Promise((resolve) =>
    devtools.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [one] }) => one && resolve(one)),
  );
  return {
    context,
    page,
    devtools,
    /** Uncaught errors, and breaches of the content security policy. */
    problems,
    setUserVerified: (isUserVerified) => devtools.send('WebAuthn.setUserVerified', { authenticatorId, isUserVerified }),
    /**
     * Hands a message to the page's service worker, as a push service would, and waits until a notification shows.
     * Chromium forgets a notification that is on its way to the screen when `getNotifications` is called.
     */
    async push(data) {
      const shown = new Promise((resolve) =>
        devtools.on('BackgroundService.backgroundServiceEventReceived', ({ backgroundServiceEvent: { eventName } }) => {
          if (eventName === 'Notification displayed') resolve(undefined);
        }),
      );
      await devtools.send('BackgroundService.startObserving', { service: 'notifications' });
      await devtools.send('BackgroundService.setRecording', { service: 'notifications', shouldRecord: true });
      await devtools.send('ServiceWorker.enable');
      const { registrationId, scopeURL } = await registered;
      await devtools.send('ServiceWorker.deliverPushMessage', {
        origin: new URL(scopeURL).origin,
        registrationId,
        data,
      });
      await shown;
    },
  };
}
