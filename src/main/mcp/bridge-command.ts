import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { BridgeCommand } from '../../shared/clients';
import { sh } from '../devices/android/adb/quote';
import { appImage, builtFile, defaultHome, ensurePrivateFolder } from '../paths';
import { replaceFile, writeError } from '../system/whole-file';

function homeVariable(home: string): Record<string, string> {
  return home === defaultHome() ? {} : { CHAPERONE_HOME: home };
}

/** The bridge of this very copy of Chaperone, good for as long as it runs. */
export function ownBridge(home: string): BridgeCommand {
  const env = { ELECTRON_RUN_AS_NODE: '1', ...homeVariable(home) };
  return { command: process.execPath, args: [builtFile('main/bridge.mjs')], env };
}

function pointerScript(): string {
  const image = appImage();
  const start = image
    ? sh`exec ${image} mcp`
    : sh`ELECTRON_RUN_AS_NODE=1 exec ${process.execPath} ${builtFile('main/bridge.mjs')}`;
  return `#!/bin/sh\n# Chaperone rewrites this file to point at the copy that ran last.\n${start} "$@"\n`;
}

/** What `bridgeCommand` gives, with nothing written. */
export function configuredBridge(home: string): BridgeCommand {
  if (process.platform === 'win32') return ownBridge(home);
  return { command: join(home, 'bin', 'chaperone-mcp'), args: [], env: homeVariable(home) };
}

/**
 * What goes into a client's config. It names a script in the home folder, which this call brings up to date, because
 * the app's own path changes with each AppImage mount or unpacked release. On Windows the installer keeps its path.
 */
export function bridgeCommand(home: string): BridgeCommand {
  const bridge = configuredBridge(home);
  if (process.platform === 'win32') return bridge;
  const { command } = bridge;
  ensurePrivateFolder(dirname(command));
  const script = pointerScript();
  try {
    if (!existsSync(command) || readFileSync(command, 'utf8') !== script) replaceFile(command, script, 0o700);
  } catch (error) {
    throw writeError(error, command);
  }
  return bridge;
}
