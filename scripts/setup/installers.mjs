import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildDeb } from './deb-package.mjs';
import { readIdentity } from './identity.mjs';
import { hasProgram, root, run, SetupError, say } from './run.mjs';
import { STAND_INS } from './runtime.mjs';

/** How electron-builder marks a Linux folder or feed with its processor. */
const ARCH_SUFFIX = process.arch === 'x64' ? '' : `-${process.arch}`;

/** A release looks for updates in the repository that built it. Any other build looks nowhere. */
export function builderConfig({ appId, homepage, owner, repo }, signing) {
  return {
    appId,
    // Wayland's portals grant a global shortcut only to an app whose .desktop file has a reverse-DNS name.
    extraMetadata: { desktopName: appId, ...(homepage && { homepage }) },
    publish: signing ? { provider: 'github', owner, repo } : null,
    ...signing?.config,
  };
}

/**
 * Packages what is built in out/. With no `targets`, all of this system's.
 * `signing`, from `releaseSigning`, makes it a release.
 */
export async function packageApp({ runtime, targets, signing, output = join(root, 'dist') }) {
  const release = signing !== undefined;
  const standIn = STAND_INS.find((folder) => runtime.startsWith(join(folder)));
  if (release && standIn) throw new SetupError(`a release ships the official Electron, not the one in ${standIn}.`);
  const withDeb = process.platform === 'linux' && (targets.length === 0 || targets.includes('deb'));
  if (withDeb && !hasProgram('dpkg-deb')) {
    throw new SetupError('the deb needs dpkg-deb. Install dpkg, or name other targets: npm run dist -- tar.gz');
  }
  const identity = await readIdentity();
  const config = { ...builderConfig(identity, signing), directories: { output } };
  let wanted = targets.map((target) => (target === 'deb' ? 'dir' : target));
  if (standIn) {
    const electronVersion = readFileSync(join(standIn, 'version'), 'utf8').trim();
    say(`packaging Electron ${electronVersion} from ${standIn}. This build is for testing, not for release.`);
    Object.assign(config, { electronDist: standIn, electronVersion });
  }
  if (standIn && process.platform === 'linux') {
    // The tools for an AppImage come from GitHub too.
    if (wanted.length === 0) wanted = ['tar.gz'];
    if (hasProgram('7zz'))
      process.env.ELECTRON_BUILDER_7ZIP_PATH ??= (await run('sh', ['-c', 'command -v 7zz'])).trim();
  }
  // The default level takes minutes longer, to save a few per cent.
  if (!release) process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL ??= '3';
  Object.assign(process.env, signing?.variables);
  const { build, Platform } = await import('electron-builder');
  const options = { projectDir: root, config, publish: 'never', targets: Platform.current().createTarget(wanted) };
  const files = await build(options).catch((error) => {
    throw new SetupError(`electron-builder failed: ${error.message}`);
  });
  if (withDeb) {
    const deb = await buildDeb({ unpacked: join(output, `linux${ARCH_SUFFIX}-unpacked`), output, identity, release });
    // Imported late, because on a bare clone its packages are installed only moments before.
    const { addToFeed } = await import('./release-files.mjs');
    if (release) addToFeed(join(output, `latest-linux${ARCH_SUFFIX}.yml`), deb);
    files.push(deb);
  }
  for (const file of files) say(`built ${file}`);
}
