import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { tempFolder } from '../../audit/testing/record';
import { idleJob } from '../../audit/testing/samples';
import { Archive } from '../archive';
import { bundleFacts } from '../opened-bundle';
import { writeBundle } from '../write-bundle';

export const check = (file, signer = undefined) => bundleFacts({ file, signers: signer && [signer] }, idleJob);

/** Exports, and returns the bundle's path, its facts and a map of its files. */
export async function exported(home, order = {}) {
  const file = join(tempFolder(), 'bundle.zip');
  const facts = await writeBundle({ home, file, ...order }, idleJob);
  const archive = await Archive.open(file);
  const files = new Map();
  for (const path of archive.paths) files.set(path, await archive.read(path));
  archive.close();
  return { file, facts, files };
}

export function saved(bytes) {
  const file = join(tempFolder(), 'made.zip');
  writeFileSync(file, bytes);
  return file;
}

/** Takes `[path, contents, options?]`, so a path can be given twice. */
export function zipBytes(files) {
  const zip = new ZipFile();
  for (const [path, data, options] of files) zip.addBuffer(Buffer.from(data), path, options);
  zip.end();
  return buffer(zip.outputStream);
}

export const zipped = async (files) => saved(await zipBytes(files));

export function unpacked(files) {
  const folder = tempFolder();
  for (const [path, data] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), data);
  }
  return folder;
}
