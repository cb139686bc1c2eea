import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { onTestFinished } from 'vitest';
import mirroirMap from '../../../../../resources/maps/mirroir.json';
import { startAdbd } from '../../../simulator/testing/adbd';
import { realAdb } from '../../android/testing/real-adb';
import { UpstreamBackend } from '../backend';
import { newUpstream } from '../setup';
import { UpstreamStore } from '../store';

const TEXTS = [
  ['Mum', 205, 110],
  ['Are you coming for dinner?', 150, 300],
  ['Delete chat', 205, 600],
  ['Send', 370, 820],
];

const NODE = { ELECTRON_RUN_AS_NODE: '1' };

export const MOBILE_MCP = {
  name: 'mobile',
  map: 'mobile-mcp',
  command: [process.execPath, resolve('.cache/peer/node_modules/@mobilenext/mobile-mcp/lib/index.js')],
};

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'chaperone-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The stand-in for mirroir-mcp, and the phone behind it. Its window is 410 by 898 points, of `scale` pixels each. */
export function mirroir({ scale = 1, ...script } = {}) {
  const folder = temporaryFolder();
  const put = (name, content) => {
    writeFileSync(join(folder, 'draft'), content);
    renameSync(join(folder, 'draft'), join(folder, name));
  };
  const server = {
    terms: {
      name: 'iphone',
      map: 'mirroir',
      command: [process.execPath, resolve('src/main/devices/upstream/testing/mirroir.mjs'), folder],
      environment: NODE,
    },
    set: (changes) => put('script.json', JSON.stringify(Object.assign(script, changes))),
    /** The file `typed.png` shows once something has been typed. */
    show(texts, background = '#fff', file = 'screen.png') {
      const canvas = createCanvas(410 * scale, 898 * scale);
      const context = Object.assign(canvas.getContext('2d'), { fillStyle: background });
      context.scale(scale, scale);
      context.fillRect(0, 0, 410, 898);
      Object.assign(context, {
        fillStyle: '#111',
        font: '18px sans-serif',
        textAlign: 'center',
        textBaseline: 'middle',
      });
      for (const [text, x, y] of texts) context.fillText(text, x, y);
      put(file, canvas.toBuffer('image/png'));
      server.set({ texts });
    },
    /** A copy of the built-in map, changed, as a file. */
    mapWith(changes) {
      put('map.json', JSON.stringify({ ...mirroirMap, ...changes }));
      return join(folder, 'map.json');
    },
    calls() {
      const file = join(folder, 'calls.jsonl');
      return existsSync(file)
        ? readFileSync(file, 'utf8')
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line))
        : [];
    },
    run: () => JSON.parse(readFileSync(join(folder, 'run.json'), 'utf8')),
  };
  server.show(TEXTS);
  return server;
}

/** The real Mobile MCP on its direct adb path, reaching this phone through a real adb server of its own. */
export async function mobileMcp(phone) {
  const daemon = await startAdbd(phone);
  onTestFinished(() => daemon.close());
  const { port, home, adb } = await realAdb();
  const device = `127.0.0.1:${daemon.port}`;
  await adb('connect', device);
  await adb('-s', device, 'wait-for-device');
  const adbOnly = {
    ADB_SERVER_SOCKET: `tcp:127.0.0.1:${port}`,
    GO_IOS_PATH: join(home, 'none'),
    MOBILEMCP_LEGACY_ROBOT: '1',
  };
  return {
    ...MOBILE_MCP,
    device,
    environment: { ...NODE, ...adbOnly, HOME: home },
  };
}

export function backendIn(home = temporaryFolder(), options = {}) {
  const backend = new UpstreamBackend({ home, ...options });
  onTestFinished(() => backend.close());
  return backend;
}

const knownTools = new Map();

/** A back end to which this server has been added. Each program is run for its tools only the first time. */
export async function added(terms) {
  const home = temporaryFolder();
  const [backend, store] = [backendIn(home), new UpstreamStore(home)];
  const accepted = knownTools.get(terms.command[1]);
  if (accepted) store.put({ ...newUpstream(terms, 'terminal'), accepted });
  else await (await backend.propose(terms)).accept();
  const { accepted: tools } = store.get(terms.name);
  knownTools.set(terms.command[1], tools);
  return { backend, tools };
}

export async function opened(terms) {
  const { backend, tools } = await added(terms);
  return { backend, tools, device: await backend.open(`upstream:${terms.name}`) };
}
