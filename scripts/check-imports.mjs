// Part of `npm run lint`. Biome checks that no files import each other in a cycle.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ALLOWED, importProblems, orderProblems } from './imports.mjs';
import { root } from './setup/run.mjs';

const paths = readdirSync(join(root, 'src'), { recursive: true })
  .map((path) => `src/${path.replaceAll('\\', '/')}`)
  .filter((path) => /\.[cm]?[jt]sx?$/.test(path));
const problems = [
  ...orderProblems(ALLOWED),
  ...paths.flatMap((path) => importProblems(ALLOWED, path, readFileSync(join(root, path), 'utf8'))),
];
if (problems.length > 0) {
  console.error(`${problems.join('\n')}\n\nscripts/imports.mjs says what each folder may import.`);
  process.exitCode = 1;
}
