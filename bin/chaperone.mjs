#!/usr/bin/env node
// Finds the Electron runtime, then opens the app or runs a command on that runtime's Node.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installDebianPackages, missingDebianPackages, WINDOW_PACKAGES } from '../scripts/setup/debian.mjs';
import { openWindow, runAsNode } from '../scripts/setup/launch.mjs';
import { exclusively } from '../scripts/setup/lock.mjs';
import { cache, root, SetupError, script } from '../scripts/setup/run.mjs';
import { ensureRuntime, findRuntime } from '../scripts/setup/runtime.mjs';

const args = process.argv.slice(2);
// Only a command gets the signing key: not the window, nor the programs that set the runtime up.
const { CHAPERONE_SIGNING_KEY } = process.env;
delete process.env.CHAPERONE_SIGNING_KEY;
const built = (name) => join(root, 'out/main', name);

async function firstRun() {
  await installDebianPackages(missingDebianPackages(WINDOW_PACKAGES));
  return ensureRuntime();
}

await script(async () => {
  if (!existsSync(built('cli.js'))) throw new SetupError('the app is not built yet. Run `npm run build` first.');
  // The bridge has no native code, so it needs no runtime, and an MCP client never waits for that download.
  if (args[0] === 'mcp') {
    process.argv.splice(2, 1);
    await import(pathToFileURL(built('bridge.mjs')).href);
    return process.exitCode;
  }
  const runtime = findRuntime() ?? (await exclusively(cache, firstRun));
  return args.length === 0
    ? openWindow(runtime)
    : runAsNode(runtime, [built('cli.js'), ...args], { env: { CHAPERONE_SIGNING_KEY } });
});
