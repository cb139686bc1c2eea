import { parse } from 'tldts';
import known from '../../../resources/apps/sites.json';
import { fold } from '../../shared/fold';
import type { Profile } from '../../shared/profile';
import { isNamedIn } from './apps';
import { layersOf } from './ceiling';
import { isCompanionHost } from './companion';
import { isSensitive, LISTED } from './sensitive-apps';
import { matchesAny } from './text';
import { matchesHost } from './url';

const SHARED = new Set(known.shared);

/** The domain that an id spells backwards: chase.com for `com.chase.*`, and hsbc.co.uk for `uk.co.hsbc.app`. */
function domainOf(app: string): string | undefined {
  const parts = app.toLowerCase().split('.');
  const wild = parts.findIndex((part) => !/^[a-z\d-]+$/.test(part));
  const { domain, isIcann } = parse((wild < 0 ? parts : parts.slice(0, wild)).reverse().join('.'));
  return domain && isIcann && !SHARED.has(domain) ? domain : undefined;
}

let appsBySite: Map<string, [site: string, app: string][]> | undefined;

/** The apps on the built-in lists that own a host, or a domain above it. */
function listedOwners(host: string): string[] {
  appsBySite ??= Map.groupBy(
    [
      ...Object.entries(known.apps).flatMap(([app, sites]) => sites.map((site): [string, string] => [site, app])),
      ...Array.from(LISTED, (app): [string, string] => [domainOf(app) ?? '', app]),
    ],
    ([site]) => site,
  );
  const labels = host.split('.');
  return labels.flatMap((_, at) => appsBySite?.get(labels.slice(at).join('.'))?.map(([, app]) => app) ?? []);
}

/** A site that no list has is judged by its name, as an app is by its id. */
function isNamedSensitive(domain: string): boolean {
  return !SHARED.has(domain) && isSensitive(domain.split('.').reverse().join('.'));
}

/** Whether a site may be neither opened, seen nor touched: the profile blocks it, or it is a blocked app's or the companion's. */
export function isBlockedSite(profile: Profile, host: string): boolean {
  if (host === '') return false;
  if (isCompanionHost(profile, host)) return true;
  const { domain, domainWithoutSuffix: name } = parse(host);
  const owners = listedOwners(host);
  const isAmong = (sites: string[] = []): boolean => sites.some((site) => matchesHost(site, host, true));
  const spells = (apps: string[] = []): boolean => domain !== null && apps.some((app) => domainOf(app) === domain);
  const isCalled = (entry: string): boolean => fold(entry).replaceAll(' ', '') === name && !SHARED.has(domain ?? '');
  return layersOf(profile).some(({ apps, sites }) => {
    if (isAmong(sites?.block)) return true;
    if (isAmong(sites?.unblock)) return false;
    const blocked = [...(apps?.block ?? []), ...(profile.access?.blocked() ?? [])];
    if (spells(blocked) || blocked.some(isCalled) || owners.some((app) => isNamedIn(blocked, app, profile)))
      return true;
    // A bank has an id for each platform and country, and the person unblocks the one that they have.
    if (spells(apps?.unblock) || owners.some((app) => matchesAny(apps?.unblock, app))) return false;
    return owners.some((app) => isSensitive(app)) || (domain !== null && isNamedSensitive(domain));
  });
}
