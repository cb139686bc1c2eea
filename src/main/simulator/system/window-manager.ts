import { type DemoApps, demoApps } from '../apps/all';
import type { DemoApp, Services } from '../apps/app';
import { Launcher } from '../apps/launcher';
import type { Field } from '../ui/field';
import type { Build } from './variants';

export interface Notification {
  app: DemoApp;
  title: string;
  text: string;
}

interface WindowManagerHooks extends Omit<Services, 'focus' | 'openUrl'> {
  isInstalled(app: string): boolean;
  landscape(): boolean;
}

/** Which app is in front, and what the system shows over it. */
export class WindowManager {
  readonly launcher: Launcher;
  readonly named: DemoApps;
  readonly apps: DemoApp[];
  /** The running apps, the latest used first. */
  recent: DemoApp[] = [];
  front: DemoApp;
  /** The other half of a split screen. */
  beside: DemoApp | undefined;
  /** An app that draws a bubble over the others. */
  floating: DemoApp | undefined;
  panel: 'shade' | 'recents' | undefined;
  notifications: Notification[] = [];
  popUp: Notification | undefined;
  locked = false;
  awake = true;
  keyboard: 'letters' | 'capitals' | 'symbols' | undefined;
  #focused: { field: Field; page: object } | undefined;
  readonly #hooks: WindowManagerHooks;

  constructor(
    readonly build: Build,
    hooks: WindowManagerHooks,
  ) {
    this.#hooks = hooks;
    const services: Services = {
      ...hooks,
      focus: (field) => this.focus(field),
      openUrl: (url) => this.openUrl(url),
    };
    this.named = demoApps(services);
    this.apps = Object.values(this.named);
    this.launcher = new Launcher(build.launcher, services, {
      apps: () => this.apps.filter((app) => hooks.isInstalled(app.facts.id)),
      launch: (app) => this.launch(app),
      landscape: hooks.landscape,
    });
    this.front = this.launcher;
  }

  /** The field that keys go to. It keeps the focus only while its page is the one in front. */
  get field(): Field | undefined {
    const covered = this.locked || this.panel || this.front.dialog;
    return !covered && this.#focused?.page === this.front.page ? this.#focused.field : undefined;
  }

  app(id: string): DemoApp | undefined {
    return [this.launcher, ...this.apps].find((app) => app.facts.id === id && this.#hooks.isInstalled(id));
  }

  focus(field: Field | undefined): void {
    this.#focused = field && { field, page: this.front.page };
    this.keyboard = field && 'letters';
  }

  launch(app: DemoApp): void {
    if (app !== this.launcher) this.recent = [app, ...this.recent.filter((other) => other !== app)];
    if (app !== this.front) this.keyboard = undefined;
    if (app === this.launcher) this.beside = undefined;
    else if (app === this.beside) this.beside = this.front;
    this.front = app;
    this.panel = undefined;
    this.#hooks.changed();
  }

  openUrl(url: string): void {
    const { browser } = this.named;
    if (!this.#hooks.isInstalled(browser.facts.id)) return;
    this.launch(browser);
    browser.visit(url);
  }

  stop(app: DemoApp): void {
    app.quit();
    this.recent = this.recent.filter((other) => other !== app);
    if (this.beside === app) this.beside = undefined;
    if (this.floating === app) this.floating = undefined;
    if (this.front === app) this.launch(this.launcher);
    this.#hooks.changed();
  }

  back(): void {
    if (this.locked) return;
    if (this.panel) this.panel = undefined;
    else if (this.field && this.keyboard) this.keyboard = undefined;
    else if (!this.front.goBack()) this.home();
  }

  home(): void {
    if (!this.locked) this.launch(this.launcher);
  }

  toggleRecents(): void {
    if (!this.locked) this.panel = this.panel === 'recents' ? undefined : 'recents';
  }

  sleep(): void {
    this.awake = false;
    this.locked = true;
    this.panel = undefined;
  }
}
