import { buffer } from 'node:stream/consumers';
import type { Entry, ZipFile } from 'yauzl';
import { isApkName, type NamedFile } from '../../../system/named-file';
import { entriesOf } from './apk';
import { pathsFor } from './table-of-contents';

const MOST_APKS = 1000;
const LARGEST_UNPACKED = 512 * 2 ** 20;
const LARGEST_TABLE = 4 * 2 ** 20;

async function unpack(zip: ZipFile, entry: Entry): Promise<Buffer> {
  return buffer(await zip.openReadStreamPromise(entry));
}

/**
 * The APKs in an `.apks` from bundletool that are meant for this version of Android, or all of those in a plain zip.
 * Any other zip is taken to be an APK itself. yauzl refuses an entry that is larger than it claims.
 */
export async function apksIn(file: NamedFile, api: number): Promise<NamedFile[]> {
  const { zip, entries } = await entriesOf(file.bytes);
  const names = entries.map(({ name }) => name);
  if (names.includes('AndroidManifest.xml')) return [file];
  if (names.includes('base/manifest/AndroidManifest.xml')) {
    throw new Error('it is an .aab, which no phone installs. Make an .apks of it with `bundletool build-apks`');
  }
  if (names.some((name) => /\.obb$/i.test(name))) throw new Error('it holds an .obb file, which would be left out');
  const named = (path: string): Entry => {
    const [found, another] = entries.filter(({ name }) => name === path);
    if (!found || another) throw new Error(`it must hold exactly one ${path}`);
    return found.entry;
  };
  const table = names.includes('toc.pb') && named('toc.pb');
  if (table && table.uncompressedSize > LARGEST_TABLE) throw new Error('its toc.pb is over 4 MB');
  const paths = table ? await pathsFor(await unpack(zip, table), api) : names.filter(isApkName);
  if (paths.length === 0) throw new Error('it holds neither an AndroidManifest.xml nor any APK');
  if (paths.length > MOST_APKS) throw new Error(`it holds more than ${MOST_APKS} APKs`);
  if (paths.reduce((bytes, path) => bytes + named(path).uncompressedSize, 0) > LARGEST_UNPACKED) {
    throw new Error('its APKs unpack to more than 512 MB');
  }
  const apks: NamedFile[] = [];
  for (const name of paths) apks.push({ name, bytes: await unpack(zip, named(name)) });
  return apks;
}
