import type { Platform } from '../../../shared/device';
import { isProtectedPermission } from '../../policy/settings';
import { failure } from './driver';

/** What Maestro's short names stand for on Android. */
const ANDROID = new Map(
  Object.entries({
    bluetooth: 'BLUETOOTH_CONNECT BLUETOOTH_SCAN',
    calendar: 'READ_CALENDAR WRITE_CALENDAR',
    camera: 'CAMERA',
    contacts: 'READ_CONTACTS WRITE_CONTACTS',
    location: 'ACCESS_COARSE_LOCATION ACCESS_FINE_LOCATION',
    medialibrary: 'READ_EXTERNAL_STORAGE WRITE_EXTERNAL_STORAGE READ_MEDIA_AUDIO READ_MEDIA_IMAGES READ_MEDIA_VIDEO',
    microphone: 'RECORD_AUDIO',
    notifications: 'POST_NOTIFICATIONS',
    phone: 'CALL_PHONE ANSWER_PHONE_CALLS',
    sms: 'READ_SMS RECEIVE_SMS SEND_SMS',
    storage: 'READ_EXTERNAL_STORAGE WRITE_EXTERNAL_STORAGE',
  }).map(([name, all]) => [name, all.split(' ').map((each) => `android.permission.${each}`)]),
);
/** The simulator's name for a permission, by Maestro's name and value, where they differ. */
const IOS = new Map([
  ['location always', 'location-always'],
  ['location inuse', 'location'],
  ['medialibrary allow', 'media-library'],
  ['medialibrary deny', 'media-library'],
]);

export interface PermissionChange {
  permission: string;
  granted: boolean;
  /** Whether the flow names it, as opposed to `all`. */
  isNamed: boolean;
}

/** What has to change for an app that `has` these. A short name covers only those that the app asks for. */
export function permissionChanges(
  wanted: Record<string, string>,
  has: Map<string, boolean | undefined>,
  platform: Platform,
): PermissionChange[] {
  const changes = new Map<string, PermissionChange>();
  const entries = Object.entries(wanted).sort(([a], [b]) => Number(b === 'all') - Number(a === 'all'));
  const namesFor = (name: string, value: string): string[] => {
    if (name === 'all') return [...has.keys()].filter((each) => !isProtectedPermission(each));
    if (platform === 'ios') return name.includes('.') ? [] : [IOS.get(`${name} ${value}`) ?? name];
    return name.includes('.') ? [name] : (ANDROID.get(name) ?? []).filter((each) => has.has(each));
  };
  for (const [name, value] of entries) {
    if (platform === 'ios' && !['allow', 'always', 'inuse', 'deny', 'never'].includes(value))
      throw failure('On iOS a permission can only be allowed or denied.');
    const granted = value === 'allow' || (platform === 'ios' && (value === 'always' || value === 'inuse'));
    for (const permission of namesFor(name, value))
      changes.set(permission, { permission, granted, isNamed: name !== 'all' });
  }
  return [...changes.values()].filter(({ permission, granted }) => has.get(permission) !== granted);
}
