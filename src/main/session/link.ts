import type { Device } from '../devices/device';
import type { SessionParts } from '../gate/context';

/** Records each break in the connection to the phone, and each new warning about it. */
export function followLink(device: Device, { journal, observer, changed, stopped }: SessionParts): void {
  let { connected } = device.link;
  let recordedWarning: string | undefined;
  const recordWarning = (): void => {
    const { warning } = device.link;
    if (warning && warning !== recordedWarning) journal.happening('link', warning);
    recordedWarning = warning;
  };
  recordWarning();
  device.events.on('link', () => {
    if (stopped.aborted) return;
    if (device.link.connected !== connected) {
      connected = device.link.connected;
      observer.forget();
      journal.happening(
        'link',
        connected ? 'The phone is connected again.' : (device.link.problem ?? 'The phone was disconnected.'),
      );
    }
    recordWarning();
    changed();
  });
}
