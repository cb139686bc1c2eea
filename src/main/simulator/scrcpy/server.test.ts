import { execFileSync, spawnSync } from 'node:child_process';
import { duplexPair } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { centreOf } from '../../../shared/geometry';
import { readBytes } from '../adb/bytes';
import { LOOP_FRAMES } from '../system/system-views';
import { phoneWithShell } from '../testing/shell-rig';

const JAR = '/data/local/tmp/server.jar';
const launch = (version = '3.3.3') =>
  `CLASSPATH=${JAR} app_process / com.genymobile.scrcpy.Server ${version} scid=2a tunnel_forward=true audio=false max_size=640`;

function withJar(options = {}) {
  const desk = phoneWithShell(options);
  desk.phone.android.files.set(JAR, Buffer.from('classes.dex'));
  return desk;
}

async function connected(options = 'clipboard_autosync=false') {
  const { phone, sh } = withJar();
  const exit = sh(`${launch()} ${options}`);
  await expect.poll(() => phone.android.sockets.has('scrcpy_0000002a')).toBe(true);
  const [video, control] = [duplexPair(), duplexPair()].map(([ours, theirs]) => {
    phone.android.sockets.get('scrcpy_0000002a')(theirs);
    return ours;
  });
  const header = await readBytes(video, 77);
  const packet = async () => {
    const head = await readBytes(video, 12);
    return { flags: head[0] >> 6, data: await readBytes(video, head.readUInt32BE(8)) };
  };
  return { phone, exit, video, control, header, packet };
}

function decode(...packets) {
  const input = Buffer.concat(packets.map(({ data }) => data));
  const ppm = execFileSync('ffmpeg', '-v error -f h264 -i - -frames:v 1 -c:v ppm -f image2pipe -'.split(' '), {
    input,
  });
  const [head, width, height] = /^P6\n(\d+) (\d+)\n255\n/.exec(ppm.toString('latin1', 0, 20));
  return { size: `${width}x${height}`, corner: [...ppm.subarray(head.length, head.length + 3)] };
}

function tapMessages({ x, y }, width, height) {
  return Buffer.concat(
    [0, 1].map((action) => {
      const message = Buffer.alloc(32);
      message.set([2, action]);
      message.writeInt32BE(Math.round((x * width) / 1080), 10);
      message.writeInt32BE(Math.round((y * height) / 2400), 14);
      message.writeUInt16BE(width, 18);
      message.writeUInt16BE(height, 20);
      return message;
    }),
  );
}

const sized = (text) => Buffer.concat([Buffer.of(0, 0, 0, Buffer.byteLength(text)), Buffer.from(text)]);

test('the server needs its jar, its own version and an encoder', async () => {
  const { sh } = withJar({ scrcpy: false });
  expect((await sh(launch('3.3.4'))).err).toContain('does not match the client (3.3.4)');
  expect(await sh(launch())).toMatchObject({ status: 1, err: expect.stringContaining('ffmpeg') });
  expect(await sh(launch())).toMatchObject({ status: 134, err: 'Aborted\n' });
});

describe.skipIf(spawnSync('ffmpeg', ['-version']).error)('with ffmpeg', () => {
  test('video decodes to the screen, follows a change, and starts again on a rotation or a reset', async () => {
    const { phone, control, header, packet } = await connected();
    expect(header.toString('latin1').replace(/\0+/g, '|')).toBe('|Demo phone|h264|\x01\x20|\x02\x80');
    const first = [await packet(), await packet()];
    expect(first.map(({ flags }) => flags)).toEqual([2, 1]);
    const { size, corner } = decode(...first);
    expect(size).toBe('288x640');
    for (const [index, value] of [0x1e, 0x22, 0x66].entries()) expect(Math.abs(corner[index] - value)).toBeLessThan(8);

    phone.open('com.example.shop');
    expect((await packet()).flags).toBe(0);
    phone.change(() => {});
    control.write(Buffer.of(17));
    expect([(await packet()).flags, (await packet()).flags]).toEqual([2, 1]);
    phone.rotate(1);
    expect(decode(await packet(), await packet()).size).toBe('640x288');
  });

  test('an animation goes on past its first round, and the whole of it decodes', async () => {
    const { phone, packet } = await connected();
    await packet();
    await packet();
    phone.fault('animating');
    const packets = [];
    while (packets.length < LOOP_FRAMES + 10) packets.push(await packet());
    expect(packets.map(({ flags }) => flags).filter(Boolean)).toEqual([2, 1, 1]);
    const input = Buffer.concat(packets.map(({ data }) => data));
    const sums = spawnSync('ffmpeg', '-v error -f h264 -i - -f framecrc -'.split(' '), { input, encoding: 'utf8' });
    expect([sums.stderr, sums.stdout.match(/^0,/gm).length]).toEqual(['', LOOP_FRAMES + 9]);
  });

  test('a request for the clipboard gets no reply unless autosync is turned off', async () => {
    const { phone, control } = await connected('');
    phone.clipboard = 'Copied';
    control.write(Buffer.concat([Buffer.of(8, 0, 9, 0, 0, 0, 0, 0, 0, 0, 7, 0), sized('')]));
    expect([...(await readBytes(control, 9))]).toEqual([1, 0, 0, 0, 0, 0, 0, 0, 7]);
  });

  test('control drops a touch for another size and text without keys, and pastes anything', async () => {
    const { phone, control, exit } = await connected();
    phone.openChat('Mum');
    control.write(tapMessages(centreOf(phone.boundsOf('Navigate up')), 640, 288));
    control.write(tapMessages(centreOf(phone.boundsOf('Message')), 288, 640));
    control.write(Buffer.concat([Buffer.of(1), sized('a感b')]));
    control.write(Buffer.concat([Buffer.of(9, 0, 0, 0, 0, 0, 0, 0, 7, 1), sized('שלום'), Buffer.of(8, 0)]));
    expect([...(await readBytes(control, 9))]).toEqual([1, 0, 0, 0, 0, 0, 0, 0, 7]);
    expect(String((await readBytes(control, 13)).subarray(5))).toBe('שלום');
    expect(phone.typed).toBe('abשלום');
    expect(phone.inputs.map(({ kind, route }) => `${route} ${kind}`)).toEqual([
      'scrcpy tap',
      'scrcpy text',
      'scrcpy paste',
    ]);

    control.end();
    expect((await exit).err).toBe('[server] WARN: Could not inject char u+611f\n');
    expect([phone.processes, [...phone.android.files.keys()]]).toEqual([[], []]);
  });
});
