import { EventEmitter } from 'node:events';
import { z } from 'zod';
import type { Route } from '../../../../shared/device';
import { areaOf, type Size } from '../../../../shared/geometry';
import type { PhoneState, UiTree } from '../../../screen/tree';
import { coverAreas } from '../../cover';
import { DeviceError, type Picture } from '../../device';
import { pictureFrom } from '../../picture';
import { SPRINGBOARD } from '../bundles';
import type { Subject, Wda } from '../wda/client';
import { Scale } from './points';
import { parseSource, typeOf } from './source';
import { isSpringBoard, type Overlays, overlaysIn } from './springboard';
import { type Readings, stateOf } from './state';
import { type Focus, treeOf } from './tree';

const SOURCE_SECONDS = 30;
const W3C_ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';
const BLIND = 'This WebDriverAgent does not show SpringBoard, so system alerts and banners over an app go unnoticed.';

const sizeSchema = z.object({ width: z.number().positive(), height: z.number().positive() });
const screenSchema = z.object({ scale: z.number().positive(), screenSize: sizeSchema.optional() });
const appSchema = z.object({ pid: z.number().optional(), bundleId: z.string().nullish() });
const rotationSchema = z.object({ x: z.number(), y: z.number(), z: z.number() }).nullish();
const focusSchema = z
  .object({
    [W3C_ELEMENT]: z.string().regex(/^[\w-]+$/),
    type: z.string(),
    rect: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }),
  })
  .optional();

export type Rotation = z.infer<typeof rotationSchema>;

const isWide = ({ width, height }: Size): boolean => width > height;

/** Everything that is read off the screen. */
export class ScreenReader {
  readonly events = new EventEmitter<{ change: []; app: [id: string, name: string] }>();
  readonly scale: Scale;
  /** The focus that the last tree showed, until an input may have moved it. */
  shownFocus: { id: string | undefined } | undefined;

  readonly #wda: Wda;
  readonly #screen: Size | undefined;
  #last: Readings | undefined;
  #seesSystem: boolean | undefined;

  private constructor(wda: Wda, { scale, screenSize }: z.infer<typeof screenSchema>) {
    this.#wda = wda;
    this.#screen = screenSize;
    this.scale = new Scale(scale);
  }

  static async open(wda: Wda, signal: AbortSignal): Promise<ScreenReader> {
    const reader = new ScreenReader(wda, await wda.read({ path: '/wda/screen' }, screenSchema, signal));
    await reader.state(signal);
    return reader;
  }

  get route(): Route {
    const blind = this.#seesSystem === false;
    return { job: 'tree', name: 'WebDriverAgent', fast: !blind, ...(blind && { reason: BLIND }) };
  }

  /** Whose screen it is, as of the last state. */
  get subject(): Subject {
    return this.#last?.overlays.cover ? 'system' : 'app';
  }

  async state(signal: AbortSignal): Promise<PhoneState> {
    const wda = this.#wda;
    // What lies over the app is read last, since it comes and goes by itself.
    const [locked, front, active, size, rotation, overlays] = await Promise.all([
      this.locked(signal),
      wda.read({ path: '/wda/activeAppInfo' }, appSchema, signal),
      wda.read({ path: '/wda/apps/list', subject: 'system' }, z.array(appSchema).optional(), signal),
      this.#window(signal),
      this.rotation(signal),
      this.#overlays(signal),
    ]);
    const others = (active ?? []).flatMap(({ pid, bundleId }) => (pid !== front.pid && bundleId) || []);
    // WebDriverAgent reports this when it did not get the id within a second, which could be a blocked app's.
    if (others.includes('unknown'))
      throw new DeviceError('WebDriverAgent could not name an app on the screen. Try again.');
    this.#last = {
      locked,
      app: front.bundleId || undefined,
      pid: front.pid,
      others,
      size,
      degrees: rotation?.z,
      overlays,
    };
    return stateOf(this.#last, this.scale);
  }

  locked(signal: AbortSignal): Promise<boolean> {
    return this.#wda.read({ path: '/wda/locked' }, z.boolean(), signal);
  }

  rotation(signal: AbortSignal): Promise<Rotation> {
    return this.#wda.read({ path: '/rotation' }, rotationSchema, signal);
  }

  async size(signal: AbortSignal): Promise<Size> {
    return this.scale.sizeInPixels(await this.#window(signal));
  }

  /** An iPad app in a window of its own is measured from that window's corner, which nothing reports. */
  checkFillsScreen(): void {
    const [screen, window] = [this.#screen, this.#last?.size];
    if (!this.#wda.facts.tablet || !screen || !window) return;
    if (window.width * window.height < 0.95 * screen.width * screen.height) {
      throw new DeviceError(
        'The app does not fill the screen, so its places are not certain. Ask the person to make it full screen.',
      );
    }
  }

  async tree(signal: AbortSignal): Promise<UiTree> {
    this.checkFillsScreen();
    const { subject } = this;
    const xml = await this.#wda.read(
      { path: '/source?format=xml', subject, seconds: SOURCE_SECONDS },
      z.string(),
      signal,
    );
    const application = parseSource(xml);
    const focus = await this.focus(signal);
    const tree = treeOf(application, subject === 'system' ? SPRINGBOARD : (this.#last?.app ?? ''), this.scale, focus);
    this.shownFocus = { id: focus?.id };
    this.events.emit('app', tree.roots[0]?.app ?? '', application.label);
    return tree;
  }

  /** XCTest's `hasKeyboardFocus`, which is sound where the `focused` attribute is not. */
  async focus(signal: AbortSignal): Promise<Focus | undefined> {
    const element = await this.#wda.read({ path: '/element/active', subject: this.subject }, focusSchema, signal);
    return element && { id: element[W3C_ELEMENT], type: typeOf(element.type), rect: element.rect };
  }

  /** The whole screen, for the person. */
  async screenshot(signal: AbortSignal): Promise<Picture> {
    return pictureFrom(Buffer.from(await this.#wda.read({ path: '/screenshot' }, z.string(), signal), 'base64'));
  }

  /** With widgets painted over, since one may be a blocked app's. */
  async picture(signal: AbortSignal): Promise<Picture> {
    const picture = await this.screenshot(signal);
    if (!this.#last || this.#last.app !== SPRINGBOARD) return picture;
    const { size, overlays } = this.#last;
    if (overlays.widgets.length === 0) return picture;
    if (isWide(picture) !== isWide(size)) throw new DeviceError('The screen was turning. Try again.');
    return coverAreas(
      picture,
      overlays.widgets.map((widget) => areaOf(widget, size)),
    );
  }

  #window(signal: AbortSignal): Promise<Size> {
    return this.#wda.read({ path: '/window/size' }, sizeSchema, signal);
  }

  async #overlays(signal: AbortSignal): Promise<Overlays> {
    // Working out these two attributes is most of what a source costs.
    const path = '/source?format=xml&excluded_attributes=visible,accessible';
    const root = parseSource(await this.#wda.read({ path, subject: 'system' }, z.string(), signal));
    const sees = isSpringBoard(root);
    if (!sees && this.#seesSystem)
      throw new DeviceError('WebDriverAgent did not say what lies over the app. Try again.');
    if (sees !== this.#seesSystem) {
      this.#seesSystem = sees;
      this.events.emit('change');
    }
    return sees ? overlaysIn(root) : { banners: [], cards: [], widgets: [] };
  }
}
