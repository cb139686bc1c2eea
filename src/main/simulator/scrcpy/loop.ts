import type { Size } from '../../../shared/geometry';
import { wait } from '../shell/call';
import type { Display } from '../system/display';
import { LOOP_FRAMES } from '../system/system-views';
import { encode } from './encoder';
import type { VideoPacket } from './flv';

/**
 * Encodes one round of an animated scene, and then replays it until the signal aborts.
 * A real phone's encoder takes nothing from the computer, so a measurement of the mirror should not pay for this one.
 */
export async function encodeLoop(
  display: Display,
  size: Size & { bitRate?: number },
  signal: AbortSignal,
  deliver: (packet: VideoPacket) => void,
): Promise<void> {
  const frames: VideoPacket[] = [];
  const full = new AbortController();
  await encode(display, size, AbortSignal.any([signal, full.signal]), (packet) => {
    deliver(packet);
    if (packet.kind !== 'config' && frames.push(packet) === LOOP_FRAMES) full.abort();
  });
  let played = 0;
  let last = display.animationFrame() ?? 0;
  const play = (): void => {
    const now = display.animationFrame() ?? last;
    for (last = Math.max(last, now - LOOP_FRAMES); last < now && !signal.aborted; last++) {
      const frame = frames[played++ % LOOP_FRAMES];
      if (frame) deliver(frame);
    }
  };
  display.events.on('frame', play);
  await wait(Infinity, signal).catch(() => display.events.off('frame', play));
}
