import { spawnSync } from 'node:child_process';
import { hasProgram, run, SetupError, say } from './run.mjs';

/** What Electron links against, and so needs even where it runs as Node. */
const RUNTIME_PACKAGES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1'];
export const WINDOW_PACKAGES = [...RUNTIME_PACKAGES, 'fonts-noto-core'];
const KEYCHAIN_PACKAGES = ['gnome-keyring', 'libsecret-1-0', 'dbus-daemon', 'dbus-bin'];
const COMPANION_PACKAGES = ['chromium', 'nginx', 'openssl'];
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

/** nginx's package starts a web server on port 80, now and at each boot. One that was there before is left alone. */
function commandsToInstall(names) {
  const bringsNginx = names.includes('nginx') && !isInstalled('nginx-common');
  return [
    `apt-get install -y -qq --no-install-recommends ${names.map(installableName).join(' ')}`,
    ...(bringsNginx ? ['invoke-rc.d nginx stop', 'update-rc.d nginx disable'] : []),
  ];
}

/** On Debian and its relatives, the packages that root can now install. Anyone else is told the command to run. */
export function missingDebianPackages(names) {
  if (process.platform !== 'linux' || !hasProgram('dpkg-query')) return [];
  const missing = names.filter((name) => !spellings(name).some(isInstalled));
  if (missing.length === 0 || process.getuid() === 0) return missing;
  const command = ['apt-get update', ...commandsToInstall(missing)].map((line) => `sudo ${line}`).join(' && ');
  throw new SetupError(`some system packages are missing. Run this, then try again:\n\n  ${command}\n`);
}

export async function installDebianPackages(names) {
  if (names.length === 0) return;
  say(`installing ${names.join(', ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  await run('apt-get', ['update', '-qq'], { env });
  for (const [program, ...args] of commandsToInstall(names).map((line) => line.split(' ')))
    await run(program, args, { env });
}
