import type { PhoneFacts } from './properties';
import { isWireless } from './states';

/** One line of adb's list. A phone can have several: its cable, an address and a name from mDNS. */
export interface Connection {
  serial: string;
  state: string;
  /** Absent unless the phone answers. */
  facts?: PhoneFacts;
  /** Of the phone that answered on it last. */
  identity?: string;
  inUse: boolean;
}

function rank({ facts, inUse, serial }: Connection): number {
  if (!facts) return 0;
  if (inUse) return 3;
  return isWireless(serial) ? 1 : 2;
}

/** mDNS names a phone after its serial number. Whoever asks to be authorized may be a phone that is new at an address. */
function leadsTo({ serial, state, identity }: Connection, phone: PhoneFacts | undefined): boolean {
  if (!phone || state === 'unauthorized') return false;
  return identity ? identity === phone.identity : serial.startsWith(`adb-${phone.serialNumber}-`);
}

/** Keeps one connection to each phone: the one in use, or else its cable, or else the first by name that answers. */
export function onePerPhone(connections: Connection[]): Connection[] {
  const bestFirst = connections.toSorted((a, b) => rank(b) - rank(a) || a.serial.localeCompare(b.serial));
  return connections.filter((connection) => {
    const best = bestFirst.find(({ facts }) => leadsTo(connection, facts));
    return !best || best === connection;
  });
}
