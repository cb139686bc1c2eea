import type { App } from '../../shared/device';
import { Refusal } from '../../shared/errors';
import { fold } from '../../shared/fold';
import type { Profile } from '../../shared/profile';
import { isBlocked } from '../policy/apps';

const LOOKS_LIKE_ID = /^[A-Za-z][\w-]*(\.[\w-]+)+$/;

export const listing = (apps: App[]): string =>
  apps.map(({ id, name }) => (name === id ? id : `${name}: ${id}`)).join('\n');

/** Finds an app by id or name. An id need not be listed: not every app can be launched, and a blocked one is refused either way. */
export function findApp(apps: App[], wanted: string, profile: Profile): App {
  const byId = apps.find(({ id }) => id === wanted);
  if (byId) return byId;
  if (LOOKS_LIKE_ID.test(wanted) && !apps.some(({ name }) => fold(name) === fold(wanted)))
    return { id: wanted, name: wanted };
  const named = apps.filter(({ name }) => fold(name) === fold(wanted));
  if (named[0] && named.length === 1) return named[0];
  const near = apps.filter(({ id, name }) => !isBlocked(profile, id) && fold(`${name} ${id}`).includes(fold(wanted)));
  if (near.length === 0) throw new Refusal('failed', 'No app has that name or id. Call list_apps.');
  throw new Refusal('failed', 'That does not name exactly one app. Use one of these ids.', listing(near.slice(0, 20)));
}
