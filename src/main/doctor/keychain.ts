import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Check } from '../../shared/doctor';
import { messageOf } from '../../shared/errors';
import { Vault } from '../session/vault';

const SERVICES = ['org.freedesktop.secrets', 'org.kde.kwalletd6', 'org.kde.kwalletd5'];

/** A command cannot ask Electron, so on Linux it goes by whether a session bus could start a keyring. */
function seemsPresent(): boolean {
  if (process.platform !== 'linux') return true;
  const { DBUS_SESSION_BUS_ADDRESS: bus, XDG_DATA_DIRS: folders } = process.env;
  const files = (folders || '/usr/local/share:/usr/share')
    .split(':')
    .flatMap((folder) => SERVICES.map((name) => join(folder, 'dbus-1/services', `${name}.service`)));
  return Boolean(bus) && files.some((file) => existsSync(file));
}

export async function checkKeychain(home: string, vault: Vault | undefined): Promise<Check[]> {
  const about = { id: 'keychain', title: 'Keychain' };
  const stored = (vault ?? new Vault(home, undefined)).list().length;
  try {
    await vault?.open();
  } catch (error) {
    const finding = 'A stored secret cannot be opened, so no session can start.';
    return [{ ...about, status: 'failed', finding, fix: messageOf(error), help: 'settings' }];
  }
  if (!(vault?.available ?? seemsPresent())) {
    const loss = stored > 0 ? 'the window cannot open the stored secrets' : 'secrets cannot be stored';
    const fix = 'Install and unlock GNOME Keyring or KWallet, then log in again. Nothing else needs one.';
    return [{ ...about, status: 'warning', finding: `None was found, so ${loss}.`, fix }];
  }
  const finding = vault ? 'It seals the secrets that you store.' : 'This system has one. Only the window can open it.';
  return [{ ...about, status: 'ok', finding }];
}
