import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import manifest from '../../package.json';
import { appRoot } from '../../src/main/paths';
import { connectAgent } from '../testing/agent';
import { run } from './testing/installed';
import { readWithPackage } from './testing/read-picture';

describe.runIf(process.platform === 'linux')("npm pack's tarball, outside the checkout", () => {
  let folder: string;
  let env: NodeJS.ProcessEnv;
  const launcher = () => join(folder, 'package', manifest.bin.chaperone);

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'chaperone-npm-'));
    env = { PATH: process.env.PATH, HOME: folder, ELECTRON_OVERRIDE_DIST_PATH: dirname(process.execPath) };
    await run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder], { cwd: appRoot });
    await run('tar', ['-xzf', `chaperone-${manifest.version}.tgz`], { cwd: folder });
    // What npm would install beside it, and nothing else.
    for (const name of Object.keys(manifest.dependencies)) {
      mkdirSync(dirname(join(folder, 'node_modules', name)), { recursive: true });
      symlinkSync(join(appRoot, 'node_modules', name), join(folder, 'node_modules', name));
    }
  });

  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test('serves an agent and verifies the record, writing nothing into its own folder', async () => {
    const files = () => readdirSync(join(folder, 'package'), { recursive: true });
    const before = files();
    const serving = run(launcher(), ['serve', '--device', 'demo', '--profile', 'observe-only'], { env });
    try {
      await Promise.race([once(serving.child.stdout, 'data'), serving]);
      const agent = await connectAgent(undefined, { bridge: { command: launcher(), args: ['mcp'], env } });
      expect((await agent.call('snapshot').finally(agent.close)).text).toContain('Messages');
    } finally {
      serving.child.kill();
    }
    await serving;
    await run(launcher(), ['audit', 'verify'], { env });
    expect(files()).toEqual(before);
  });

  test('reads text from a picture with the models that it ships', async () => {
    expect(await readWithPackage(process.execPath, join(folder, 'package'), 'Pay $4.99')).toBe('Pay $4.99');
  });

  test('names the command that works where there is no display', async () => {
    const stderr = expect.stringContaining('  chaperone demo');
    await expect(run(launcher(), [], { env })).rejects.toMatchObject({ code: 1, stderr });
  });
});
