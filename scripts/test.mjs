import { TEST_PACKAGES } from './setup/debian.mjs';
import { setUp } from './setup/index.mjs';
import { runAsNode } from './setup/launch.mjs';
import { root, script } from './setup/run.mjs';

await script(async () => {
  const args = ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)];
  const runtime = await setUp(TEST_PACKAGES, { withPeer: true, withNginx: true });
  return runAsNode(runtime, args, { display: true, cwd: root });
});
