import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '../../src/main/audit/testing/record';
import { see } from './testing/app';
import { openApp } from './testing/fixtures';
import { privateKeyring } from './testing/keyring';
import { smallPhone } from './testing/phone';

const SECRET = { name: 'account', value: 'tr0ub4dor-and-horse', apps: ['com.example.account'], anyField: false };

test.runIf(process.platform === 'linux')(
  'a secret in GNOME Keyring outlasts a restart, and stops sessions while the keyring is locked or missing',
  async () => {
    const keyring = await privateKeyring();
    for (const [name, value] of Object.entries(keyring.variables)) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
    const home = tempFolder();
    const stored = () => readFileSync(join(home, 'secrets.json'), 'utf8');
    async function logIn(state) {
      await keyring.become(state);
      const phone = smallPhone('test', 'Test phone');
      return { phone, ...(await openApp({ home, phones: [phone] })) };
    }

    const first = await logIn('unlocked');
    await first.page.evaluate((secret) => window.chaperone.saveSecret(secret), SECRET);
    await first.app.close();
    const saved = stored();
    const sealed = Buffer.from(JSON.parse(saved).secrets[0].sealed, 'base64').toString('latin1');
    // Chromium writes v10 where it has fallen back on its built-in password.
    expect(sealed).toMatch(/^v11/);
    expect(sealed).not.toContain(SECRET.value);

    for (const state of ['locked', 'missing']) {
      const ui = await logIn(state);
      await ui.page.getByRole('radio', { name: 'Test phone', exact: true }).check();
      await ui.button('Start session').click();
      await see(ui.page.getByRole('alert'), state).toContainText('could not open the secret account. Unlock it');
      const saving = ui.page.evaluate((secret) => window.chaperone.saveSecret(secret), SECRET);
      await expect(saving, state).rejects.toThrow('no keychain, or it is locked');
      await ui.app.close();
      expect(stored(), state).toBe(saved);
    }

    const last = await logIn('unlocked');
    await last.startSession('Test phone', 'Test device');
    const agent = await last.connectAgent();
    last.phone.open('com.example.account');
    const ref = (await agent.call('snapshot')).ref('field "Password"');
    expect((await agent.call('type', { ref, secret: 'account' })).status).toBe('done');
    expect(last.phone.typed).toBe(SECRET.value);
  },
);
