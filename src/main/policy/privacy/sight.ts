import type { Profile } from '../../../shared/profile';
import { shareOf, wholeOf } from '../../screen/rects';
import type { PhoneState, PhoneWindow, WindowKind } from '../../screen/tree';
import { isUnseen } from '../apps';
import { ownerOfActivity } from './app-pages';

interface SightVerdict {
  /** Why the tree may be neither shown nor recorded. */
  treeWithheld?: string;
  /** Why a picture may be neither shown nor recorded. */
  pictureWithheld?: string;
  effect: 'observe' | 'private';
}

export const LOCKED = 'The phone is locked. Call ask_human to have the person unlock it.';
export const BLOCKED_IN_FRONT =
  'The app in front is blocked. Press home to leave it, or call ask_human to have the person do this step.';
export const BLOCKED_IN_VIEW =
  'A blocked app, its notification or a page about it is showing. Press back or home, or call ask_human to have the person close it.';
export const BLOCKED_SITE =
  'The browser is on a blocked site. Press back or home, open another URL, or call ask_human to have the person do this step.';
export const RECENTS = 'Recent apps are showing, and may show a blocked app. Press home, or use launch_app.';
const POP_UP = 'A pop-up notification is showing. Try again when it has gone.';

export function shows(state: PhoneState, kind: WindowKind): boolean {
  return state.windows.some((window) => window.kind === kind);
}

/** Whether a window is small enough to be covered by itself, as a toast, a bubble or a strip is. */
export function floats({ kind, bounds, frame = bounds }: PhoneWindow, { size }: PhoneState): boolean {
  return kind === 'overlay' && frame !== undefined && shareOf(frame, wholeOf(size)) < 0.5;
}

/** The apps that the screen as a whole belongs to: by package, by activity, by task, or by a notification in the shade. */
export function appsInView(state: PhoneState): string[] {
  const windows: Omit<PhoneWindow, 'kind'>[] = [state, ...state.windows.filter((window) => !floats(window, state))];
  const owners = windows.flatMap((window) => [window.app, ownerOfActivity(window), ...(window.sharesTaskWith ?? [])]);
  return [...owners, ...(state.notifiers ?? [])].filter((app): app is string => Boolean(app));
}

/** What of the screen may reach the agent and the record. The person's own mirror is not subject to it. */
export function judgeSight(profile: Profile, state: PhoneState): SightVerdict {
  const effect = shows(state, 'shade') || !state.app ? 'private' : 'observe';
  const hidden = whyHidden(profile, state);
  if (hidden) return { treeWithheld: hidden, pictureWithheld: hidden, effect };
  return shows(state, 'pop-up-notification') ? { pictureWithheld: POP_UP, effect } : { effect };
}

/** The tree goes too where a blocked app is merely in view, since some sources report every window. */
function whyHidden(profile: Profile, state: PhoneState): string | undefined {
  if (state.locked) return LOCKED;
  if (state.app && isUnseen(profile, state.app)) return BLOCKED_IN_FRONT;
  if (appsInView(state).some((app) => isUnseen(profile, app))) return BLOCKED_IN_VIEW;
  return shows(state, 'recents') ? RECENTS : undefined;
}
