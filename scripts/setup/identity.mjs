import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { manifest, root } from './run.mjs';

/** Takes only the owner and the name, since an address may also hold a token. */
const GITHUB_REMOTE = /^(?:\w+:\/\/)?(?:[^@/]+@)?github\.com(?::\d+\/|[:/])([\w-]+\/[\w.-]+?)(?:\.git)?\/?$/i;

function originOf(folder) {
  // Otherwise git would answer for a repository further up.
  if (!existsSync(join(folder, '.git'))) return '';
  return spawnSync('git', ['remote', 'get-url', 'origin'], { cwd: folder, encoding: 'utf8' }).stdout?.trim() ?? '';
}

/** macOS allows no underscore in an id, and D-Bus no part that starts with a digit. */
const idPart = (name) =>
  name
    .toLowerCase()
    .replace(/[^a-z\d]/g, '-')
    .replace(/^(?![a-z])/, 'r');

/** The app's id, homepage and maintainer, from the repository that `folder` was cloned from. */
export async function readIdentity(env = process.env, folder = root) {
  const { parse } = await import('yaml');
  const { appId: chosenId } = parse(readFileSync(join(folder, 'electron-builder.yml'), 'utf8'));
  const repository = env.GITHUB_REPOSITORY || GITHUB_REMOTE.exec(originOf(folder))?.[1];
  if (!repository) return { appId: chosenId ?? `local.${manifest.name}`, maintainer: manifest.author };
  const [owner, repo] = repository.split('/');
  // Every release has the repository's number, which outlives a rename or a transfer. A new id would end updates.
  const parts = env.GITHUB_REPOSITORY_ID ? [env.GITHUB_REPOSITORY_ID, manifest.name] : [owner, repo];
  return {
    appId: chosenId ?? `io.github.${parts.map(idPart).join('.')}`,
    homepage: `${env.GITHUB_SERVER_URL || 'https://github.com'}/${repository}`,
    maintainer: `${owner} <${owner}@users.noreply.github.com>`,
    owner,
    repo,
  };
}
