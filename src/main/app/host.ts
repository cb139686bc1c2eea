import type { BridgeCommand } from '../../shared/clients';
import { type Audit, openAudit } from '../audit/audit';
import { LedgerFile } from '../audit/ledger';
import { AuditReader } from '../audit/reader';
import { Companion } from '../companion/companion';
import { InFlightFolder } from '../gate/in-flight';
import { bridgeCommand, ownBridge } from '../mcp/bridge-command';
import { endpointFile } from '../mcp/endpoint';
import { HttpServer } from '../mcp/http-server';
import { Keys } from '../mcp/keys';
import { checkNotServed, listenForAgents } from '../mcp/socket-server';
import { Traffic } from '../mcp/traffic';
import { Notebook } from '../notes/notebook';
import type { SecretSource } from '../observe/known-values';
import { Ocr } from '../observe/ocr/ocr';
import { defaultHome, ensureHome } from '../paths';
import { ProfileStore } from '../policy/profiles/profile-store';
import { SelfTestResults } from '../selftest/results';
import { AppChoices } from '../session/app-choices';
import { AttendedPhones } from '../session/attended-phones';
import { Supervisor } from '../session/supervisor';
import { type Keychain, Vault } from '../session/vault';
import { DeviceRegistry } from './devices';

const LATEST_TASKS = 20;

export interface HostOptions {
  home: string;
  keychain?: Keychain;
  hasWindow?: boolean;
  /** In place of the vault. */
  secrets?: SecretSource;
  /** A private folder to listen in, for a host that only its own agent should find. */
  socketFolder?: string;
}

export interface Host {
  supervisor: Supervisor;
  audit: Audit;
  devices: DeviceRegistry;
  profiles: ProfileStore;
  vault: Vault;
  notebook: Notebook;
  keys: Keys;
  http: HttpServer;
  companion: Companion;
  phones: AttendedPhones;
  selfTests: SelfTestResults;
  bridge: BridgeCommand;
  close(): Promise<void>;
}

/** Puts Chaperone together, with or without a window, and starts listening for agents. */
export async function openHost({
  home,
  keychain,
  hasWindow,
  secrets,
  socketFolder = home,
}: HostOptions): Promise<Host> {
  ensureHome(home);
  await checkNotServed(endpointFile(socketFolder));
  const bridge = socketFolder === home ? bridgeCommand(home) : ownBridge(socketFolder);
  const audit = openAudit(home);
  const vault = new Vault(home, keychain);
  const devices = new DeviceRegistry(home, hasWindow ? vault : undefined);
  const phones = new AttendedPhones(home);
  const selfTests = new SelfTestResults(home);
  const reader = new Ocr();
  const record = new AuditReader(home);
  const companion = new Companion(home, hasWindow ?? false, () => ({
    supervisor,
    tasks: async (session) => (await record.tasks({ session, limit: LATEST_TASKS })).tasks,
  }));
  const supervisor: Supervisor = new Supervisor({
    home,
    openDevice: (id, options) => devices.open(id, options),
    beginRecord: (start) => audit.begin(start),
    inFlight: new InFlightFolder(home),
    ledger: new LedgerFile(home),
    secrets: secrets ?? (hasWindow ? vault : { secrets: () => [] }),
    reader,
    selfTests,
    appChoices: new AppChoices(home, defaultHome()),
    // The default home counts too, so that setting CHAPERONE_HOME cannot get round a phone's need for the window.
    phones: [phones, new AttendedPhones(defaultHome())],
    companion,
  });
  supervisor.events.on('change', () => companion.changed());
  audit.events.on('change', () => companion.changed());
  const profiles = new ProfileStore(home);
  // A private socket folder has no key file, so that host asks for no key and opens no port.
  const keys = new Keys(socketFolder, profiles);
  const services = { supervisor, keys, traffic: new Traffic(), hasWindow };
  const server = await listenForAgents(endpointFile(socketFolder), services);
  const http = new HttpServer(services);
  await http.followSettings();
  if (hasWindow) await companion.followSettings();
  let closing: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    await supervisor.close();
    await companion.close();
    await record.close();
    await reader.close();
    await server.close();
    await http.close();
    await devices.close();
    audit.close();
  };
  return {
    supervisor,
    audit,
    devices,
    vault,
    notebook: new Notebook(home),
    phones,
    selfTests,
    keys,
    http,
    companion,
    profiles,
    bridge,
    close: () => (closing ??= close()),
  };
}
