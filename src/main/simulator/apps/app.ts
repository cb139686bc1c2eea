import type { Field } from '../ui/field';
import type { IconName } from '../ui/icons';
import type { Fill, View } from '../ui/view';

/** What the system does for an app. */
export interface Services {
  /** Redraws. Input does so by itself, so this is for changes that come from elsewhere. */
  changed(): void;
  focus(field: Field | undefined): void;
  openUrl(url: string): void;
  log(app: DemoApp, message: string): void;
  /** By `namespace/name`. */
  setting(key: string): string | undefined;
  setSetting(key: string, value: string): void;
}

export interface Page {
  /** Relative to the package, such as `.MainActivity`. */
  activity: string;
  view(): View;
  /** Whether it shrinks for the keyboard. Otherwise the keyboard covers its lower rows. */
  resizes?: boolean;
}

export interface Dialog {
  title: string;
  message: string;
  confirm: string;
  onConfirm(): void;
}

interface AppFacts {
  id: string;
  name: string;
  icon: IconName;
  fill: Fill;
  /** Its windows are black in every capture. */
  secure?: boolean;
  /** It has a view that drifts, so its pixels never rest. */
  drifts?: boolean;
}

export abstract class DemoApp {
  dialog: Dialog | undefined;
  #pages: Page[] = [];

  constructor(
    readonly facts: AppFacts,
    protected readonly services: Services,
  ) {}

  abstract firstPage(): Page;

  abstract clearData(): void;

  get page(): Page {
    const page = this.#pages.at(-1) ?? this.firstPage();
    if (this.#pages.length === 0) this.#pages.push(page);
    return page;
  }

  /** Whether there was anything to go back from, short of leaving the app. */
  goBack(): boolean {
    if (this.dialog) this.dialog = undefined;
    else if (this.#pages.length > 1) this.#show(this.#pages.slice(0, -1));
    else return false;
    return true;
  }

  /** Forgets its pages, as when its process ends. */
  quit(): void {
    this.#pages = [];
    this.dialog = undefined;
  }

  protected readonly back = (): void => void this.goBack();

  protected push(page: Page): void {
    this.#show([...this.#pages, page]);
  }

  /** Returns to the first page, with these on top of it. */
  protected restart(...pages: Page[]): void {
    this.#show([this.#pages[0] ?? this.firstPage(), ...pages]);
  }

  #show(pages: Page[]): void {
    this.#pages = pages;
    this.dialog = undefined;
    this.services.changed();
  }
}
