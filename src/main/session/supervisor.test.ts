import { expect, test } from 'vitest';
import { ALLOW_ALL, profileOf } from './testing/rig';
import { supervised } from './testing/supervised';

test('one phone has one session however it is attached, but emulators that share a serial number each have one', async () => {
  const { start } = supervised(undefined, { hardwareId: 'EMULATOR35X1X4X0', simulated: false });
  await start('emulator-5554', profileOf(ALLOW_ALL));
  await start('emulator-5556', profileOf(ALLOW_ALL));
  await expect(start('127.0.0.1:5555', profileOf(ALLOW_ALL))).rejects.toThrow('over another connection');
});
