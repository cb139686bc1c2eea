import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { parse, parseBinary } from 'plist';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { z } from 'zod';
import { messageOf } from '../../../../shared/errors';
import type { NamedFile } from '../../../system/named-file';
import { sha256Of } from '../../../system/sha256';
import { DeviceError, type Installable } from '../../device';
import { checkedNotEssential } from '../bundles';

const MOST_FILES = 100_000;
const LARGEST_UNPACKED = 2 * 2 ** 30;
const LARGEST_INFO = 2 ** 20;
const APP_FOLDER = /^(Payload\/)?[^/]+\.app\//i;
const FILE_TYPE = 0o170_000;
const LINK = 0o120_000;

const infoSchema = z.looseObject({
  CFBundleIdentifier: z.string(),
  CFBundleShortVersionString: z.string().max(100).optional(),
  CFBundleVersion: z.string().max(100).optional(),
});

interface Archive {
  zip: ZipFile;
  /** Such as `Payload/Shop.app/`. */
  folder: string;
  files: Entry[];
}

const modeOf = (entry: Entry): number => entry.externalFileAttributes >>> 16;

/** yauzl itself refuses a name that leads out of the folder, and a file that is larger than it claims. */
async function openArchive(file: Buffer): Promise<Archive> {
  const zip = await yauzl.fromBufferPromise(file);
  if (zip.entryCount > MOST_FILES) throw new Error(`it holds more than ${MOST_FILES} files`);
  const files: Entry[] = [];
  for await (const entry of zip.eachEntry()) {
    if (APP_FOLDER.test(entry.fileName) && !entry.fileName.endsWith('/')) files.push(entry);
  }
  const [folder, ...others] = new Set(files.map(({ fileName }) => APP_FOLDER.exec(fileName)?.[0]));
  if (!folder || others.length > 0) throw new Error('it must hold exactly one .app folder');
  // On a Mac's disk, another spelling would be written over the file that the card describes.
  const names = new Set(files.map(({ fileName }) => join(fileName).normalize().toLowerCase()));
  if (names.size < files.length) throw new Error('it holds two files of one name');
  if (files.some((entry) => (modeOf(entry) & FILE_TYPE) === LINK)) throw new Error('it holds a symbolic link');
  if (files.reduce((bytes, entry) => bytes + entry.uncompressedSize, 0) > LARGEST_UNPACKED) {
    throw new Error('it unpacks to more than 2 GB');
  }
  return { zip, folder, files };
}

async function infoOf({ zip, folder, files }: Archive): Promise<z.infer<typeof infoSchema>> {
  const entry = files.find(({ fileName }) => fileName === `${folder}Info.plist`);
  if (!entry || entry.uncompressedSize > LARGEST_INFO) throw new Error('it has no Info.plist of 1 MB or less');
  const bytes = await buffer(await zip.openReadStreamPromise(entry));
  const isBinary = bytes.toString('latin1', 0, 6) === 'bplist';
  const { data } = infoSchema.safeParse(isBinary ? parseBinary(bytes) : parse(new TextDecoder().decode(bytes)));
  if (!data) throw new Error('its Info.plist names no app');
  return data;
}

function unreadable(error: unknown): never {
  throw new DeviceError(`That is not an .ipa or a zipped .app that can be installed: ${messageOf(error)}.`);
}

/** An iOS app is never split. */
export function onlyFile<File>([file, another]: File[]): File {
  return file && !another ? file : unreadable('it is several files');
}

export async function inspectArchive(given: NamedFile[]): Promise<Installable> {
  const file = onlyFile(given).bytes;
  const info = await openArchive(file).then(infoOf).catch(unreadable);
  const facts = {
    app: checkedNotEssential(info.CFBundleIdentifier),
    version: info.CFBundleShortVersionString ?? info.CFBundleVersion ?? 'unknown',
    permissions: Object.keys(info)
      .filter((key) => /^NS\w{1,80}UsageDescription$/.test(key))
      .sort(),
    sha256: await sha256Of(file),
  };
  return { facts, files: [file] };
}

/** Gives the path of the .app folder. */
export function unpackArchive(file: Buffer, into: string, signal: AbortSignal): Promise<string> {
  const unpack = async ({ zip, folder, files }: Archive): Promise<string> => {
    for (const entry of files) {
      const path = join(into, entry.fileName);
      await mkdir(dirname(path), { recursive: true });
      const mode = modeOf(entry) & 0o100 ? 0o755 : 0o644;
      await pipeline(await zip.openReadStreamPromise(entry), createWriteStream(path, { flags: 'wx', mode }), {
        signal,
      });
    }
    return join(into, folder.slice(0, -1));
  };
  return openArchive(file).then(unpack).catch(unreadable);
}
