import { Bell, BellOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CompanionApi, CompanionState } from '../../shared/companion';
import { messageOf } from '../../shared/errors';
import { Button } from '../ui/button';
import { useQuery, useTask } from '../ui/hooks';
import { Notice } from '../ui/status';
import { call } from './api';

type Subscription = Required<Parameters<CompanionApi['subscribe']>[0]>['subscription'];

async function readPush(): Promise<{ manager: PushManager; subscription: PushSubscription | null }> {
  await navigator.serviceWorker.register('service-worker.js');
  const manager = (await navigator.serviceWorker.ready).pushManager;
  return { manager, subscription: await manager.getSubscription() };
}

function Switch({ push: { on, publicKey } }: Pick<CompanionState, 'push'>): ReactNode {
  const { value, error, reload } = useQuery(readPush, [on]);
  const task = useTask();
  const isOn = on && Boolean(value?.subscription);

  async function turnOn(): Promise<void> {
    if (!value) return;
    // Safari asks only in direct answer to a press, so this comes first.
    if ((await Notification.requestPermission()) !== 'granted') {
      throw new Error('Notifications are not allowed for this page. Allow them in this device’s settings.');
    }
    // One that is left from an earlier pairing may be for another key.
    await value.subscription?.unsubscribe();
    const made = await value.manager
      .subscribe({ userVisibleOnly: true, applicationServerKey: publicKey })
      .catch((cause) => {
        throw new Error(`This browser could not set up notifications: ${messageOf(cause)}`, { cause });
      });
    const { endpoint, keys } = made.toJSON() as Subscription;
    await call('subscribe', { subscription: { endpoint, keys } });
  }

  async function turnOff(): Promise<void> {
    await call('subscribe', {});
    await value?.subscription?.unsubscribe();
  }

  return (
    <div className="panel padded stack">
      <p>
        {isOn ? 'You are notified when a card waits.' : 'Be notified when a card waits, even with this page closed.'}
      </p>
      <Button
        icon={isOn ? BellOff : Bell}
        isDisabled={!value}
        isPending={task.pending}
        onPress={() => task.run(() => (isOn ? turnOff() : turnOn()).finally(reload))}
      >
        Turn {isOn ? 'off' : 'on'} notifications
      </Button>
      {(task.error ?? error) && <Notice tone="danger">{task.error ?? error}</Notice>}
    </div>
  );
}

export function Notifications({ push }: Pick<CompanionState, 'push'>): ReactNode {
  if ('PushManager' in window) return <Switch push={push} />;
  return (
    <Notice icon={BellOff} title="No notifications in this browser">
      On an iPhone or iPad, add this page to the Home Screen first: press Share, then Add to Home Screen. Open it from
      there, and sign in.
    </Notice>
  );
}
