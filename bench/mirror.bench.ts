// The mirror at 576×1280: a moving picture at 60 frames a second, from the phone's socket to the window's canvas.
// npm run bench -- mirror --minutes=10
import { spawn } from 'node:child_process';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { launchApp, see } from '../e2e/window/testing/app';
import { DemoPhone } from '../src/main/simulator/phone';
import { readFlv, type VideoPacket } from '../src/main/simulator/scrcpy/flv';
import { VideoStream } from '../src/main/simulator/scrcpy/video';

const FPS = 60;
const CLIP_FRAMES = 10 * FPS;
const WARM_UP_MS = 3000;
const SAMPLES = 20;

/** Ten seconds at scrcpy's default bit rate, with one key frame as on a phone. */
const CLIP = `-loglevel error -f lavfi -i testsrc2=size=576x1280:rate=${FPS} -pix_fmt yuv420p
  -c:v libx264 -preset ultrafast -tune zerolatency -threads 1 -b:v 8M -g ${CLIP_FRAMES} -f flv -`;

/** The codec's name, then 576 and 1280. */
const VIDEO_HEADER = Buffer.from('683236340000024000000500', 'hex');
const FLAGS = { config: 1n << 63n, key: 1n << 62n, delta: 0n };

const { values } = parseArgs({ options: { minutes: { type: 'string', default: '0.5' } }, strict: false });
const minutes = Number(values.minutes);
if (!(minutes > 0)) throw new Error('--minutes takes a number above 0.');

const quantile = (numbers: number[], share: number): number =>
  numbers.toSorted((a, b) => a - b)[Math.floor(share * (numbers.length - 1))] ?? Number.NaN;

async function encodeClip(): Promise<VideoPacket[]> {
  const encoder = spawn('ffmpeg', CLIP.split(/\s+/), { stdio: ['ignore', 'pipe', 'inherit'] });
  const clip: VideoPacket[] = [];
  for await (const packet of readFlv(encoder.stdout)) if (clip.push(packet) > CLIP_FRAMES) break;
  encoder.kill('SIGKILL');
  return clip;
}

/** A phone encodes in hardware. So that this computer does not do it instead, the demo phone plays a finished clip. */
function playOnPhone(clip: VideoPacket[], onFrame: () => void): void {
  let next = 0;
  VideoStream.prototype.reset = () => {
    next = 0;
  };
  VideoStream.prototype.run = async (socket: Duplex, signal: AbortSignal) => {
    socket.write(VIDEO_HEADER);
    for (let due = performance.now(); !signal.aborted; ) {
      const packet = clip[next] as VideoPacket;
      next = next + 1 < clip.length ? next + 1 : 1;
      const head = Buffer.alloc(12);
      head.writeBigUInt64BE(FLAGS[packet.kind] | BigInt(Math.round(performance.now() * 1000)));
      head.writeUInt32BE(packet.data.length, 8);
      socket.write(Buffer.concat([head, packet.data]));
      if (packet.kind === 'config') continue;
      onFrame();
      due += 1000 / FPS;
      await sleep(Math.max(0, due - performance.now()));
    }
  };
}

/** Runs in the page. A packet's time is the phone's `performance.now()` when it wrote it. */
function watchPaints(phoneOrigin: number): void {
  const sentAt = new Map<number, number>();
  const delays: number[] = [];
  let number = 0;
  window.addEventListener('message', ({ ports: [port] }) =>
    port?.addEventListener('message', ({ data }) => {
      if (data.kind === 'grab') return;
      sentAt.set(++number, phoneOrigin + data.microseconds / 1000);
      sentAt.delete(number - 1000);
    }),
  );
  let copied = 0;
  const { copyTo } = VideoFrame.prototype;
  VideoFrame.prototype.copyTo = function noted(...args) {
    copied = this.timestamp;
    return copyTo.apply(this, args);
  };
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function timed(...args) {
    putImageData.apply(this, args);
    const sent = sentAt.get(copied);
    sentAt.delete(copied);
    // A task queued from an animation frame runs once that frame has been rendered.
    if (sent) setTimeout(() => delays.push(performance.timeOrigin + performance.now() - sent));
  };
  Object.assign(window, { takeDelays: () => delays.splice(0) });
}

let sent = 0;
playOnPhone(await encodeClip(), () => sent++);

const ui = await launchApp({ phones: [new DemoPhone({ serial: 'bench', model: 'Bench phone' })] });
try {
  await see(ui.button('Start session')).toBeVisible();
  await ui.page.evaluate(watchPaints, performance.timeOrigin);
  await ui.startSession('Bench phone');
  await see(ui.button('Live video')).toBeVisible();
  await sleep(WARM_UP_MS);

  const takeDelays = (): Promise<number[]> => ui.page.evaluate('takeDelays()');
  await takeDelays();
  const [began, sentBefore] = [performance.now(), sent];
  const batches: number[][] = [];
  const megabytes: number[] = [];
  for (let sample = 0; sample < SAMPLES; sample++) {
    await sleep((minutes * 60_000) / SAMPLES);
    const processes = await ui.app.evaluate(({ app }) => app.getAppMetrics());
    megabytes.push(processes.reduce((sum, { memory }) => sum + memory.workingSetSize, 0) / 1024);
    batches.push(await takeDelays());
  }

  const seconds = (performance.now() - began) / 1000;
  const delays = batches.flat();
  const [early, late] = [megabytes.slice(5, 10), megabytes.slice(15)].map((part) => quantile(part, 0.5));
  const painted = `${(delays.length / seconds).toFixed(1)} of ${((sent - sentBefore) / seconds).toFixed(1)} a second`;
  console.log(`Simulated phone, ${seconds.toFixed(0)} s of 576×1280 H.264 at 8 Mbit/s`);
  console.log(`Frames painted    ${painted} (target: at least 55 of 60)`);
  console.log(
    `Packet to paint   p50 ${quantile(delays, 0.5).toFixed(1)} ms, p95 ${quantile(delays, 0.95).toFixed(1)} ms (target: p95 at most 50 ms)`,
  );
  console.log(
    `Memory, all processes   ${early.toFixed(0)} MB in the second quarter, ${late.toFixed(0)} MB in the last: ${(late / early).toFixed(2)}× (target: flat)`,
  );
} finally {
  await ui.close();
}
