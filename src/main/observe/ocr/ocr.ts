import { createCanvas, loadImage } from '@napi-rs/canvas';
import PQueue from 'p-queue';
import { messageOf, PlainError } from '../../../shared/errors';
import { type Area, intersection } from '../../../shared/geometry';
import { fingerprintOf } from '../../devices/picture';
import { keepNewest } from '../../system/keep-newest';
import { WorkerCalls } from '../../system/worker-calls';
import type { OcrHandlers } from './ocr.worker';
import type { Pixels } from './read-lines';
import type { TextLine, TextReader } from './text-reader';

const PICTURES_KEPT = 16;
/** The worker reports after each line, so this is how long one step may take, on a busy computer too. */
const SILENCE_LIMIT_MS = 60_000;
/** WebAssembly gives no memory back until its thread ends. */
const IDLE_LIMIT_MS = 5 * 60_000;
const WHOLE_PICTURE: Area = { x: 0, y: 0, width: 1, height: 1 };
const ROUNDING = 1e-6;

/** The areas of one picture that were read, and the lines found in them. */
interface Reading {
  areas: Area[];
  lines: TextLine[];
}

/** Done outside the worker, which then holds no native code and is safe to end at any moment. */
async function decode(jpeg: Buffer): Promise<Pixels> {
  const image = await loadImage(jpeg).catch(() => {
    throw new PlainError('It is not a valid JPEG.');
  });
  const { width, height } = image;
  const context = createCanvas(width, height).getContext('2d');
  context.drawImage(image, 0, 0);
  return { width, height, rgba: new Uint8Array(context.getImageData(0, 0, width, height).data) };
}

function encloses(outer: Area, inner: Area): boolean {
  const shared = intersection(outer, inner);
  return shared !== undefined && inner.width - shared.width < ROUNDING && inner.height - shared.height < ROUNDING;
}

/** Rows from the top, and each row from the left. A line joins a row if it starts above the row's middle. */
function inReadingOrder(lines: TextLine[]): TextLine[] {
  const rows: { middle: number; lines: TextLine[] }[] = [];
  for (const line of lines.toSorted((a, b) => a.area.y - b.area.y)) {
    const row = rows.at(-1);
    if (row && line.area.y < row.middle) row.lines.push(line);
    else rows.push({ middle: line.area.y + line.area.height / 2, lines: [line] });
  }
  return rows.flatMap((row) => row.lines.sort((a, b) => a.area.x - b.area.x));
}

/** Reads text in a worker thread, which starts at the first read and ends when it has long been idle. */
export class Ocr implements TextReader {
  readonly #worker = new WorkerCalls<OcrHandlers>('ocr');
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #readings = new Map<string, Reading>();
  readonly #closing = new AbortController();
  #idle: NodeJS.Timeout | undefined;

  constructor() {
    this.#queue.on('active', () => clearTimeout(this.#idle));
    this.#queue.on('idle', () => {
      clearTimeout(this.#idle);
      this.#idle = setTimeout(() => void this.#worker.terminate('it was idle'), IDLE_LIMIT_MS).unref();
    });
  }

  async read(jpeg: Buffer, within: Area[], signal: AbortSignal): Promise<TextLine[]> {
    const cancelled = AbortSignal.any([signal, this.#closing.signal]);
    cancelled.throwIfAborted();
    const reading = this.#readingOf(jpeg);
    const wanted = within.flatMap((area) => intersection(area, WHOLE_PICTURE) ?? []);
    const unread = (): Area[] => wanted.filter((area) => !reading.areas.some((read) => encloses(read, area)));
    if (unread().length > 0) {
      await this.#queue.add(() => this.#extend(reading, jpeg, unread(), cancelled), { signal: cancelled });
    }
    return inReadingOrder(reading.lines.filter((line) => wanted.some((area) => intersection(area, line.area))));
  }

  async close(): Promise<void> {
    this.#closing.abort(new PlainError('Cancelled.'));
    await this.#worker.terminate('it was closed');
  }

  #readingOf(jpeg: Buffer): Reading {
    const key = fingerprintOf(jpeg);
    return keepNewest(this.#readings, key, this.#readings.get(key) ?? { areas: [], lines: [] }, PICTURES_KEPT);
  }

  async #extend(reading: Reading, jpeg: Buffer, within: Area[], signal: AbortSignal): Promise<void> {
    if (within.length === 0) return;
    const silence = `it did not answer for ${SILENCE_LIMIT_MS / 1000} s`;
    const watchdog = setTimeout(() => void this.#worker.terminate(silence), SILENCE_LIMIT_MS);
    try {
      const input = { pixels: await decode(jpeg), within, known: reading.lines.map(({ area }) => area) };
      const lines = await this.#worker.call('read', input, { signal, onProgress: () => watchdog.refresh() });
      // The queue has moved on from a cancelled read, and the next one may find the same lines.
      if (signal.aborted) return;
      reading.lines.push(...lines);
      reading.areas.push(...within);
    } catch (error) {
      throw new PlainError(`The text in the picture could not be read. ${messageOf(error)}`);
    } finally {
      clearTimeout(watchdog);
    }
  }
}
