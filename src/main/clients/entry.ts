import { isDeepStrictEqual } from 'node:util';
import type { BridgeCommand } from '../../shared/clients';
import type { Client } from './known-clients';
import { type Table, tableOf } from './server-list';

const BRIDGE_VARIABLES = ['CHAPERONE_HOME', 'ELECTRON_RUN_AS_NODE'];

export const isSwitchedOff = ({ disabled, enabled }: Table): boolean => disabled === true || enabled === false;

/** The part of an entry that says how its server is reached. Cline's command line nests that, and Cline then reads only that. */
export const transportOf = (entry: Table): Table => tableOf(entry.transport) ?? entry;

/** Set only in an entry for HTTP, which for Chaperone someone has written by hand. */
export function urlIn(entry: Table): unknown {
  const { url, httpUrl, serverUrl } = transportOf(entry);
  return url ?? httpUrl ?? serverUrl;
}

export function keyIn(entry: Table): string | undefined {
  const key = tableOf(transportOf(entry).env)?.CHAPERONE_KEY;
  return (typeof key === 'string' && key.trim()) || undefined;
}

function holdOption(args: unknown): unknown[] {
  const given: unknown[] = Array.isArray(args) ? args : [];
  return given.filter((arg, index) => String(arg).startsWith('--hold') || given[index - 1] === '--hold');
}

function transportFor(client: Client, bridge: BridgeCommand, present: Table, key: string | undefined): Table {
  const theirs = Object.entries(tableOf(present.env) ?? {}).filter(([name]) => !BRIDGE_VARIABLES.includes(name));
  const env = {
    CHAPERONE_AGENT_NAME: client.name,
    ...Object.fromEntries(theirs),
    ...bridge.env,
    ...(key && { CHAPERONE_KEY: key }),
  };
  return {
    ...present,
    ...client.extra,
    command: bridge.command,
    args: [...bridge.args, ...holdOption(present.args)],
    env,
  };
}

/** Chaperone's entry, switched on and pointing at this bridge. What the person has added to it stays. */
export function entryFor(client: Client, bridge: BridgeCommand, present: Table = {}, key?: string): Table {
  const transport = transportFor(client, bridge, transportOf(present), key);
  return {
    ...(tableOf(present.transport) ? { ...present, transport } : transport),
    ...(present.disabled === true && { disabled: false }),
    ...(present.enabled === false && { enabled: true }),
  };
}

export function startsBridge(client: Client, entry: Table, bridge: BridgeCommand): boolean {
  // An entry with no name for its agent works as well.
  const startOf = ({ command, args = [], env }: Table): unknown => [
    command,
    args,
    { ...tableOf(env), CHAPERONE_AGENT_NAME: '' },
  ];
  return isDeepStrictEqual(startOf(transportOf(entry)), startOf(transportOf(entryFor(client, bridge, entry))));
}
