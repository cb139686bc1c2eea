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

/**
 * It takes the program as an argument and holds no path, because cmd.exe reads a script in the console's code page and
 * expands each % in it.
 */
const RUN_AS_NODE = [
  '@echo off',
  'rem Chaperone writes this file, for a client that will not set the variable.',
  'setlocal DisableDelayedExpansion',
  'set ELECTRON_RUN_AS_NODE=1',
  '%*',
  '',
].join('\r\n');

/** The bridge by way of a script, which needs no ELECTRON_RUN_AS_NODE from the client. It writes nothing. */
export function scriptedBridge(home: string): BridgeCommand {
  const env = homeVariable(home);
  if (process.platform !== 'win32') return { command: join(home, 'bin', 'chaperone-mcp'), args: [], env };
  const { command, args } = ownBridge(home);
  return { command: join(home, 'bin', 'run-as-node.cmd'), args: [command, ...args], env };
}

/** What `bridgeCommand` gives, with nothing written. Not every client on Windows can start a script. */
export function configuredBridge(home: string): BridgeCommand {
  return process.platform === 'win32' ? ownBridge(home) : scriptedBridge(home);
}

/**
 * What goes into a client's config. It names a script in the home folder, which this call brings up to date, because
 * the app's own path changes with each AppImage mount or unpacked release. On Windows the installer keeps its path.
 */
export function bridgeCommand(home: string): BridgeCommand {
  const { command } = scriptedBridge(home);
  ensurePrivateFolder(dirname(command));
  const script = process.platform === 'win32' ? RUN_AS_NODE : pointerScript();
  try {
    if (!existsSync(command) || readFileSync(command, 'utf8') !== script) replaceFile(command, script, 0o700);
  } catch (error) {
    throw writeError(error, command);
  }
  return configuredBridge(home);
}
