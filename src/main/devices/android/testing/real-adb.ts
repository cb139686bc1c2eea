import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { listen } from '../../../simulator/adb/listen';

export const hasAdb = !spawnSync('adb', ['version']).error;

export async function sparePort() {
  const spare = await listen(0, async () => {});
  await spare.close();
  return spare.port;
}

/** The real adb server, on a private port. It looks for no phone, emulator or service of its own accord. */
export async function realAdb() {
  const port = await sparePort();
  const home = mkdtempSync(join(tmpdir(), 'chaperone-adb-'));
  const quiet = { ADB_MDNS: '0', ADB_USB: '0', ADB_EMU: '0', ADB_LOCAL_TRANSPORT_MAX_PORT: '0' };
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, ...quiet };
  const server = spawn('adb', ['-P', `${port}`, 'nodaemon', 'server'], { env, stdio: 'ignore' });
  const ended = once(server, 'exit');
  onTestFinished(async () => {
    server.kill();
    await ended;
    rmSync(home, { recursive: true });
  });
  await expect
    .poll(async () => {
      const socket = connect(port, '127.0.0.1');
      return once(socket, 'connect').finally(() => socket.destroy());
    })
    .toEqual([]);
  const adb = (...args) =>
    new Promise((resolve) =>
      execFile('adb', ['-P', `${port}`, ...args], { env, encoding: 'buffer', maxBuffer: 1e7 }, (error, out) =>
        resolve({ code: error?.code ?? 0, out }),
      ),
    );
  return { port, home, adb };
}
