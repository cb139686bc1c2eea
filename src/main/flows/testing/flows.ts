import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { DeviceError } from '../../devices/device';
import { CHAT } from '../../session/testing/fake-device';
import { ALLOW_ALL, profileOf, rig } from '../../session/testing/rig';

/** A placeholder, which the linter would take for a mistake in a plain string. */
export const $ = (inside) => `\${${inside}}`;

export const flowText = (steps, header = '') =>
  `appId: ${CHAT}\n${header}---\n${steps.map((step) => `- ${step}\n`).join('')}`;

/** A session on the fake device, whose home holds one flow named Task. */
export function flowRig(steps, { defaults = ALLOW_ALL, header = '', profile = {}, ...options } = {}) {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const file = join(home, 'flows', 'Task.yaml');
  mkdirSync(join(home, 'flows'));
  writeFileSync(file, flowText(steps, header));
  const made = rig(profileOf(defaults, profile), { ...options, home });
  // The fake's pictures are no JPEGs, so a password in one could not be covered.
  made.device.picture = () => Promise.reject(new DeviceError('No picture.'));
  onTestFinished(async () => {
    await made.session.stop();
    rmSync(home, { recursive: true });
  });
  const run = (args = {}, call = {}) => made.call('flow', { action: 'run', name: 'Task', ...args }, call);
  return { ...made, home, file, run };
}
