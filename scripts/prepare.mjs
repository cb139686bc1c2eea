// npm runs this before it packs the project, which is also how it installs from a git URL or a folder.
import { existsSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { bundle } from './setup/bundle.mjs';
import { exclusively } from './setup/lock.mjs';
import { ensurePackages, installApart } from './setup/packages.mjs';
import { ensurePhoneFiles } from './setup/phone-files.mjs';
import { cache, manifest, readJson, root, script } from './setup/run.mjs';

const { env } = process;
const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';
const isThisFolder = (path) => existsSync(path) && join(realpathSync(path), '/') === root;

/** npm also runs it after a plain install in a clone, its own temporary clone included. Nothing is being packed then. */
function isPlainInstall() {
  if (env._PACOTE_NO_PREPARE_) return true;
  return ['ci', 'install'].includes(env.npm_command) && !isGlobal && isThisFolder(env.npm_config_local_prefix ?? root);
}

/**
 * Installing globally from git, npm 11 passes --global on to the install in its temporary clone. That links the clone
 * over the package's folder, which loses the dependencies that were there, and the package when the clone is deleted.
 */
async function mendGlobalFolder() {
  if (!isGlobal || !basename(root).startsWith('git-clone')) return;
  const lib = process.platform === 'win32' ? '' : 'lib';
  const installed = join(env.npm_config_global_prefix, lib, 'node_modules', manifest.name);
  if (!isThisFolder(installed)) return;
  unlinkSync(installed);
  const { packages } = readJson(join(root, 'package-lock.json'));
  const locked = (name) => `${name}@${packages[`node_modules/${name}`].version}`;
  await installApart(installed, ...Object.keys(manifest.dependencies).map(locked));
}

await script(async () => {
  if (isPlainInstall()) return;
  await mendGlobalFolder();
  await exclusively(cache, async () => {
    await ensurePackages();
    await ensurePhoneFiles();
  });
  await bundle();
});
