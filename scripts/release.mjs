// The workflow's steps before and after `npm run dist -- --release`.
//   node scripts/release.mjs plan                    prints the machines to build on, as a step's output
//   node scripts/release.mjs gather BUILT RELEASE    makes the folder to publish from what they built
import { SetupError, script } from './setup/run.mjs';
import { releaseRunners } from './setup/signing.mjs';

await script(async () => {
  const [step, built, release] = process.argv.slice(2);
  if (step === 'plan') return console.log(`runners=${JSON.stringify(releaseRunners())}`);
  if (step !== 'gather' || !release) throw new SetupError('usage: release.mjs plan | gather BUILT RELEASE');
  // Imported late, because `plan` runs with no packages installed.
  const { gatherRelease } = await import('./setup/release-files.mjs');
  gatherRelease(built, release);
});
