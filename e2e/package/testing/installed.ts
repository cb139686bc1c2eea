import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromium } from '@playwright/test';
import { debuggerAddress } from '../../testing/debugger';
import { see } from '../../window/testing/app';

export const run = promisify(execFile);

/** All that the `chaperone` script may count on. There is no `node` among them. */
const PROGRAMS = ['basename', 'dirname', 'id', 'mv', 'readlink', 'uname'];

function barePath(folder) {
  const path = join(folder, 'path');
  mkdirSync(path);
  for (const name of PROGRAMS) symlinkSync([`/usr/bin/${name}`, `/bin/${name}`].find(existsSync), join(path, name));
  return path;
}

/** The Linux package, built into a folder outside the checkout, on a computer with no Node. */
export async function installPackage(adbPort) {
  const folder = mkdtempSync(join(tmpdir(), 'chaperone-package-'));
  // Under VITEST, electron-builder makes hard links in place of copies.
  const { VITEST: _, ELECTRON_RUN_AS_NODE: __, ...buildEnv } = process.env;
  await run('node', [join(import.meta.dirname, 'build-package.mjs'), join(folder, 'dist')], { env: buildEnv });
  const unpacked = readdirSync(join(folder, 'dist')).find((name) => name.endsWith('-unpacked'));

  const { DISPLAY, XAUTHORITY } = process.env;
  const env = {
    DISPLAY,
    XAUTHORITY,
    HOME: folder,
    PATH: barePath(folder),
    ANDROID_ADB_SERVER_PORT: String(adbPort),
    USBMUXD_SOCKET_ADDRESS: join(folder, 'no-usbmuxd'),
  };
  const installed = {
    folder,
    env,
    app: join(folder, 'dist', unpacked),
    image: join(folder, 'Chaperone.AppImage'),
    command: (...args) => run(join(installed.app, 'chaperone'), args, { env, cwd: folder }),

    /** Moves the app, and leaves in `image` a script that enters it as an AppImage's runtime does after mounting. */
    mountAt(name) {
      renameSync(installed.app, join(folder, name));
      installed.app = join(folder, name);
      const script = `#!/bin/sh\nAPPIMAGE="$0" APPDIR='${installed.app}' exec '${installed.app}/AppRun' "$@"\n`;
      writeFileSync(installed.image, script, { mode: 0o755 });
    },

    /** Attaches over CDP, because a fuse keeps Playwright from launching the package. */
    async openWindow(variables = {}) {
      const args = ['--remote-debugging-port=0', ...(process.getuid() === 0 ? ['--no-sandbox'] : [])];
      const options = { env: { ...env, ...variables }, cwd: folder, stdio: ['ignore', 'ignore', 'pipe'] };
      const child = spawn(join(installed.app, 'chaperone-app'), args, options);
      const exited = once(child, 'exit');
      const [context] = (await chromium.connectOverCDP(await debuggerAddress(child.stderr))).contexts();
      const page = context.pages()[0] ?? (await context.waitForEvent('page'));
      const button = (name) => page.getByRole('button', { name, exact: true });
      const open = (view) => page.getByRole('link', { name: view, exact: true }).click();
      return {
        page,
        button,
        open,
        exited,
        async startSession(model) {
          await open('Session');
          await see(() => page.getByRole('radio', { name: model, exact: true }).check()).toPass();
          await button('Start session').click();
          await button('Stop').waitFor();
        },
        close() {
          child.kill();
          return exited;
        },
      };
    },
  };
  return installed;
}
