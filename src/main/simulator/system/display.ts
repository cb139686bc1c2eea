import { hash } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { type Canvas, createCanvas } from '@napi-rs/canvas';
import type { Point, Rect, Size } from '../../../shared/geometry';
import type { Field } from '../ui/field';
import { layOut } from '../ui/layout';
import { paint } from '../ui/paint';
import { COLORS } from '../ui/theme';
import { text } from '../ui/view';
import { spinner } from './system-views';
import { composeWindows, homeWindows, type ScreenState, type Window } from './windows';

const SHORT_EDGE_DP = 411;
const FRAME_MS = 1000 / 60;
const DRIFT_MS = 100;
const BLINK_MS = 500;
const METER_MS = 1000;
const MOST_PICTURES_KEPT = 32;

/** By what they show, so phones share them, and a screen that comes back costs nothing. */
const pictures = new Map<string, Promise<Buffer>>();

/** Turns the phone's state into windows and pixels, only when they are asked for. */
export class Display {
  /** `frame` fires when the pixels may have changed. */
  readonly events = new EventEmitter<{ frame: [] }>();
  /** Quarter turns. */
  rotation = 0;
  /** When the windows or their views last changed, on the `performance.now()` clock. */
  changedAt = Number.NEGATIVE_INFINITY;
  #composed: Window[] | undefined;
  #digest: string | undefined;
  #drawn: { key: string; pixels: Buffer } | undefined;
  #ticker: NodeJS.Timeout | undefined;
  readonly #screenState: () => Omit<ScreenState, 'size'>;

  constructor(
    /** In pixels, when upright. */
    public natural: Size,
    screenState: () => Omit<ScreenState, 'size'>,
  ) {
    this.#screenState = screenState;
  }

  get size(): Size {
    const { width, height } = this.natural;
    return this.rotation % 2 === 0 ? { width, height } : { width: height, height: width };
  }

  /** Pixels to one density-independent pixel. */
  get density(): number {
    return Math.min(this.natural.width, this.natural.height) / SHORT_EDGE_DP;
  }

  get dpi(): number {
    return Math.round(this.density * 160);
  }

  get windows(): Window[] {
    this.#composed ??= composeWindows(this.#sized());
    return this.#composed;
  }

  get focusedWindow(): Window | undefined {
    return this.windows.findLast((window) => window.focusable);
  }

  /** The windows as accessibility has them, which may be out of date. */
  get accessibleWindows(): Window[] {
    return this.#screenState().faults.has('stale-tree') ? homeWindows(this.#sized()) : this.windows;
  }

  toPixels(rect: Rect): Rect {
    const scale = (length: number): number => Math.round(length * this.density);
    const [x, y] = [scale(rect.x), scale(rect.y)];
    return { x, y, width: scale(rect.x + rect.width) - x, height: scale(rect.y + rect.height) - y };
  }

  fromPixels(point: Point): Point {
    return { x: point.x / this.density, y: point.y / this.density };
  }

  invalidate(): void {
    this.#composed = undefined;
    this.#digest = undefined;
    this.changedAt = performance.now();
    this.#tick();
  }

  /** Equal for two moments only if the screen looks the same at both, but for its animation. */
  scene(): string {
    const { windowManager, faults } = this.#screenState();
    this.#digest ??= hash(
      'sha1',
      // A box lists its children, so the view's own list would only repeat them.
      JSON.stringify([this.size, this.windows], function (this: object, key, value) {
        return key === 'children' && !('view' in this) ? undefined : value;
      }),
    );
    return [this.#digest, windowManager.awake, faults.has('animating'), this.#caret()?.hint, this.#meter()].join();
  }

  animationFrame(): number | undefined {
    const period = this.#framePeriod();
    return period && Math.floor(performance.now() / period);
  }

  png(): Promise<Buffer> {
    const key = this.#look();
    const picture = pictures.get(key) ?? this.#draw(this.size).encode('png');
    pictures.delete(key);
    pictures.set(key, picture);
    if (pictures.size > MOST_PICTURES_KEPT) pictures.delete(pictures.keys().next().value ?? key);
    return picture;
  }

