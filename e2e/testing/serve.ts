import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { filesHolding } from '../../src/main/audit/testing/holds';
import { builtFile } from '../../src/main/paths';
import { startAdbServer } from '../../src/main/simulator/adb-server';
import { DemoPhone } from '../../src/main/simulator/phone';
import { connectAgent, LAUNCHER } from './agent';
import { asUser } from './user';

/** A screen as large as the agent's picture. Drawing a full one is much of what each step of a test costs. */
export const PICTURE_SIZED = { size: { width: 576, height: 1280 } };

/** A computer of its own: a home folder, an adb server with one phone, and the commands. */
export async function workplace(phoneOptions = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const home = join(folder, 'home');
  const phone = new DemoPhone({ serial: 'TEST0001', model: 'Test phone', scrcpy: false, ...phoneOptions });
  const adb = await startAdbServer([phone]);
  const env = { ...asUser(folder), CHAPERONE_HOME: home, ANDROID_ADB_SERVER_PORT: String(adb.port) };
  const cleanups = [];

  return {
    folder,
    home,
    phone,
    adb,
    env,

    /** Runs a command to its end, through the launcher. */
    run: (...args) =>
      new Promise((resolve) =>
        execFile('node', [LAUNCHER, ...args], { env, cwd: folder }, (error, stdout, stderr) =>
          resolve({ code: error?.code ?? 0, stdout, stderr }),
        ),
      ),

    /** Starts `serve` under a profile's name or the profile itself, and waits until it is ready. */
    async serve(profile, { args = [], variables = {}, device = phone.serial } = {}) {
      const file = join(folder, 'profile.json');
      if (typeof profile !== 'string') writeFileSync(file, JSON.stringify({ version: 1, name: 'Test', ...profile }));
      const command = [
        builtFile('main/cli.js'),
        'serve',
        '--device',
        device,
        '--profile',
        typeof profile === 'string' ? profile : file,
        ...args,
      ];
      const child = spawn(process.execPath, command, {
        env: { ...env, ...variables },
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      const exited = once(child, 'exit').then(([code]) => code);
      const stop = (signal = 'SIGTERM') => {
        child.kill(signal);
        return exited;
      };
      cleanups.push(stop);
      const first = await Promise.race([once(child.stdout, 'data'), exited]);
      if (!String(first).startsWith('ready')) throw new Error(`serve did not start: ${first}`);
      return { stop, pid: child.pid, said: String(first) };
    },

    async agent(options = {}) {
      const agent = await connectAgent(home, options);
      cleanups.push(agent.close);
      return agent;
    },

    filesHolding: (text) => filesHolding(home, text),

    async close() {
      for (const cleanup of cleanups.reverse()) await cleanup();
      await adb.close();
      phone.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export const ALLOW_ALL = {
  observe: 'allow',
  private: 'allow',
  interact: 'allow',
  consequential: 'allow',
  manage: 'allow',
};
