import { execFile, spawn } from 'node:child_process';
import { createCanvas } from '@napi-rs/canvas';
import type { Size } from '../../../shared/geometry';
import { childEnvironment } from '../../system/child-environment';
import type { Android } from '../system/android';
import type { Display } from '../system/display';
import { readFlv, type VideoPacket } from './flv';

const ARGUMENTS = [
  '-loglevel error -probesize 32 -f rawvideo -pixel_format rgba -framerate 60 -video_size SIZE -i -',
  '-vf scale=out_color_matrix=bt709:flags=fast_bilinear,format=yuv420p -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1',
  '-c:v libx264 -preset ultrafast -tune zerolatency -threads 1 RATE -g 600',
  '-flush_packets 1 -flvflags no_duration_filesize -f flv -',
].join(' ');

let x264: Promise<boolean> | undefined;

/** The computer's ffmpeg stands in for the phone's video encoder. */
export function ffmpegEncodes(): Promise<boolean> {
  x264 ??= new Promise((resolve) => {
    const options = { env: childEnvironment(), windowsHide: true };
    execFile('ffmpeg', ['-hide_banner', '-encoders'], options, (_error, listing) =>
      resolve(listing.includes('libx264')),
    );
  });
  return x264;
}

export async function hasEncoder({ hardware }: Android): Promise<boolean> {
  return hardware.scrcpy && ffmpegEncodes();
}

/** Feeds the screen to a sink whenever it looks different. While the sink is busy, only the newest frame is kept. */
function feed(display: Display, size: Size, write: (pixels: Buffer, done: () => void) => void): () => void {
  const canvas = createCanvas(size.width, size.height);
  let shown: { scene: string; frame: number | undefined } | undefined;
  let busy = false;
  let stopped = false;
  const send = (): void => {
    if (stopped) return;
    const now = { scene: display.scene(), frame: display.animationFrame() };
    busy = now.scene !== shown?.scene || now.frame !== shown.frame;
    if (!busy) return;
    if (now.scene === shown?.scene) display.drawAnimation(canvas);
    else display.drawOn(canvas);
    shown = now;
    write(canvas.data(), send);
  };
  const schedule = (): void => {
    if (!busy) setImmediate(send);
    busy = true;
  };
  display.events.on('frame', schedule);
  schedule();
  return () => {
    stopped = true;
    display.events.off('frame', schedule);
  };
}

/** Encodes the screen until the signal aborts. It rejects if the encoder fails. */
export async function encode(
  display: Display,
  size: Size & { bitRate?: number },
  signal: AbortSignal,
  deliver: (packet: VideoPacket) => void,
): Promise<void> {
  const { bitRate } = size;
  const rate = bitRate ? `-b:v ${bitRate} -maxrate ${bitRate} -bufsize ${bitRate / 2}` : '-qp 18';
  const ffmpeg = spawn(
    'ffmpeg',
    ARGUMENTS.replace('RATE', rate).replace('SIZE', `${size.width}x${size.height}`).split(' '),
    {
      env: childEnvironment(),
      stdio: ['pipe', 'pipe', 'ignore'],
      windowsHide: true,
      killSignal: 'SIGKILL',
      signal,
    },
  );
  const hangUp = (): void => void ffmpeg.stdout.destroy();
  ffmpeg.on('error', hangUp);
  ffmpeg.stdin.on('error', hangUp);
  const stopFeeding = feed(display, size, (pixels, done) => ffmpeg.stdin.write(pixels, done));
  try {
    for await (const packet of readFlv(ffmpeg.stdout)) if (!signal.aborted) deliver(packet);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    stopFeeding();
    ffmpeg.kill('SIGKILL');
  }
}
