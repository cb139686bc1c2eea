import type { Check, Topic } from '../../shared/doctor';
import { messageOf } from '../../shared/errors';
import type { VerifyScope } from '../../shared/timeline';
import type { DeviceRegistry } from '../app/devices';
import type { AuditReader } from '../audit/reader';
import type { Vault } from '../session/vault';
import { checkClients } from './clients';
import { checkDevices } from './devices';
import { checkFfmpeg } from './ffmpeg';
import { checkHome } from './home';
import { checkKeychain } from './keychain';
import { checkProfiles } from './profiles';
import { checkRecord } from './record';
import { checkUsb } from './usb';

export interface Installation {
  home: string;
  devices: DeviceRegistry;
  reader: AuditReader;
  /** Only the window can reach the keychain. */
  vault?: Vault;
  /** How much of the record to verify. All of it, unless given. */
  verify?: VerifyScope;
}

const CHECKS: Record<Topic, { title: string; run(installation: Installation): Check[] | Promise<Check[]> }> = {
  devices: { title: 'Phones', run: async ({ home, devices }) => checkDevices(home, await devices.list()) },
  usb: { title: 'USB', run: () => (process.platform === 'linux' ? checkUsb('/') : []) },
  clients: { title: 'MCP clients', run: ({ home }) => checkClients(home) },
  profiles: { title: 'Profiles', run: ({ home }) => checkProfiles(home) },
  keychain: { title: 'Keychain', run: ({ home, vault }) => checkKeychain(home, vault) },
  ffmpeg: { title: 'ffmpeg', run: checkFfmpeg },
  home: { title: 'Home folder', run: ({ home }) => checkHome(home) },
  record: { title: 'Record', run: ({ reader, verify }) => checkRecord(reader, verify) },
};

/** Runs one topic's checks. It repairs nothing, and a check that throws counts as failed. */
export async function examine(topic: Topic, installation: Installation): Promise<Check[]> {
  const { title, run } = CHECKS[topic];
  try {
    return await run(installation);
  } catch (error) {
    return [{ id: topic, title, status: 'failed', finding: 'It could not be checked.', fix: messageOf(error) }];
  }
}