  /** Four bytes to a pixel: red, green, blue, alpha. */
  pixels(): Buffer {
    const key = this.#look();
    if (this.#drawn?.key !== key) this.#drawn = { key, pixels: Buffer.from(this.#draw(this.size).data()) };
    return this.#drawn.pixels;
  }

  /** Draws what a capture sees, in which secure windows are black but for the bars over them. */
  drawOn(canvas: Canvas): void {
    const pen = canvas.getContext('2d');
    const [width, height] = [this.size.width / this.density, this.size.height / this.density];
    const cover = (color: string, rect: Rect = { x: 0, y: 0, width, height }): void => {
      pen.fillStyle = color;
      pen.fillRect(rect.x, rect.y, rect.width, rect.height);
    };
    pen.reset();
    pen.scale(canvas.width / width, canvas.height / height);
    cover('#000');
    if (!this.#screenState().windowManager.awake) return;

    for (const window of this.windows) {
      if (window.type === 'APPLICATION') cover('#0007');
      if (window.secure) cover('#000', window.root.rect);
      else paint(pen, window.root, this.#caret(), Math.floor(performance.now() / DRIFT_MS));
      if (window.type === 'STATUS_BAR') this.#drawMeter(canvas, window.root.rect);
    }
    this.#drawSpinner(canvas);
  }

  /** Brings the animation up to date on a canvas that already shows the scene. */
  drawAnimation(canvas: Canvas): void {
    if (this.#drifts()) this.drawOn(canvas);
    else this.#drawSpinner(canvas);
  }

  close(): void {
    clearTimeout(this.#ticker);
  }

  #drifts(): boolean {
    const { awake, locked, front, beside } = this.#screenState().windowManager;
    return awake && !locked && [front, beside].some((app) => app?.facts.drifts);
  }

  #framePeriod(): number | undefined {
    if (this.#screenState().faults.has('animating')) return FRAME_MS;
    return this.#drifts() ? DRIFT_MS : undefined;
  }

  #drawSpinner(canvas: Canvas): void {
    const frame = this.#screenState().faults.has('animating') ? this.animationFrame() : undefined;
    if (frame === undefined || this.windows.some((window) => window.secure)) return;
    const { x, y } = this.fromPixels({ x: this.size.width / 2, y: this.size.height / 2 });
    paint(canvas.getContext('2d'), layOut(spinner(frame), { x: x - 32, y: y - 32, width: 64, height: 64 }), undefined);
  }

  #meter(): string | undefined {
    const ticks = this.#screenState().faults.has('ticking-status-bar');
    return ticks ? `${Math.floor(performance.now() / METER_MS) % 1000} kB/s` : undefined;
  }

  #drawMeter(canvas: Canvas, bar: Rect): void {
    const reading = this.#meter();
    if (!reading) return;
    const place = { ...bar, x: bar.width / 4, width: bar.width / 4 };
    paint(canvas.getContext('2d'), layOut(text(reading, { size: 12, color: COLORS.faint }), place), undefined);
  }

  #sized(): ScreenState {
    const { width, height } = this.size;
    return { ...this.#screenState(), size: { width: width / this.density, height: height / this.density } };
  }

  #draw({ width, height }: Size): Canvas {
    const canvas = createCanvas(width, height);
    this.drawOn(canvas);
    return canvas;
  }

  #caret(): Field | undefined {
    const { windowManager, faults } = this.#screenState();
    const dark = faults.has('blinking-cursor') && Math.floor(performance.now() / BLINK_MS) % 2 === 1;
    return dark ? undefined : windowManager.field;
  }

  #look(): string {
    return `${this.scene()},${this.animationFrame()}`;
  }

  #tick(): void {
    clearTimeout(this.#ticker);
    const { faults } = this.#screenState();
    const ticks = faults.has('blinking-cursor') || faults.has('ticking-status-bar');
    const period = this.#framePeriod() ?? (ticks ? BLINK_MS : undefined);
    if (period) this.#ticker = setTimeout(() => this.#tick(), period - (performance.now() % period) + 1).unref();
    this.events.emit('frame');
  }
}
