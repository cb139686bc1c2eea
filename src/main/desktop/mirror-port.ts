import type { MessagePortMain } from 'electron';
import type { Size } from '../../shared/geometry';
import { fromPlayerSchema, type GrabbedFrame, type ToPlayer } from '../../shared/mirror';
import type { Mirror } from '../devices/device';

/** If a frame takes longer than this, asking the phone for a screenshot is as quick. */
const GRAB_WITHIN_MS = 400;

/** Sends a mirror's video to the window, and lets the record use decoded frames as pictures. Returns a stop function. */
export function feedMirror(mirror: Mirror, port: MessagePortMain): () => void {
  const waiting = new Map<number, (frame?: GrabbedFrame) => void>();
  const send = (message: ToPlayer): void => port.postMessage(message);
  let lastId = 0;
  let open = true;

  async function grab(size: Size): Promise<GrabbedFrame | undefined> {
    const id = ++lastId;
    const { promise, resolve } = Promise.withResolvers<GrabbedFrame | undefined>();
    const timer = setTimeout(() => resolve(undefined), GRAB_WITHIN_MS);
    waiting.set(id, resolve);
    send({ kind: 'grab', id, size: { width: size.width, height: size.height } });
    const frame = await promise;
    clearTimeout(timer);
    waiting.delete(id);
    return frame;
  }

  port.on('message', ({ data }) => {
    const message = fromPlayerSchema.safeParse(data).data;
    if (message?.kind === 'refresh') mirror.refresh();
    if (message?.kind === 'grabbed') waiting.get(message.id)?.(message.frame);
  });
  port.start();
  const unwatch = mirror.watch(send);
  mirror.takePicturesFrom(grab);

  function stop(): void {
    if (!open) return;
    open = false;
    unwatch();
    mirror.takePicturesFrom(undefined);
    for (const answer of waiting.values()) answer();
    port.close();
  }
  port.once('close', stop);
  return stop;
}
