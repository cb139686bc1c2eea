import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cache, hasProgram, run, SetupError, say } from './run.mjs';

/** What Electron links against, and so needs even where it runs as Node. */
const RUNTIME_PACKAGES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1'];
export const WINDOW_PACKAGES = [...RUNTIME_PACKAGES, 'fonts-noto-core'];
const KEYCHAIN_PACKAGES = ['gnome-keyring', 'libsecret-1-0', 'dbus-daemon', 'dbus-bin'];
const COMPANION_PACKAGES = ['chromium', 'openssl'];
export const TEST_PACKAGES = [
  ...WINDOW_PACKAGES,
  ...KEYCHAIN_PACKAGES,
  ...COMPANION_PACKAGES,
  'xvfb',
  'xauth',
  'adb',
  'ffmpeg',
];
export const TAR_PACKAGES = ['7zip'];

/** Debian 13 and Ubuntu 24.04 carry some libraries under a `t64` name. */
const spellings = (name) => [`${name}t64`, name];

function isInstalled(name) {
  // Ubuntu's is a snap, which dpkg does not list under this name.
  if (name === 'chromium') return hasProgram(name);
  const query = spawnSync('dpkg-query', ['-s', name], { encoding: 'utf8' });
  return query.stdout.includes('Status: install ok installed');
}

function installableName(name) {
  const [newer] = spellings(name);
  return name.startsWith('lib') && spawnSync('apt-cache', ['show', newer]).status === 0 ? newer : name;
}

const installArguments = (names) => ['install', '-y', '-qq', '--no-install-recommends', ...names.map(installableName)];

const isDebian = () => process.platform === 'linux' && hasProgram('dpkg-query');

/** On Debian and its relatives, the packages that root can now install. Anyone else is told the command to run. */
export function missingDebianPackages(names) {
  if (!isDebian()) return [];
  const missing = names.filter((name) => !spellings(name).some(isInstalled));
  if (missing.length === 0 || process.getuid() === 0) return missing;
  const command = `sudo apt-get update && sudo apt-get ${installArguments(missing).join(' ')}`;
  throw new SetupError(`some system packages are missing. Run this, then try again:\n\n  ${command}\n`);
}

export async function installDebianPackages(names) {
  if (names.length === 0) return;
  say(`installing ${names.join(', ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  await run('apt-get', ['update', '-qq'], { env });
  await run('apt-get', installArguments(names), { env });
}

/**
 * Unpacks nginx into the cache, since installing it would start a web server on port 80. It fetches package lists of
 * its own, as the system's may be empty or old, and only root could renew those.
 */
export async function ensureNginx() {
  const folder = join(cache, 'nginx');
  if (existsSync(folder) || !isDebian()) return;
  say('fetching nginx');
  const work = mkdtempSync(`${folder}-`);
  try {
    const apt = ['-qq', '-o', `Dir::State::lists=${work}`, '-o', `Dir::Cache=${work}`];
    await run('apt-get', [...apt, 'update']);
    await run('apt-get', [...apt, 'download', 'nginx'], { cwd: work });
    const archive = readdirSync(work).find((name) => name.endsWith('.deb'));
    await run('dpkg-deb', ['-x', archive, 'unpacked'], { cwd: work });
    renameSync(join(work, 'unpacked'), folder);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
