import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '../audit/testing/record';
import { thisComputer } from '../clients/computer';
import { changeClient } from '../clients/connect';
import { bridgeCommand } from '../mcp/bridge-command';
import { builtFile } from '../paths';
import { checkClients } from './clients';

test.skipIf(process.platform === 'win32')('says when the script that clients start leads elsewhere, or is gone', () => {
  const user = tempFolder();
  const home = join(user, '.chaperone');
  vi.stubEnv('HOME', user);
  onTestFinished(() => void vi.unstubAllEnvs());
  const bridge = bridgeCommand(home);
  const setup = { computer: thisComputer(), bridge, scripted: bridge, tools: [] };
  changeClient(setup, { client: 'cursor', connect: true, rules: false });
  const status = () => checkClients(home).find(({ id }) => id === 'bridge')?.status;
  expect(status()).toBeUndefined();

  const own = builtFile('main/bridge.mjs');
  writeFileSync(bridge.command, readFileSync(bridge.command, 'utf8').replace(own, join('/moved', own)));
  expect(status()).toBe('warning');
  rmSync(bridge.command);
  expect(status()).toBe('failed');
  bridgeCommand(home);
  expect(status()).toBeUndefined();
});
