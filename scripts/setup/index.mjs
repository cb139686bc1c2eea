import { bundle } from './bundle.mjs';
import { ensureNginx, installDebianPackages, missingDebianPackages } from './debian.mjs';
import { exclusively } from './lock.mjs';
import { ensurePackages, ensurePeer } from './packages.mjs';
import { ensurePhoneFiles } from './phone-files.mjs';
import { cache } from './run.mjs';
import { ensureRuntime, findRuntime } from './runtime.mjs';

/** Takes a bare clone to a built app, skipping what is done. Returns the Electron executable. */
export async function setUp(debianPackages, { withPeer = false, withNginx = false } = {}) {
  await exclusively(cache, async () => {
    const system = installDebianPackages(missingDebianPackages(debianPackages));
    const packages = ensurePackages();
    const steps = [system, packages, ensureRuntime(packages), ensurePhoneFiles(), withPeer && ensurePeer()];
    if (withNginx) steps.push(ensureNginx());
    // The lock is held until the last has ended, even if one fails.
    await Promise.allSettled(steps);
    await Promise.all(steps);
  });
  await bundle();
  return findRuntime();
}
