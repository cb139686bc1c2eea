import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { exported } from '../../src/main/evidence/testing/bundles';
import { Keys } from '../../src/main/mcp/keys';
import { ProfileStore } from '../../src/main/policy/profiles/profile-store';
import { workplace } from '../testing/serve';

let place: Awaited<ReturnType<typeof workplace>>;
beforeEach(async () => {
  place = await workplace();
});
afterEach(() => place.close());

test('connect writes a config that reaches Chaperone under a key, which the record and a bundle then name', async () => {
  const file = join(place.folder, '.gemini/settings.json');
  const dryRun = async (...flags) => (await place.run('connect', 'Gemini CLI', '--dry-run', ...flags)).stdout;
  expect(await dryRun()).toContain('run_shell_command');
  const plain = await dryRun('--no-rules');
  expect([plain.includes(`Would create ${file}`), plain.includes('run_shell_command')]).toEqual([true, false]);
  expect(existsSync(file)).toBe(false);
  expect((await place.run('connect', 'emacs')).code).toBe(2);

  const keys = new Keys(place.home, new ProfileStore(place.home));
  const key = keys.create({
    name: 'Tester',
    ceiling: 'observe-only',
    devices: [{ id: 'TEST0001', model: 'Test phone' }],
  });
  keys.changeSettings({ requireKeys: true });
  place.env.CHAPERONE_KEY = key;
  const { code, stdout } = await place.run('connect', 'gemini', '--with-key');
  expect([code, stdout.includes(key)]).toEqual([0, false]);

  const serving = await place.serve('test-device');
  const agent = await place.agent({ bridge: JSON.parse(readFileSync(file, 'utf8')).mcpServers.chaperone });
  expect((await agent.call('press', { key: 'home' })).text).toMatch(/^denied[\s\S]*Observe only/);
  await serving.stop();
  const preview = key.slice(0, 11);
  const found = await place.run('audit', 'search', preview, '--json');
  expect(JSON.parse(found.stdout)).toMatchObject({ agent: 'Tester', key: preview, tool: 'press', status: 'denied' });
  expect(place.filesHolding(key)).toEqual([]);
  const { files } = await exported(place.home);
  expect(String(files.get('data/report.html'))).toContain(`(key ${preview})`);
  expect(String(files.get('data/events.jsonl'))).toContain(preview);
});
