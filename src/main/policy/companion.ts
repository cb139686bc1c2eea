import { fold } from '../../shared/fold';
import type { Profile } from '../../shared/profile';
import type { Action } from './action';
import { holdsPairingLink } from './privacy/pairing-links';

/** Stand for the companion page, where a screen has to belong to a blocked app or a blocked site. */
export const COMPANION_APP = 'chaperone.companion';
export const COMPANION_HOST = 'companion.invalid';

/** With the names by which an emulator reaches this computer. */
const LOOPBACK = /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|10\.0\.[23]\.2|\[::(?:1|ffff:7f[\da-f:]+)?\])$/;
const AUTHORITY = /(?:\[[\da-f:.]{2,45}\]|[\p{L}\p{M}\p{N}.-]+)(?::\d+)?/gu;
const WEB_APP = /webapk|^com\.apple\.(?:webapp|WebKit\.PushBundle)/;

interface Place {
  host: string;
  port: string;
}

function placeOf(address: string): Place | undefined {
  const url = URL.parse(address);
  return url ? { host: url.hostname.replace(/\.+$/, ''), port: url.port } : undefined;
}

function placesOf({ access }: Profile): Place[] {
  return (access?.companionAddresses?.() ?? []).flatMap((address) => placeOf(address) ?? []);
}

export function hasCompanion(profile: Profile): boolean {
  return placesOf(profile).length > 0;
}

/** On this computer only its port is the companion's, since a developer's own servers are on the others. */
function isAt({ host, port }: Place, companion: Place): boolean {
  if (LOOPBACK.test(companion.host)) return LOOPBACK.test(host) && port === companion.port;
  return host === companion.host || host.endsWith(`.${companion.host}`);
}

export function isCompanionHost(profile: Profile, host: string): boolean {
  if (host === COMPANION_HOST) return true;
  return placesOf(profile).some((companion) => !LOOPBACK.test(companion.host) && isAt({ host, port: '' }, companion));
}

/** Whether the companion's address stands anywhere in these texts, as it may inside another URL. */
export function namesCompanion(profile: Profile, texts: string[]): boolean {
  const places = placesOf(profile);
  if (places.length === 0) return false;
  const plain = texts
    .join(' ')
    .replace(/%(?:25)*([0-7][\da-f])/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replaceAll('。', '.')
    .toLowerCase();
  return (plain.match(AUTHORITY) ?? []).some((authority) => {
    const place = placeOf(`http://${authority}`);
    return place && places.some((companion) => isAt(place, companion));
  });
}

/** The page's name once installed, and the title of its notification. */
export function isCompanionName(text: string): boolean {
  return fold(text).trim() === 'chaperone';
}

/** Whether an app is a site that was put on the home screen. */
export function isWebApp(app: string): boolean {
  return WEB_APP.test(app);
}

export function isCompanionApp({ appName }: Profile, app: string): boolean {
  return app === COMPANION_APP || (isWebApp(app) && isCompanionName(appName?.(app) ?? ''));
}

/** Any text counts, since many apps make a link of an address. */
function textsOf(action: Action): string[] {
  switch (action.kind) {
    case 'open-url':
      return [action.url];
    case 'type':
      return [action.text, !action.clear && action.text ? (action.field?.value ?? '') + action.text : ''];
    case 'write-clipboard':
      return [action.text];
    case 'launch-app':
      return action.arguments?.map(({ value }) => String(value)) ?? [];
    default:
      return [];
  }
}

/** Whether an action gives the phone the companion's address or a pairing link. An agent could approve itself there. */
export function leadsToCompanion(profile: Profile, action: Action): boolean {
  const texts = textsOf(action);
  return texts.length > 0 && (texts.some(holdsPairingLink) || namesCompanion(profile, texts));
}
