import type { Profile } from '../../../shared/profile';
import type { PhoneState, WindowKind } from '../../screen/tree';
import { isUnseen } from '../apps';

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
export const RECENTS = 'Recent apps are showing, and may show a blocked app. Press home, or use launch_app.';
const POP_UP = 'A pop-up notification is showing. Try again when it has gone.';

export function shows(state: PhoneState, kind: WindowKind): boolean {
  return state.windows.some((window) => window.kind === kind);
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
  if (state.windows.some(({ app }) => app && isUnseen(profile, app))) return BLOCKED_IN_VIEW;
  if (state.notifiers?.some((app) => isUnseen(profile, app))) return BLOCKED_IN_VIEW;
  return shows(state, 'recents') ? RECENTS : undefined;
}
