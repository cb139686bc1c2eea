import { PlainError } from '../../../shared/errors';
import { type UpstreamTerms, upstreamTermsSchema } from '../../../shared/upstream';
import { callsOf, uses } from './map';
import { BUILT_IN_MAPS, loadMap } from './maps';
import type { Launch } from './process';
import type { Upstream } from './store';

/** A shorter one could not be taken out of the server's replies without spoiling them. */
const SHORTEST_KEY = 8;
const SECRET_NAME = /(^|[_-])(api-?key|key|token|secret|password)$/i;

/** The part of the vault that holds servers' keys. */
export interface Keyring {
  key(id: string): Promise<string | undefined>;
  saveKey(id: string, value: string): Promise<void>;
  removeKey(id: string): void;
}

export function keyOf(variable: string | undefined, stored: string | undefined): Launch['key'] {
  if (!variable) return undefined;
  const value = (stored ?? process.env[variable])?.trim();
  if (!value)
    throw new PlainError(`The server needs its key. With no window, set the environment variable ${variable}.`);
  if (value.length < SHORTEST_KEY) throw new PlainError(`The key in ${variable} is under ${SHORTEST_KEY} characters.`);
  return { variable, value };
}

export function newUpstream(terms: UpstreamTerms, addedIn: Upstream['addedIn']): Upstream {
  const [issue] = upstreamTermsSchema.safeParse(terms).error?.issues ?? [];
  if (issue) throw new PlainError(`The ${String(issue.path[0])} is not valid: it ${issue.message}.`);
  const options = terms.command.filter((word) => word.startsWith('--')).map((word) => word.replace(/=.*/s, ''));
  const exposed = [...Object.keys(terms.environment), ...options].find((name) => SECRET_NAME.test(name));
  if (exposed)
    throw new PlainError(`${exposed} would be stored in the clear. Give it as the server's key, by its variable.`);
  const map = loadMap(terms.map);
  const takesDevice = callsOf(map).some(([, call]) => uses(call, 'device'));
  if (takesDevice && !terms.device) throw new PlainError(`Give the id that ${map.name} has for the device.`);
  if (!takesDevice && terms.device) throw new PlainError(`The map for ${map.name} takes no device id. Leave it out.`);
  return { ...terms, ownMap: BUILT_IN_MAPS.has(terms.map) ? undefined : map, addedIn, accepted: [], changed: false };
}
