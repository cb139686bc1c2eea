// npm run bench -- [NAME...] [--option=value...]   runs bench/NAME.bench.ts, or all of them, one after another.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { bundleTool } from './setup/bundle.mjs';
import { TEST_PACKAGES } from './setup/debian.mjs';
import { setUp } from './setup/index.mjs';
import { runAsNode } from './setup/launch.mjs';
import { ensureAgentDevice } from './setup/packages.mjs';
import { root, SetupError, script } from './setup/run.mjs';

await script(async () => {
  const known = readdirSync(join(root, 'bench')).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
  const options = process.argv.slice(2).filter((arg) => arg.startsWith('--'));
  const named = process.argv.slice(2).filter((arg) => !arg.startsWith('--'));
  const unknown = named.find((name) => !known.includes(name));
  if (unknown) throw new SetupError(`there is no bench called ${unknown}. Choose from: ${known.join(', ')}.`);
  const runtime = await setUp(TEST_PACKAGES, { withPeer: true });
  const chosen = named.length > 0 ? named : known;
  if (chosen.includes('errand')) await ensureAgentDevice();
  let failed = false;
  for (const name of chosen) {
    console.log(`\n# ${name}`);
    const args = ['--expose-gc', await bundleTool(`bench/${name}.bench.ts`), ...options];
    if ((await runAsNode(runtime, args, { display: true, cwd: root })) !== 0) failed = true;
  }
  return failed ? 1 : 0;
});
