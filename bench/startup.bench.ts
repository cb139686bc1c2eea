// Launch to a usable window against an empty Electron app, and the bridge's start to its tool list against the peer's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { bridgeCommand } from '../src/main/mcp/bridge-command';
import { appRoot } from '../src/main/paths';
import { startAdbServer } from '../src/main/simulator/adb-server';
import { median, reportRatio } from './support/figures';
import { PEER, startPeer } from './support/peer';
import { timeOfTruth } from './support/watch-page';

const { values } = parseArgs({ options: { rounds: { type: 'string', default: '31' } }, strict: false });
const rounds = Number(values.rounds);
/** For the last one's processes to leave. */
const REST_MS = 300;

const folder = mkdtempSync(join(tmpdir(), 'chaperone-bench-'));
const home = join(folder, 'home');
const adb = await startAdbServer([]);

function writeEmptyApp(): string {
  const path = join(folder, 'empty');
  mkdirSync(path);
  writeFileSync(join(path, 'package.json'), '{ "main": "main.js" }');
  writeFileSync(join(path, 'index.html'), '<!doctype html><title>Empty</title><h1>Empty</h1>');
  writeFileSync(
    join(path, 'main.js'),
    `const { app, BrowserWindow } = require('electron');
    app.setPath('userData', __dirname + '/data');
    app.whenReady().then(() => new BrowserWindow({ width: 1200, height: 820 }).loadFile('index.html'));`,
  );
  return path;
}

/** From the start of the process to the first frame in which the page has an element that matches. */
async function launchMs(path: string, selector: string): Promise<number> {
  const { ELECTRON_RUN_AS_NODE: _, ...inherited } = process.env;
  const env = { ...inherited, CHAPERONE_HOME: home, ANDROID_ADB_SERVER_PORT: String(adb.port) };
  const args = [path, '--remote-debugging-port=0', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  const started = Date.now();
  const app = spawn(process.execPath, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(app, 'exit');
  try {
    return (await timeOfTruth(app.stderr, `document.querySelector(${JSON.stringify(selector)})`)) - started;
  } finally {
    app.kill();
    await exited;
  }
}

async function toolListMs(
  start: () => Promise<{ tools(): Promise<unknown[]>; close(): Promise<void> }>,
): Promise<number> {
  const started = performance.now();
  const server = await start();
  if ((await server.tools()).length === 0) throw new Error('No tool was listed.');
  const elapsed = performance.now() - started;
  await server.close();
  return elapsed;
}

async function startBridge(): Promise<{ tools(): Promise<unknown[]>; close(): Promise<void> }> {
  const client = new Client({ name: 'chaperone-bench', version: '1' });
  await client.connect(new StdioClientTransport(bridgeCommand(home)));
  return { tools: async () => (await client.listTools()).tools, close: () => client.close() };
}

/** The two take turns, so that both meet the same load. The first round, which fills the caches, is shown apart. */
async function compare(what: string, target: number, ...contenders: (() => Promise<number>)[]): Promise<void> {
  const times: number[][] = contenders.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, contender] of contenders.entries()) {
      times[index]?.push(await contender());
      await pause(REST_MS);
    }
  }
  const [[ourFirst = 0, ...ours] = [], [theirFirst = 0, ...theirs] = []] = times;
  reportRatio(`${what}, first run`, ourFirst, theirFirst);
  reportRatio(`${what}, median of ${rounds}`, median(ours), median(theirs), target);
}

const emptyApp = writeEmptyApp();
await compare(
  'Launch to devices and profiles to pick from, against an empty Electron app',
  1.5,
  () => launchMs(appRoot, 'body:has([name=device]:enabled):has([name=profile]:enabled)'),
  () => launchMs(emptyApp, 'h1'),
);
await compare(
  `Bridge's start to its tool list, against ${PEER}`,
  1,
  () => toolListMs(startBridge),
  () => toolListMs(() => startPeer({ adbPort: adb.port })),
);
await adb.close();
rmSync(folder, { recursive: true });
