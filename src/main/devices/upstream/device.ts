import { EventEmitter, setMaxListeners } from 'node:events';
import type { AppTrait } from '../../../shared/app-access';
import type { App, DeviceEntry, LaunchArgument, Link, Route } from '../../../shared/device';
import type { PhoneState, UiTree } from '../../screen/tree';
import { stockTraitsOf } from '../android/state/interpret';
import { pause } from '../deadline';
import { type Device, DeviceError, type Feature, type Input, type Picture } from '../device';
import { SYSTEM_NAMES } from '../ios/bundles';
import { PictureMirror } from '../picture-mirror';
import type { UpstreamClient } from './client';
import { Display } from './display';
import { treeOf } from './elements';
import { checkCarried, keyCall, noPinch, placeIn, stepFor, verbOf } from './inputs';
import { type UpstreamMap, uses } from './map';
import { mirrorSource } from './mirror';
import { rowsIn } from './rows';
import { ScreenChanges } from './screen-changes';

const SETTLE_MS = 400;
const APP_ID = /^[A-Za-z][\w-]*(\.[\w-]+)+$/;

/** A phone that another MCP server drives. */
export class UpstreamDevice implements Device {
  readonly events = new EventEmitter<{ link: [] }>();
  readonly identityUnproven = true;
  readonly mirror: PictureMirror;

  readonly #lifetime = new AbortController();
  readonly #client: UpstreamClient;
  readonly #map: UpstreamMap;
  readonly #display: Display;
  readonly #changes = new ScreenChanges();
  readonly #names: Map<string, string>;
  #app: string | undefined;

