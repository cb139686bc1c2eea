// npm run dist -- [TARGET...] [--release]   builds this system's installers into dist/.
import { TAR_PACKAGES, WINDOW_PACKAGES } from './setup/debian.mjs';
import { setUp } from './setup/index.mjs';
import { packageApp } from './setup/installers.mjs';
import { script } from './setup/run.mjs';
import { releaseSigning } from './setup/signing.mjs';

await script(async () => {
  const targets = process.argv.slice(2).filter((arg) => arg !== '--release');
  const signing = process.argv.includes('--release') ? releaseSigning() : undefined;
  const runtime = await setUp([...WINDOW_PACKAGES, ...TAR_PACKAGES]);
  await packageApp({ runtime, targets, signing });
});
