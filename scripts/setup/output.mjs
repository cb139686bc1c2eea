import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Replaces a file in one step, so that a running app or test never reads half of it. */
export function replace({ path, contents }) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, contents);
  renameSync(`${path}.${process.pid}`, path);
}

/** Removes from a folder what this build did not produce. */
export function removeStale(folder, produced) {
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    if (!produced.includes(path)) rmSync(path, { recursive: true, force: true });
  }
}
