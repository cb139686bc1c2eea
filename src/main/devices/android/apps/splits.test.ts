import { hash } from 'node:crypto';
import protobuf from 'protobufjs';
import { describe, expect, it, vi } from 'vitest';
import { DeviceError } from '../../device';
import { expectFailure } from '../../testing/failure';
import { manifestOf, zipOf } from '../testing/apk';
import { rig, signal } from '../testing/rig';
import { inspectApp } from './inspect';

const APP = 'com.example.split';
const apk = (split = '', more = {}) => zipOf(['AndroidManifest.xml', manifestOf({ app: APP, split, ...more })]);
const file = async (name, bytes) => ({ name, bytes: await bytes });
const folderOf = (...splits) => Promise.all(splits.map((split) => file(`${split || 'base'}.apk`, apk(split))));
const archiveOf = async (...entries) => [
  await file('app.apks', zipOf(...(await Promise.all(entries.map(async ([name, bytes]) => [name, await bytes]))))),
];

function inspect(given, { api = 34, abis = 'arm64-v8a,armeabi-v7a', density = 'Physical density: 420' } = {}) {
  return inspectApp({ facts: { api }, read: async () => ({ stdout: `${abis}\n${density}\n` }) }, given, signal);
}

/** A protobuf message from `[field number, value]` pairs. */
function message(...fields) {
  const writer = protobuf.Writer.create();
  for (const [number, value] of fields) {
    if (typeof value === 'number') writer.uint32(number * 8).int32(value);
    else writer.uint32(number * 8 + 2).bytes(Buffer.from(value));
  }
  return Buffer.from(writer.finish());
}

const [SPLIT, STANDALONE, INSTANT, SLICE] = [3, 4, 5, 7];
const from = (api) => message([1, message([1, message([1, message([1, api])])])]);
const moduleOf = (facts, kind, ...paths) =>
  message([1, message(...facts)], ...paths.map((path) => [2, message([2, path], [kind, message()])]));
const variant = (number, api, ...modules) => [
  1,
  message([1, from(api)], ...modules.map((each) => [2, each]), [3, number]),
];

