import { useEffect } from 'react';
import { create } from 'zustand';
import type { DeviceEntry } from '../../shared/device';
import { messageOf } from '../../shared/errors';
import type { PhoneApp } from '../../shared/requests/policies';
import { chaperone } from '../bridge';
import { useApp, useSession } from '../store';

export interface PhoneApps {
  phone: DeviceEntry;
  /** The last list that the phone gave. It is kept if a later reading fails. */
  apps?: PhoneApp[];
  reading: boolean;
  error?: string;
}

/** By device id. */
const useStore = create<Record<string, PhoneApps>>(() => ({}));

export async function readApps(phone: DeviceEntry): Promise<void> {
  const update = (part: Partial<PhoneApps>): void =>
    useStore.setState((state) => ({ [phone.id]: { ...state[phone.id], phone, reading: false, ...part } }));
  if (useStore.getState()[phone.id]?.reading) return;
  update({ reading: true, error: undefined });
  try {
    const apps = await chaperone.phoneApps({ device: phone.id });
    update({ apps: apps.toSorted((a, b) => a.name.localeCompare(b.name)) });
  } catch (error) {
    update({ error: messageOf(error) });
  }
}

/**
 * Every phone whose apps have been asked for. A phone that has a session is asked at once. Any other is asked only
 * when the person does something that needs it, since that means connecting to it.
 */
export function usePhoneApps(): PhoneApps[] {
  const sessionIds = useApp((state) => state.overview.sessions.map(({ id }) => id).join());
  // biome-ignore lint/correctness/useExhaustiveDependencies: it reads again when a session starts or ends
  useEffect(() => {
    for (const { device } of useApp.getState().overview.sessions) void readApps(device);
  }, [sessionIds]);
  return Object.values(useStore());
}

/** Gives the name of the app with this id, if a phone has listed one. */
export function useAppName(): (id: string) => string | undefined {
  const apps = Object.values(useStore()).flatMap((listed) => listed.apps ?? []);
  return (id) => apps.find((app) => app.id === id && app.name !== id)?.name;
}

/** The session's phone first, and the demo phone last. */
export function useReadyPhones(): DeviceEntry[] {
  const inUse = useSession()?.device;
  const listed = useApp((state) => state.devices?.devices) ?? [];
  const others = listed.filter(({ id, state }) => state === 'ready' && id !== inUse?.id);
  return inUse ? [inUse, ...others] : others;
}