  constructor(
    readonly entry: DeviceEntry,
    readonly hardwareId: string,
    client: UpstreamClient,
    map: UpstreamMap,
  ) {
    const { signal } = this.#lifetime;
    setMaxListeners(0, signal);
    this.#client = client;
    this.#map = map;
    this.#display = new Display(client, map);
    this.#names = new Map(Object.entries(map.apps ?? {}));
    this.mirror = new PictureMirror(
      mirrorSource(this.#display, (input) => this.input(input, signal)),
      signal,
    );
    client.events.on('change', () => this.events.emit('link'));
  }

  async open(): Promise<void> {
    await this.#client.open();
    await this.picture(this.#lifetime.signal);
    await this.state(this.#lifetime.signal);
  }

  get closed(): boolean {
    return this.#lifetime.signal.aborted;
  }

  get link(): Link {
    const { problem } = this.#client;
    const { name, verbs } = this.#map;
    const lacks = [
      !verbs.elements && 'It lists no elements, so every target is unknown.',
      !this.#app &&
        'It does not say which app is in front, so each look and touch is asked about. Watch for blocked apps yourself.',
    ];
    const routes: Route[] = [
      { job: 'mirror', name: 'screenshots', fast: false, reason: `${name} gives no video.` },
      { job: 'input', name, fast: true },
      { job: 'tree', name, fast: !lacks.some(Boolean), reason: lacks.filter(Boolean).join(' ') || undefined },
    ];
    return { connected: !problem, problem, routes };
  }

  async state(signal: AbortSignal): Promise<PhoneState> {
    const app = await this.#frontApp(signal);
    if (this.#client.problem) throw new DeviceError(this.#client.problem);
    if (signal.aborted || this.closed) throw new DeviceError('The call was cancelled.');
    const wasKnown = Boolean(this.#app);
    this.#app = app;
    if (wasKnown !== Boolean(app)) this.events.emit('link');
    this.#changes.noteRead();
    const { size } = this.#display;
    return {
      app,
      focus: `${app ?? ''}#${this.#changes.count}`,
      surface: 'app',
      locked: false,
      size,
      rotation: Number(size.width > size.height),
      windows: [{ kind: 'app', app }],
    };
  }

  async tree(signal: AbortSignal): Promise<UiTree> {
    const verb = this.#map.verbs.elements;
    if (!verb)
      throw new DeviceError(`${this.#map.name} lists no elements. Use screenshots, and tap by cell or by x and y.`);
    const [space, { text }] = await Promise.all([this.#display.space(signal), this.#client.read(verb, signal)]);
    const tree = treeOf(rowsIn(text, verb), space, this.#display.size, this.#app);
    if (!tree.roots[0]?.children.length) throw new DeviceError(`${this.#map.name} found nothing on this screen.`);
    return tree;
  }

  async picture(signal: AbortSignal): Promise<Picture> {
    const askedAt = performance.now();
    const picture = await this.#display.picture(signal);
    if (!this.#map.verbs.elements) await this.#changes.compare(picture.jpeg, askedAt);
    return picture;
  }

  settle(signal: AbortSignal): Promise<void> {
    return pause(SETTLE_MS, signal);
  }

  checkText(text: string, secret: boolean): void {
    if (secret)
      throw new DeviceError(`A password is not handed to ${this.#map.name}, which may log it. Call ask_human.`);
    checkCarried(this.#map, 'type', text);
  }

  check(feature: Feature): void {
    if (feature.kind === 'key') keyCall(this.#map, feature.key);
    if (feature.kind === 'pinch') throw noPinch(this.#map);
    if (feature.kind === 'locale' && !uses(this.#map.verbs.launchApp, 'locale')) {
      throw new DeviceError(`${this.#map.name} cannot choose an app's language.`);
    }
  }

  async input(input: Input, signal: AbortSignal): Promise<void> {
    if (input.kind === 'text') this.checkText(input.text, input.secret);
    const { size } = this.#display;
    const space = input.kind === 'tap' || input.kind === 'swipe' ? await this.#display.space(signal) : size;
    const { call, values, extraMs } = stepFor(this.#map, input, (point) => placeIn(space, size, point));
    await this.#client.change(call, values, signal, extraMs);
  }

  async apps(signal: AbortSignal): Promise<App[]> {
    const verb = this.#map.verbs.apps;
    if (!verb) return Object.entries(this.#map.apps ?? {}).map(([id, name]) => ({ id, name }));
    const rows = rowsIn((await this.#client.read(verb, signal)).text, verb);
    const apps = rows.flatMap(({ id = '', name }) => (APP_ID.test(id) ? { id, name: name || id } : []));
    for (const { id, name } of apps) this.#names.set(id, name);
    return apps;
  }

  traitsOf(app: string): AppTrait[] {
    return SYSTEM_NAMES.has(app) ? ['system'] : stockTraitsOf(app);
  }

  appName(app: string): string {
    return this.#names.get(app) ?? app;
  }

  /** A search by name opens whatever it finds first, so only the names that the map ties to ids are ever sent. */
  async launchApp(
    app: string,
    locale: string | undefined,
    signal: AbortSignal,
    args?: LaunchArgument[],
  ): Promise<void> {
    if (args?.length) throw new DeviceError(`${this.#map.name} cannot give an app arguments.`);
    const call = verbOf(this.#map, 'launchApp');
    const appName = this.#map.apps?.[checkedId(app)];
    if (uses(call, 'appName') && !appName) {
      throw new DeviceError(
        `${this.#map.name} opens only the apps that list_apps shows. The person can add more to its map.`,
      );
    }
    if (locale) this.check({ kind: 'locale' });
    await this.#client.change(call, { app, appName, locale }, signal);
  }

  async stopApp(app: string, signal: AbortSignal): Promise<void> {
    await this.#client.change(verbOf(this.#map, 'stopApp'), { app: checkedId(app) }, signal);
  }

  /** A URL that cannot be sent is refused here, before the person is asked about it. */
  async urlHandler(url: string): Promise<undefined> {
    checkCarried(this.#map, 'openUrl', url);
  }

  async openUrl(url: string, signal: AbortSignal, app?: string): Promise<void> {
    if (app) throw new DeviceError(`${this.#map.name} cannot choose the app that opens a link.`);
    checkCarried(this.#map, 'openUrl', url);
    await this.#client.change(verbOf(this.#map, 'openUrl'), { url }, signal);
  }

  async close(): Promise<void> {
    this.#lifetime.abort();
    await this.#client.close();
  }

  async #frontApp(signal: AbortSignal): Promise<string | undefined> {
    const verb = this.#map.verbs.app;
    const reply = verb && (await this.#client.read(verb, signal).catch(() => undefined));
    const rows = verb && reply ? rowsIn(reply.text, verb) : [];
    // An app chooses its own name, and could write a second line into it.
    const { id = '', name } = (rows.length === 1 && rows[0]) || {};
    if (!APP_ID.test(id)) return undefined;
    if (name) this.#names.set(id, name);
    return id;
  }
}

function checkedId(app: string): string {
  if (!APP_ID.test(app)) throw new DeviceError('That is not an app id.');
  return app;
}
