import { expect, it } from 'vitest';
import { DeviceError } from '../device';
import { expectFailure } from '../testing/failure';
import { rig, signal } from './testing/rig';

const bytes = Buffer.from('pixels');
const shared = ({ android }) => Object.fromEntries([...android.files].filter(([path]) => path.startsWith('/sdcard')));

it('puts each kind of file in its folder, under its own name, and has it scanned', async () => {
  const { phone, device } = await rig();
  const paths = ["Pictures/it's $(reboot); #1 100%.JPG", 'Movies/-n 猫.mp4', 'Music/a,644.mp3', 'Download/`id` & x'];
  for (const path of paths) await device.files.add({ name: path.split('/')[1], bytes }, signal);
  expect(shared(phone)).toEqual(Object.fromEntries(paths.map((path) => [`/sdcard/${path}`, bytes])));
  expect([...phone.android.scanned]).toEqual(paths.map((path) => `/sdcard/${path}`));
  for (const name of ['.nomedia', '..', 'a/b.png', 'a\nb.png', 'a\u202egnp.apk', 'what?.png', 'é'.repeat(128)]) {
    expect(() => device.files.placeFor(name)).toThrow(DeviceError);
  }
});

it("leaves the person's file of that name as it is, and takes the same bytes again", async () => {
  const { phone, device } = await rig();
  phone.android.files.set('/sdcard/Pictures/cat.png', bytes);
  const other = { name: 'cat.png', bytes: Buffer.from('other') };
  await expectFailure(device.files.add(other, signal), DeviceError, /left as it is/);
  await device.files.add({ name: 'cat.png', bytes }, signal);
  expect(shared(phone)).toEqual({ '/sdcard/Pictures/cat.png': bytes });
});
