import { loadImage } from '@napi-rs/canvas';
import type { Size } from '../../../shared/geometry';
import { DeviceError, type Picture } from '../device';
import { pictureFrom } from '../picture';
import type { UpstreamClient } from './client';
import type { UpstreamMap } from './map';
import { rowsIn } from './rows';

const FRACTIONS = { width: 1, height: 1 };

/** The phone's screen. Its pixels are those of the newest picture, and `space` is what the server's coordinates span. */
export class Display {
  readonly #client: UpstreamClient;
  readonly #map: UpstreamMap;
  #last: { picture: Picture; screenshot: Size } | undefined;

  constructor(client: UpstreamClient, map: UpstreamMap) {
    this.#client = client;
    this.#map = map;
  }

  get size(): Size {
    const { width, height } = this.#last?.picture ?? FRACTIONS;
    return { width, height };
  }

  async picture(signal: AbortSignal): Promise<Picture> {
    const verb = this.#map.verbs.screenshot;
    const { image, text } = await this.#client.read(verb, signal);
    const bytes = image ?? Buffer.from(rowsIn(text, verb)[0]?.base64?.replace(/^data:.*?,/, '') ?? '', 'base64');
    if (bytes.length === 0) throw new DeviceError(`${verb.tool} gave no picture. It said: ${text.slice(0, 200)}`);
    const picture = await pictureFrom(bytes);
    if (picture === this.#last?.picture) return picture;
    const { width, height } = this.#map.coordinates === 'screenshot' ? await loadImage(bytes) : picture;
    this.#last = { picture, screenshot: { width, height } };
    return picture;
  }

  /** Asked each time, since a mirroring window can be resized. */
  async space(signal: AbortSignal): Promise<Size> {
    const { coordinates, verbs } = this.#map;
    if (coordinates !== 'size' || !verbs.size)
      return (coordinates === 'screenshot' && this.#last?.screenshot) || FRACTIONS;
    const { text } = await this.#client.read(verbs.size, signal);
    const [row] = rowsIn(text, verbs.size);
    const [width, height] = [Number(row?.width), Number(row?.height)];
    if (!(width > 1 && height > 1))
      throw new DeviceError(`The screen's size is not known. The upstream server said: ${text.slice(0, 200)}`);
    // Android reports its upright size however it is turned.
    const isTurned = width > height !== this.size.width > this.size.height;
    return isTurned ? { width: height, height: width } : { width, height };
  }
}
