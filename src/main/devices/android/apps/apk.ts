import { buffer } from 'node:stream/consumers';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import type { PackageFacts } from '../../../../shared/device';
import { elementsIn } from './binary-xml';
import { checkedApp } from './well-formed';

export interface Manifest extends Pick<PackageFacts, 'app' | 'version' | 'permissions'> {
  versionCode: number;
  /** Absent in a base APK. */
  split?: string;
}

const MAX_MANIFEST_BYTES = 4 * 2 ** 20;
const MAX_ENTRIES = 100_000;
const MAX_PERMISSIONS = 1000;
const ATTRIBUTE = { name: 0x0101_0003, versionCode: 0x0101_021b, versionName: 0x0101_021c };

export async function entriesOf(file: Buffer): Promise<{ zip: ZipFile; entries: { name: string; entry: Entry }[] }> {
  const zip = await yauzl.fromBufferPromise(file, { decodeStrings: false });
  if (zip.entryCount > MAX_ENTRIES) throw new Error(`it holds more than ${MAX_ENTRIES} files`);
  const entries = [];
  for await (const entry of zip.eachEntry()) entries.push({ name: String(entry.fileNameRaw), entry });
  return { zip, entries };
}

async function manifestOf(apk: Buffer): Promise<Buffer> {
  const { zip, entries } = await entriesOf(apk);
  const [found, another] = entries.filter(({ name }) => name === 'AndroidManifest.xml');
  if (!found) throw new Error('it has no AndroidManifest.xml');
  if (another) throw new Error('it has two manifests');
  if (found.entry.uncompressedSize > MAX_MANIFEST_BYTES) throw new Error('its manifest is over 4 MB');
  return buffer(await zip.openReadStreamPromise(found.entry));
}

export function parseManifest(manifest: Buffer): Manifest {
  const [root, ...children] = elementsIn(manifest, 1);
  const app = root?.attributes.get('package');
  if (root?.name !== 'manifest' || typeof app !== 'string') throw new Error('its manifest names no package');
  const permissions = children
    .filter(({ name }) => /^uses-permission(-sdk-(23|m))?$/.test(name))
    .map(({ attributes }) => attributes.get(ATTRIBUTE.name))
    .filter((name) => typeof name === 'string');
  if (permissions.length > MAX_PERMISSIONS) throw new Error(`it asks for more than ${MAX_PERMISSIONS} permissions`);
  const split = String(root.attributes.get('split') ?? '') || undefined;
  if (split && !/^[\w.]{1,255}$/.test(split)) throw new Error('its split has a name that Android does not take');
  const versionCode = Number(root.attributes.get(ATTRIBUTE.versionCode)) || 0;
  // The name is absent here when it is a reference into the app's resources.
  const version = String(root.attributes.get(ATTRIBUTE.versionName) || versionCode).slice(0, 100);
  return { app: checkedApp(app), version, versionCode, split, permissions: [...new Set(permissions)] };
}

export async function readApk(apk: Buffer): Promise<Manifest> {
  try {
    return parseManifest(await manifestOf(apk));
  } catch (error) {
    throw error instanceof RangeError ? new Error('its manifest is damaged') : error;
  }
}
