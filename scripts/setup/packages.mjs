import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { cache, npm, readJson, root, say } from './run.mjs';

function isCurrent() {
  const inventory = join(root, 'node_modules/.package-lock.json');
  if (!existsSync(inventory)) return false;
  const installed = readJson(inventory).packages;
  return Object.entries(readJson(join(root, 'package-lock.json')).packages).every(
    ([path, wanted]) => path === '' || wanted.optional || installed[path]?.version === wanted.version,
  );
}

/** Installs what the lock file names, unless it is there. No dependency needs its install script. */
export async function ensurePackages() {
  if (isCurrent()) return;
  say('installing packages');
  await npm(['ci', '--ignore-scripts', '--include=dev']);
}

/** Installs packages into a folder of their own, outside the lock file. */
export async function installApart(folder, ...specs) {
  mkdirSync(folder, { recursive: true });
  await npm(['install', '--prefix=.', '--no-save', '--ignore-scripts', ...specs], { cwd: folder });
}

async function ensureApart(name, spec, why) {
  const folder = join(cache, name);
  if (existsSync(join(folder, 'node_modules/.package-lock.json'))) return;
  say(`installing ${why}`);
  await installApart(folder, spec);
}

/**
 * What the benches compare with, and the tests use as an upstream server. It is large, and not every registry has all
 * its parts, which `npm ci` would refuse.
 */
export function ensurePeer() {
  return ensureApart('peer', '@mobilenext/mobile-mcp@1.0.4', 'Mobile MCP, for the tests and benches');
}

export function ensureAgentDevice() {
  return ensureApart('agent-device', 'agent-device@0.21.36', 'agent-device, for the errand bench');
}
