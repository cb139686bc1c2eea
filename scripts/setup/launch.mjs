import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isCheckout, root, SetupError, say } from './run.mjs';

const SETUID = 0o4000;

function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Runs a program in this one's place: same terminal, signals passed on. Returns its exit code. */
async function handOver(program, args, options) {
  const child = spawn(program, args, { stdio: 'inherit', ...options });
  // On Windows the console tells the program itself, and `kill` would end it before it has put the phone right.
  const passOn = (signal) => process.platform === 'win32' || child.kill(signal);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, passOn);
  const [code] = await once(child, 'exit');
  return code ?? 1;
}

/** Commands and tests run on Electron's own Node, which is the one that ships. */
export function runAsNode(runtime, args, { display = false, cwd, env } = {}) {
  const options = { cwd, env: { ...process.env, ...env, ELECTRON_RUN_AS_NODE: '1' } };
  if (!display || hasDisplay()) return handOver(runtime, args, options);
  return handOver('xvfb-run', ['-a', '-s', '-screen 0 1600x1000x24', runtime, ...args], options);
}

/** On Linux, Chromium's sandbox needs user namespaces, or else a helper that is setuid root. */
function checkSandbox(runtime) {
  if (process.platform !== 'linux' || spawnSync('unshare', ['-Ur', 'true']).status === 0) return;
  const helper = join(dirname(runtime), 'chrome-sandbox');
  const { uid, mode } = statSync(helper, { throwIfNoEntry: false }) ?? {};
  if (uid === 0 && mode & SETUID) return;
  throw new SetupError(
    "the window needs Chromium's sandbox, and this system gives it no user namespaces. Set up its helper, then try again:\n\n" +
      `  sudo chown root '${helper}' && sudo chmod 4755 '${helper}'\n`,
  );
}

export async function openWindow(runtime) {
  if (!hasDisplay()) {
    throw new SetupError(
      'there is no display to open the window on. To see Chaperone work in this terminal, run:\n\n' +
        `  ${isCheckout ? 'node bin/chaperone.mjs' : 'chaperone'} demo\n`,
    );
  }
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const isRoot = process.getuid?.() === 0;
  if (isRoot) say('Chromium has no sandbox for root, so the window opens without one.');
  const code = await handOver(runtime, [root, ...(isRoot ? ['--no-sandbox'] : [])], { env });
  // Only after a failure, since AppArmor may grant Electron what it refuses to the probe.
  if (code !== 0 && !isRoot) checkSandbox(runtime);
  return code;
}