describe('splits', () => {
  const CONFIGS = ['armeabi_v7a', 'arm64_v8a', 'x86_64', 'hdpi', 'xxhdpi', 'xxxhdpi', 'de', 'fil'];

  it.each([
    [{}, 'arm64_v8a xxhdpi de fil'],
    [{ abis: 'x86_64,arm64-v8a', density: 'Physical density: 160' }, 'x86_64 hdpi de fil'],
    [{ abis: 'armeabi-v7a', density: 'Physical density: 420\nOverride density: 700' }, 'armeabi_v7a xxxhdpi de fil'],
  ])('are chosen for a phone with %o', async (phone, chosen) => {
    const { facts } = await inspect(await folderOf(...CONFIGS.map((value) => `config.${value}`), ''), phone);
    expect(facts.splits).toEqual(chosen.split(' ').map((value) => `config.${value}`));
  });

  it('come from the highest variant of an .apks that suits, without what the app fetches later', async () => {
    const toc = message(
      variant(0, 16, moduleOf([], STANDALONE, 'standalones/standalone.apk')),
      variant(1, 21, moduleOf([[6, 1]], SPLIT, 'splits/base-master.apk')),
      variant(
        2,
        29,
        moduleOf([[6, 1]], SPLIT, 'splits/base-master_2.apk', 'splits/base-xxhdpi.apk'),
        moduleOf([[6, 1]], SPLIT, 'splits/camera-master.apk', 'splits/camera-hdpi.apk'),
        moduleOf([[6, 2]], SPLIT, 'splits/later-master.apk'),
        moduleOf([[5, from(35)]], SPLIT, 'splits/newer-master.apk'),
      ),
      variant(3, 21, moduleOf([], INSTANT, 'instant/instant-base-master.apk')),
      [3, moduleOf([[4, 1]], SLICE, 'asset-slices/maps-master.apk')],
      [3, moduleOf([[4, 3]], SLICE, 'asset-slices/levels-master.apk')],
    );
    const given = await archiveOf(
      ['toc.pb', toc],
      ['splits/base-master.apk', apk('', { version: 'old' })],
      ['splits/base-master_2.apk', apk('', { version: 'new' })],
      ['splits/base-xxhdpi.apk', apk('config.xxhdpi')],
      ['splits/camera-master.apk', apk('camera')],
      ['splits/camera-hdpi.apk', apk('camera.config.hdpi')],
      ['asset-slices/maps-master.apk', apk('maps')],
    );
    expect((await inspect(given)).facts).toMatchObject({
      version: 'new',
      splits: ['config.xxhdpi', 'camera', 'camera.config.hdpi', 'maps'],
      sha256: hash('sha256', given[0].bytes),
    });
    expect((await inspect(given, { api: 28 })).facts).toMatchObject({ version: 'old', splits: ['maps'] });
  });

  it('give way to the one APK of a universal .apks', async () => {
    const toc = message(variant(0, 1, moduleOf([], STANDALONE, 'universal.apk')));
    const universal = await apk();
    expect((await inspect(await archiveOf(['toc.pb', toc], ['universal.apk', universal]))).files).toEqual([universal]);
  });

  /** A small zip whose directory says that its first file is this large. */
  async function claiming(size) {
    const given = await archiveOf(['base.apk', Buffer.alloc(100_000)]);
    given[0].bytes.writeUInt32LE(size, given[0].bytes.indexOf('PK\x01\x02') + 24);
    return given;
  }
  const beside = async (bytes) => [await file('base.apk', apk()), await file('b.apk', bytes)];
  const forNewer = message(variant(0, 35, moduleOf([], SPLIT, 'a.apk')));

  it.each([
    ['another package', () => beside(apk('config.de', { app: 'a.b' })), /b.apk belongs to a.b/],
    ['another app', () => beside(apk('', { app: 'a.b' })), /b.apk belongs to a.b/],
    ['another version', () => beside(apk('config.de', { code: 43 })), /version code 43/],
    ['two bases', () => beside(apk()), /both the base APK/],
    ['a split twice', () => folderOf('', 'config.de', 'config.de'), /both the config.de APK/],
    ['a file that is no APK', () => beside(Buffer.from('text')), /b.apk: /],
    ['no base', () => folderOf('config.de', 'config.fr'), /no base APK/],
    ['one split alone', () => folderOf('config.de'), /no base APK/],
    ['code for another processor', () => folderOf('', 'config.x86'), /for x86, and this phone runs arm64-v8a/],
    ['several texture formats', () => folderOf('', 'a', 'a.config.astc', 'a.config.atc'), /--connected-device/],
    ['an .aab', () => archiveOf(['base/manifest/AndroidManifest.xml', Buffer.of()], ['a.apk', apk()]), /bundletool/],
    ['no APK', () => archiveOf(['notes.txt', Buffer.of()]), /nor any APK/],
    ['an expansion file', () => archiveOf(['a.apk', apk()], ['main.obb', Buffer.of()]), /\.obb/],
    ['a damaged table', () => archiveOf(['toc.pb', Buffer.of(10, 200)]), /damaged/],
    ['nothing for this Android', () => archiveOf(['toc.pb', forNewer]), /API 34/],
    ['more than 512 MB inside', () => claiming(512 * 2 ** 20 + 1), /more than 512 MB/],
    ['more inside than it says', () => claiming(1000), /too many bytes/],
  ])('are refused with %s', async (_what, make, why) => expectFailure(inspect(await make()), DeviceError, why));

  it('from a plain zip are installed in one session, which any failure abandons', async () => {
    const { phone, device } = await rig();
    const { packages, files: stored } = phone.android;
    const given = await archiveOf(
      ['app/split_config.arm64_v8a.apk', apk('config.arm64_v8a')],
      ['app/split_config.x86.apk', apk('config.x86')],
      ['app/base.apk', apk()],
      ['__MACOSX/app/._base.apk', Buffer.from('fork')],
    );
    const { files } = await device.packages.inspect(given, signal);
    const leftovers = () => [packages.sessions.size, [...stored.keys()].filter((path) => path.endsWith('.apk'))];

    const cancel = new AbortController();
    const push = device.phone.push.bind(device.phone);
    vi.spyOn(device.phone, 'push')
      .mockImplementationOnce(push)
      .mockImplementationOnce(async (...args) => {
        await push(...args);
        cancel.abort();
      });
    await expectFailure(device.packages.install(files, cancel.signal), DeviceError, /cancelled/);
    await expectFailure(device.packages.install([...files, files[1]], signal), DeviceError, /multiple times/);
    expect([packages.has(APP), ...leftovers()]).toEqual([false, 0, []]);

    await device.packages.install(files, signal);
    expect(packages.get(APP)).toMatchObject({ apk: files[0], splits: ['config.arm64_v8a'] });
    expect(leftovers()).toEqual([0, []]);
  });
});
