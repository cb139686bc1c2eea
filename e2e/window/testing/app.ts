import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, expect as eagerExpect } from '@playwright/test';
import { appRoot } from '../../../src/main/paths';
import { AppChoices } from '../../../src/main/session/app-choices';
import { startAdbServer } from '../../../src/main/simulator/adb-server';
import { asUser } from '../../testing/user';

const PATIENCE_MS = 20_000;
const VIEW_OF_TAB = { Notes: 'Policies', Agents: 'Settings', Setup: 'Settings', Advanced: 'Settings' };
const DEMO_APPS = ['messages', 'shop', 'browser', 'account']
  .map((name) => `com.example.${name}`)
  .concat('com.android.settings');

/** Playwright's assertions on locators, which wait. */
export const see = eagerExpect.configure({ timeout: PATIENCE_MS });

/** How to start the app on this home, with an adb server that the caller owns. */
export function launchOptions(home, adbPort, flags = []) {
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  return {
    executablePath: process.execPath,
    args: [...flags, appRoot, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
    env: {
      ...asUser(join(home, 'user'), env),
      CHAPERONE_HOME: home,
      ANDROID_ADB_SERVER_PORT: String(adbPort),
      USBMUXD_SOCKET_ADDRESS: join(home, 'no-usbmuxd'),
    },
  };
}

/** Stores that the person has allowed the demo apps on a phone, so that a test about something else meets no question. */
function allowAppsOn(home, hardwareId) {
  const choices = new AppChoices(home, home);
  for (const id of DEMO_APPS) choices.set({ hardwareId }, { id }, 'allowed');
}

/** Opens the built app, with `phones` plugged in. `close` also closes them, and removes the home. */
export async function launchApp({
  phones = [],
  flags = [],
  allowApps = true,
  home = mkdtempSync(join(tmpdir(), 'chaperone-')),
} = {}) {
  if (allowApps) for (const serial of ['demo', ...phones.map((phone) => phone.serial)]) allowAppsOn(home, serial);
  const adb = await startAdbServer(phones);
  const app = await _electron.launch({ ...launchOptions(home, adb.port, flags), colorScheme: null });
  const page = await app.firstWindow();
  page.setDefaultTimeout(PATIENCE_MS);
  /** Uncaught errors, and all that the page logged as one, such as a breach of its content security policy. */
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  // `app.evaluate` can lose its answer if it interrupts the main process while that is still loading.
  await page.locator('#root > :not([aria-busy=true])').first().waitFor();

  const button = (name) => page.getByRole('button', { name, exact: true });
  /** Opens a view, or a tab by way of its view. Settings is given time to fill in, which moves its controls. */
  async function open(place) {
    for (const name of [VIEW_OF_TAB[place] ?? [], place].flat())
      await page.getByRole('link', { name, exact: true }).click();
    if (place === 'Settings') await see(page.getByRole('region', { name: 'Updates' })).toBeVisible();
  }
  return {
    app,
    page,
    home,
    adb: {
      ...adb,
      plug(phone, state?) {
        if (allowApps) allowAppsOn(home, phone.serial);
        adb.plug(phone, state);
      },
    },
    errors,
    button,
    open,
    card: page.getByRole('group', { name: 'Approval request' }),

    async startSession(model, profile = 'Ask every action', { helper = false } = {}) {
      await open('Session');
      // A notice that appears above the list can move a radio from under the click.
      for (const name of [model, profile])
        await see(() => page.getByRole('radio', { name, exact: true }).check()).toPass();
      if (helper) await page.getByRole('checkbox', { name: 'snapshot helper' }).check();
      await button('Start session').click();
      await see(button('Stop')).toBeVisible();
    },

    async stopSession() {
      await button('Stop').click();
      await see(button('Stop')).toBeHidden();
    },

    resize: (width, height) =>
      app.evaluate(
        ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size),
        [width, height],
      ),

    /** Has the system's file dialogs, which a test cannot reach, answer with this path. */
    chooseFile: (path) =>
      app.evaluate(({ dialog }, filePath) => {
        dialog.showSaveDialog = async () => ({ canceled: false, filePath });
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [filePath] });
      }, path),

    async close() {
      await app.close();
      await adb.close();
      for (const phone of phones) phone.close();
      rmSync(home, { recursive: true, force: true });
    },
  };
}
