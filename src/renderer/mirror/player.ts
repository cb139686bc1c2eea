import type { Size } from '../../shared/geometry';
import type { FromPlayer, GrabbedFrame, ToPlayer } from '../../shared/mirror';
import { grabFrame } from './grab';
import { Surface } from './surface';
import { Video } from './video';

type Image = VideoFrame | ImageBitmap;

interface Grab {
  id: number;
  size: Size;
  /** The number of the last packet before the request. */
  after: number;
}

/** The most picture requests that are kept. The main process has timed out on any older ones. */
const MOST_GRABS = 8;

const sizeOf = (image: Image): Size =>
  image instanceof VideoFrame
    ? { width: image.displayWidth, height: image.displayHeight }
    : { width: image.width, height: image.height };

/** One session's mirror. It decodes for as long as the session lasts, and paints while its canvas is on the page. */
export class Player {
  readonly #surface = new Surface();
  readonly canvas: HTMLCanvasElement = this.#surface.canvas;
  readonly #video = new Video({
    frame: (frame) => this.#show(frame, frame.timestamp),
    refresh: () => this.#send({ kind: 'refresh' }),
  });
  #received = 0;
  /** The newest frame and its last JPEG, cached because one step asks for several pictures of the same frame. */
  #newest?: { image: Image; number: number; grabbed?: { size: Size; frame?: GrabbedFrame } };
  #grabs: Grab[] = [];
  #paintRequest?: number;
  #onResize?: (size: Size) => void;
  #closed = false;
  readonly #port: MessagePort;

  constructor(port: MessagePort) {
    this.#port = port;
    port.onmessage = (event: MessageEvent<ToPlayer>) => this.#take(event.data);
  }

  /** Starts painting, and reports the picture's size now and whenever it changes. Returns a stop function. */
  present(onResize: (size: Size) => void): () => void {
    this.#onResize = onResize;
    if (this.#newest) onResize(sizeOf(this.#newest.image));
    this.#paint();
    return () => {
      this.#onResize = undefined;
    };
  }

  close(): void {
    this.#closed = true;
    this.#port.close();
    this.#video.close();
    this.#newest?.image.close();
    this.#newest = undefined;
  }

  #send(message: FromPlayer): void {
    this.#port.postMessage(message);
  }

  #take(message: ToPlayer): void {
    if (message.kind === 'grab') {
      this.#grabs = [...this.#grabs, { ...message, after: this.#received }].slice(-MOST_GRABS);
      this.#answerGrabs();
    } else if (message.kind === 'picture') {
      this.#video.close();
      void this.#takePicture(message.jpeg as Uint8Array<ArrayBuffer>, ++this.#received);
    } else {
      this.#video.take(message, ++this.#received);
    }
  }

  async #takePicture(jpeg: Uint8Array<ArrayBuffer>, number: number): Promise<void> {
    this.#show(await createImageBitmap(new Blob([jpeg], { type: 'image/jpeg' })), number);
  }

  #show(image: Image, number: number): void {
    if (this.#closed || number < (this.#newest?.number ?? 0)) {
      image.close();
      return;
    }
    const before = this.#newest && sizeOf(this.#newest.image);
    const size = sizeOf(image);
    this.#newest?.image.close();
    this.#newest = { image, number };
    if (size.width !== before?.width || size.height !== before.height) this.#onResize?.(size);
    if (this.#onResize) this.#paintRequest ??= requestAnimationFrame(() => this.#paint());
    this.#answerGrabs();
  }

  #paint(): void {
    this.#paintRequest = undefined;
    if (this.#newest) void this.#surface.paint(this.#newest.image);
  }

  #answerGrabs(): void {
    const newest = this.#newest;
    if (!newest) return;
    const { image, number } = newest;
    for (const { id, size } of this.#grabs.filter((grab) => grab.after <= number)) {
      if (newest.grabbed?.size.width !== size.width || newest.grabbed.size.height !== size.height) {
        // A screenshot may have been taken before the request, so only video can stand for the screen as it is now.
        newest.grabbed = { size, frame: image instanceof VideoFrame ? grabFrame(image, size) : undefined };
      }
      this.#send({ kind: 'grabbed', id, frame: newest.grabbed.frame });
    }
    this.#grabs = this.#grabs.filter((grab) => grab.after > number);
  }
}
