import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse, stringify } from 'yaml';
import { sha256 } from './download.mjs';
import { manifest, SetupError } from './run.mjs';

/** A feed is the list from which the updater picks its system's file. */
const isFeed = (name) => /^latest.*\.yml$/.test(name);
const readFeed = (path) => parse(readFileSync(path, 'utf8'));
const sha512 = (bytes) => createHash('sha512').update(bytes).digest('base64');

function extendFeed(path, addition) {
  const feed = existsSync(path) ? readFeed(path) : { files: [] };
  const kept = feed.files.filter(({ url }) => !addition.files.some((file) => file.url === url));
  writeFileSync(path, stringify({ ...feed, ...addition, files: [...kept, ...addition.files] }));
}

export function addToFeed(feed, file) {
  const bytes = readFileSync(file);
  const entry = { url: basename(file), sha512: sha512(bytes), size: bytes.length };
  extendFeed(feed, { version: manifest.version, files: [entry] });
}

/** Puts what each machine built into one new folder, with one feed for each system, and SHA256SUMS. */
export function gatherRelease(built, release) {
  mkdirSync(release);
  for (const entry of readdirSync(built, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const [from, to] = [join(entry.parentPath, entry.name), join(release, entry.name)];
    if (isFeed(entry.name)) extendFeed(to, readFeed(from));
    else if (existsSync(to)) throw new SetupError(`two machines built ${entry.name}.`);
    else copyFileSync(from, to);
  }
  const names = readdirSync(release).sort();
  if (!names.some(isFeed)) throw new SetupError(`${built} holds no update feed, so it is not a release.`);
  for (const feed of names.filter(isFeed)) {
    for (const file of readFeed(join(release, feed)).files) {
      if (names.includes(file.url) && sha512(readFileSync(join(release, file.url))) === file.sha512) continue;
      throw new SetupError(`${feed} lists ${file.url}, which is missing or has another SHA-512.`);
    }
  }
  const sums = names.map((name) => `${sha256(readFileSync(join(release, name)))}  ${name}\n`);
  writeFileSync(join(release, 'SHA256SUMS'), sums.join(''));
}
