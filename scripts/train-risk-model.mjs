// node scripts/train-risk-model.mjs FOLDER   rebuilds resources/risk-model/weights.json.
// FOLDER holds a clone, named owner+name, of each repository in resources/risk-model/sources.json.
import { resolve } from 'node:path';
import { bundleTool } from './setup/bundle.mjs';
import { TEST_PACKAGES } from './setup/debian.mjs';
import { setUp } from './setup/index.mjs';
import { runAsNode } from './setup/launch.mjs';
import { root, SetupError, script } from './setup/run.mjs';

await script(async () => {
  const [clones] = process.argv.slice(2);
  if (!clones) throw new SetupError('name the folder that holds the clones.');
  const runtime = await setUp(TEST_PACKAGES);
  const trainer = await bundleTool('scripts/risk-model/train.ts');
  return runAsNode(runtime, [trainer, resolve(clones), 'resources/risk-model/weights.json'], { cwd: root });
});
