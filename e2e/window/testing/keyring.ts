import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';

async function stop(child) {
  if (child?.kill()) await once(child, 'exit');
}

/**
 * GNOME Keyring on a session bus of its own, with its files in a throwaway folder. The bus can start no service, so it
 * reaches nothing of the user's, and a prompt to unlock counts as dismissed.
 */
export async function privateKeyring() {
  const folder = mkdtempSync(join(tmpdir(), 'keyring-'));
  const address = `unix:path=${join(folder, 'bus')}`;
  const config = join(folder, 'bus.conf');
  const policy =
    '<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>';
  writeFileSync(config, `<busconfig><type>session</type><listen>${address}</listen>${policy}</busconfig>`);
  const variables = { DBUS_SESSION_BUS_ADDRESS: address, XDG_CURRENT_DESKTOP: 'GNOME' };
  const env = { ...variables, PATH: process.env.PATH, HOME: folder, XDG_DATA_HOME: folder, XDG_RUNTIME_DIR: folder };
  const bus = spawn('dbus-daemon', ['--nofork', '--print-address', `--config-file=${config}`], { env });
  let daemon = null;
  onTestFinished(async () => {
    await stop(daemon);
    await stop(bus);
    rmSync(folder, { recursive: true, force: true });
  });
  await once(bus.stdout, 'data');
  const names = () =>
    execFileSync('dbus-send', ['--print-reply', '--dest=org.freedesktop.DBus', '/', 'org.freedesktop.DBus.ListNames'], {
      env,
    }).toString();

  return {
    /** For the app's environment. */
    variables,

    /** As after a new login. */
    async become(state: 'unlocked' | 'locked' | 'missing') {
      await stop(daemon);
      await expect.poll(names).not.toContain('org.freedesktop.secrets');
      if (state === 'missing') return;
      const flags = ['--foreground', '--components=secrets', ...(state === 'unlocked' ? ['--unlock'] : [])];
      daemon = spawn('gnome-keyring-daemon', flags, { env, stdio: ['pipe', 'ignore', 'ignore'] });
      daemon.stdin.end(state === 'unlocked' ? 'login password' : undefined);
      await expect.poll(names, { timeout: 20_000 }).toContain('org.freedesktop.secrets');
    },
  };
}
