import { isDeepStrictEqual } from 'node:util';
import type { ClientReport, Finding } from '../../shared/clients';
import { messageOf } from '../../shared/errors';
import { bridgeFor, ruleEdits, type Setup } from './connect';
import { isSwitchedOff, keyIn, startsBridge, urlIn } from './entry';
import { type Client, clientsOn } from './known-clients';
import { phoneServers } from './phone-servers';
import type { Rules } from './rules';
import { readLists, type Table } from './server-list';

/** Chaperone's keys. `identify` throws for a caller that would be turned away. */
interface KeyChecker {
  identify(secret: string | undefined): { preview: string } | undefined;
}

/** Every known client: whether it is here, whether it is connected, and what is wrong. It changes nothing. */
export function diagnoseClients(setup: Setup, keys: KeyChecker): ClientReport[] {
  return clientsOn(setup.computer).map((client) => {
    const { id, name, found, file } = client;
    const about = { id, name, found, file, mustQuit: client.isRunning !== undefined };
    try {
      return { ...about, ...examine(client, setup, keys) };
    } catch (error) {
      const fix = 'Repair the file. Chaperone leaves it alone until then.';
      return {
        ...about,
        connected: false,
        phoneServers: [],
        findings: [{ level: 'problem', text: messageOf(error), fix }],
      };
    }
  });
}

type Examined = Pick<ClientReport, 'connected' | 'key' | 'rules' | 'phoneServers' | 'findings'>;

function examine(client: Client, setup: Setup, keys: KeyChecker): Examined {
  const lists = readLists(client);
  const entries = lists.flatMap(({ entry }) => (entry ? [entry] : []));
  const connected = entries.length > 0;
  const accesses = entries.filter((entry) => !urlIn(entry)).map((entry) => checkKey(client, entry, keys));
  const rules = client.rules?.(setup.tools);
  const others = phoneServers(client);
  const findings = [
    connected ? lists.map(({ file, entry }) => checkEntry(client, file, entry, setup)).find(Boolean) : undefined,
    accesses.find(({ finding }) => finding)?.finding,
    warnOf(
      client,
      others.flatMap(({ name, isOff }) => (isOff ? [] : name)),
    ),
  ];
  return {
    connected,
    key: accesses[0]?.key,
    rules: rules && { summary: rules.summary, inPlace: areInPlace(rules, entries[0]) },
    phoneServers: others,
    findings: findings.filter((finding) => finding !== undefined),
  };
}

function checkEntry(client: Client, file: string, entry: Table | undefined, setup: Setup): Finding | undefined {
  const fix = `Connect it again, under Settings > Agents or with: chaperone connect ${client.id}`;
  const problem = (text: string): Finding => ({ level: 'problem', text, fix, remedy: 'connect' });
  if (!entry) return problem(`It may read ${file}, which does not name Chaperone.`);
  if (urlIn(entry)) return undefined;
  if (isSwitchedOff(entry)) return problem('Chaperone is switched off in its config.');
  if (startsBridge(client, entry, bridgeFor(client, setup))) return undefined;
  return problem('Its config does not start this copy of Chaperone.');
}

function checkKey(client: Client, entry: Table, keys: KeyChecker): { key?: string; finding?: Finding } {
  const secret = keyIn(entry);
  // Such as ${env:NAME}, which the client fills in.
  if (secret?.includes('$')) return {};
  try {
    return { key: keys.identify(secret)?.preview };
  } catch {
    const text = secret
      ? 'The key in its config is wrong, or has been revoked.'
      : 'It has no key, and one is required.';
    return {
      finding: {
        level: 'problem',
        text,
        fix: `Give ${client.name} a new key, under Settings > Agents.`,
        remedy: 'key',
      },
    };
  }
}

function warnOf({ id }: Client, servers: string[]): Finding | undefined {
  if (servers.length === 0) return undefined;
  const names = servers.map((name) => JSON.stringify(name)).join(', ');
  const text = `It also has ${names}, which can probably reach a phone with no supervision.`;
  return {
    level: 'warning',
    text,
    fix: `Switch ${servers.length === 1 ? 'it' : 'them'} off under Settings > Agents, or with: chaperone connect ${id} --switch-off`,
  };
}

function areInPlace(rules: Rules, entry: Table = {}): boolean {
  const inEntry = Object.entries(rules.entry ?? {}).every(([field, value]) => isDeepStrictEqual(entry[field], value));
  try {
    return inEntry && ruleEdits(rules, true).length === 0;
  } catch {
    // A broken rules file does not keep the client from connecting. Adding the rules will name the fault.
    return false;
  }
}
