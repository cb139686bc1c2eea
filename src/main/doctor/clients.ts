import { existsSync, readFileSync } from 'node:fs';
import type { ClientReport } from '../../shared/clients';
import type { Check } from '../../shared/doctor';
import { thisComputer } from '../clients/computer';
import { bridgeFor } from '../clients/connect';
import { diagnoseClients } from '../clients/diagnose';
import { clientsOn } from '../clients/known-clients';
import { sh } from '../devices/android/adb/quote';
import { configuredBridge, scriptedBridge } from '../mcp/bridge-command';
import { Keys } from '../mcp/keys';
import { appImage, builtFile } from '../paths';
import { ProfileStore } from '../policy/profiles/profile-store';

function checkClient({ id, name, connected, findings }: ClientReport): Check[] {
  const about = { id: `client:${id}`, title: name };
  if (findings.length === 0) return connected ? [{ ...about, status: 'ok', finding: 'It is connected.' }] : [];
  return findings.map(({ level, text, fix }, index) => ({
    ...about,
    id: index > 0 ? `${about.id}:${index}` : about.id,
    status: level === 'problem' ? 'failed' : 'warning',
    finding: text,
    fix,
    help: 'agents',
  }));
}

function noneConnected(found: ClientReport[]): Check {
  const [first] = found;
  return {
    id: 'clients',
    title: 'MCP clients',
    status: 'warning',
    finding: first
      ? `None is connected. Found: ${found.map(({ name }) => name).join(', ')}.`
      : 'No known one was found.',
    fix: first
      ? `Connect one under Settings > Agents, or with: chaperone connect ${first.id}`
      : 'Any other can be connected by hand: copy its configuration under Settings > Agents.',
    help: 'agents',
  };
}

/** Except on Windows, clients start a script that names the copy which ran last. That may have been deleted since. */
function checkBridge(commands: string[]): Check[] {
  const about = { id: 'bridge', title: 'Bridge' };
  const missing = commands.find((command) => !existsSync(command));
  if (missing) {
    const finding = `Clients start ${missing}, which is not there.`;
    return [{ ...about, status: 'failed', finding, fix: 'Open Chaperone, which writes it.' }];
  }
  const thisCopy = sh` ${appImage() ?? builtFile('main/bridge.mjs')} `;
  if (process.platform === 'win32' || commands.every((script) => readFileSync(script, 'utf8').includes(thisCopy)))
    return [];
  const finding = 'Clients start another copy of Chaperone, which may be older or gone.';
  return [{ ...about, status: 'warning', finding, fix: 'Open this copy once, and restart the clients.' }];
}

export function checkClients(home: string): Check[] {
  const computer = thisComputer();
  const setup = { computer, bridge: configuredBridge(home), scripted: scriptedBridge(home), tools: [] };
  const reports = diagnoseClients(setup, new Keys(home, new ProfileStore(home)));
  const checks = reports.flatMap(checkClient);
  if (!reports.some(({ connected }) => connected))
    return [noneConnected(reports.filter(({ found }) => found)), ...checks];
  const started = clientsOn(computer)
    .filter(({ id }) => reports.some((report) => report.id === id && report.connected))
    .map((client) => bridgeFor(client, setup).command);
  return [...checkBridge(started), ...checks];
}
