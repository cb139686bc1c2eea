import type { App } from '../../shared/device';
import type { Profile } from '../../shared/profile';
import type { Device } from '../devices/device';
import { isBlocked, isKind, isUnseen, namesApps } from '../policy/apps';
import { isHistory, ownerByWords, subjectOf } from '../policy/privacy/app-pages';
import type { Screen } from '../screen/model';
import { hasRecentsViews } from '../screen/query/recents';
import type { PhoneState, PhoneWindow, UiTree } from '../screen/tree';
import type { Capture } from './capture';

const LIST_LASTS_MS = 30_000;

/** Finds blocked apps on the screens that manage apps, such as Settings, where the window is not their own. */
export class BlockedPages {
  readonly #device: Pick<Device, 'apps' | 'appName'>;
  #installed: { ids: string[]; at: number } | undefined;

  constructor(device: Pick<Device, 'apps' | 'appName'>) {
    this.#device = device;
  }

  /** The unseen apps that this screen could be about. On any other screen it only has the phone's names read, once. */
  async candidates(profile: Profile, { app }: PhoneState, signal: AbortSignal): Promise<App[] | undefined> {
    const managesApps = isKind('manager', app);
    if (
      this.#installed
        ? managesApps && performance.now() - this.#installed.at > LIST_LASTS_MS
        : managesApps || namesApps(profile)
    ) {
      const ids = (await this.#device.apps(signal)).map(({ id }) => id);
      this.#installed = { ids, at: performance.now() };
    }
    if (!managesApps || !this.#installed) return undefined;
    return this.#installed.ids
      .filter((id) => isUnseen(profile, id))
      .map((id) => ({ id, name: this.#device.appName(id) }));
  }
}

/** Only notification history shows what an app holds, so elsewhere one that is merely undecided may be named. */
export function keptOffPage(profile: Profile, screen: Screen, unseen: App[] | undefined): App[] | undefined {
  return unseen && !isHistory(screen) ? unseen.filter(({ id }) => isBlocked(profile, id)) : unseen;
}

/** A page of a blocked app, or about one, counts as a window of that app, and is withheld as one. Absent on any other page. */
export function asBlockedWindow(profile: Profile, capture: Capture, screen: Screen): Capture | undefined {
  const owner = ownerByWords(screen);
  const app = owner && isUnseen(profile, owner) ? owner : subjectOf(screen)?.id;
  return app ? withWindow(capture, screen.state, { kind: 'app', app }) : undefined;
}

/** Absent unless the tree shows recents. */
export function asRecents(capture: Capture, tree: UiTree | undefined): Capture | undefined {
  const state = capture.states[1];
  if (!tree || !hasRecentsViews(state, tree)) return undefined;
  return withWindow(capture, state, { kind: 'recents', app: state.app });
}

export function withWindow(capture: Capture, last: PhoneState, window: PhoneWindow): Capture {
  const state = { ...last, windows: [...last.windows, window] };
  return { ...capture, states: [state, state] };
}
