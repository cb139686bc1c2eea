import type { Observation } from '../observe/observer';
import type { Action } from '../policy/action';
import { isSameWindow } from '../screen/query/compare';
import type { PhoneState } from '../screen/tree';
import type { Result } from './result';

type Finding = Partial<Pick<Result, 'status' | 'message'>>;

/** What the screen afterwards says of an action that the phone took, where that is not what the agent would expect. */
export function checkOutcome(action: Action, before: Observation, after: Observation): Finding {
  if (action.kind === 'launch-app') return checkLaunch(action.app, after.screen.state);
  if (action.kind !== 'press' || action.key !== 'back' || !closedKeyboard(before, after)) return {};
  return { message: 'Back closed the keyboard. Press it again to leave this screen.' };
}

/** The other app is not named, since it may be blocked. */
function checkLaunch(app: string, { app: inFront, surface, locked, windows }: PhoneState): Finding {
  if (locked) return { status: 'failed', message: 'The app did not come to the front, since the phone is locked.' };
  if (inFront === undefined || inFront === app) return {};
  if (surface === 'system') return { message: 'A screen of the system is in front of the app.' };
  if (windows.some((window) => window.app === inFront && window.sharesTaskWith?.includes(app)))
    return { message: "The app has opened another app's screen in front of its own." };
  const message = 'The app was started, but another is in front. It may have crashed, or handed over to that one.';
  return { status: 'failed', message };
}

function closedKeyboard(before: Observation, after: Observation): boolean {
  const showsKeyboard = ({ screen }: Observation): boolean =>
    screen.state.windows.some(({ kind }) => kind === 'keyboard');
  if (!showsKeyboard(before) || showsKeyboard(after)) return false;
  return isSameWindow(before.screen.state, after.screen.state) && !after.raw.differenceFrom(before.raw, 'page');
}
