// npm run dist -- [TARGET...] [--release]   builds this system's installers into dist/.
import { TAR_PACKAGES, WINDOW_PACKAGES } from './setup/debian.mjs';
import { setUp } from './setup/index.mjs';
import { checkRelease, packageApp } from './setup/installers.mjs';
import { script } from './setup/run.mjs';

await script(async () => {
  const release = process.argv.includes('--release');
  const targets = process.argv.slice(2).filter((arg) => arg !== '--release');
  if (release) checkRelease();
  const runtime = await setUp([...WINDOW_PACKAGES, ...TAR_PACKAGES]);
  await packageApp({ runtime, targets, release });
});
