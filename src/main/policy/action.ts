import {
  type DeviceSettings,
  isRemoteKey,
  type Key,
  type LaunchArgument,
  type LogLevel,
  type PackageFacts,
} from '../../shared/device';
import type { Point } from '../../shared/geometry';
import type { Fact } from '../../shared/session';
import type { Grant } from '../../shared/verdict';
import type { Element, Target } from '../screen/model';
import type { Written } from '../screen/money/written';
import type { NamedFile } from '../system/named-file';

/** What a call would do, with its target found on the phone. It is all that is judged, shown and executed. */
export type Action =
  /** `purpose` and `details` say what the look is for. */
  | { kind: 'look'; purpose?: string; details?: Fact[] }
  | { kind: 'list-apps' }
  | { kind: 'tap'; target: Target; count: number; holdMs: number }
  /** `scroll` is set where Chaperone chose both ends itself. With `until`, it is one of a series. */
  | {
      kind: 'swipe';
      target: Target;
      to: Point;
      holdMs: number;
      moveMs?: number;
      scroll: boolean;
      until?: { text: string; times: number };
      /** A second finger, which moves towards the first or away from it. */
      pinch?: { way: 'in' | 'out'; target: Target; to: Point };
    }
  /** `field` is absent where none can be identified, and is tapped at `point` to focus it. With `secret`, `text` is empty. */
  | {
      kind: 'type';
      field?: Element;
      point?: Point;
      text: string;
      secret?: SecretTerms;
      clear: boolean;
      submit: boolean;
    }
  /** `uncovers` is set where Chaperone hides the keyboard itself, to reach the target of another action. */
  | { kind: 'press'; key: Key; focused?: Element; uncovers?: true }
  /** With `fresh`, the app is stopped first. */
  | { kind: 'launch-app'; app: string; locale?: string; fresh?: boolean; arguments?: LaunchArgument[] }
  /** With `kill`, only its process is ended, and it keeps its saved state and its alarms. */
  | { kind: 'stop-app'; app: string; kill?: boolean }
  /** With `pinned`, the handler is chosen, and not only expected. */
  | { kind: 'open-url'; url: string; handler?: string; pinned?: boolean }
  | { kind: 'read-clipboard' }
  | { kind: 'write-clipboard'; text: string }
  | { kind: 'read-logs'; of: 'log' | 'crashes'; app?: string; level: LogLevel; limit: number }
  | { kind: 'record-screen'; limits: { seconds: number; bytes: number } }
  | { kind: 'set-device'; settings: DeviceSettings }
  /** `app` is the one that it would answer, where that can be told. */
  | { kind: 'fingerprint'; matches: boolean; app?: string }
  /** `place` is where people will find it on the phone. */
  | { kind: 'add-file'; file: NamedFile; sha256: string; place: string }
  | { kind: 'manage-app'; action: 'install'; app: string; files: Buffer[]; facts: PackageFacts; permission?: undefined }
  | { kind: 'manage-app'; action: 'uninstall' | 'clear_data' | 'grant' | 'revoke'; app: string; permission?: string };

export type ActionOf<Kind extends Action['kind']> = Extract<Action, { kind: Kind }>;

/** An action with the tool that it came through, which a rule can name. */
export type ToolAction = Action & { tool: string };

/** The terms on which a stored secret, or a one-time code, may be typed. */
export interface SecretTerms {
  name: string;
  /** Patterns, as in a profile. */
  apps: string[];
  anyField: boolean;
  /** Set on a one-time code: the name of the app that showed it, and the site or title of that page. */
  from?: { app: string; page: string };
}

/** What the session knows that the screen does not show. */
export interface SessionFacts {
  /** This agent's grants that are still in force. */
  grants: Grant[];
  /** Where the text that would be typed or opened was read, if that was not here: "Messages", "the clipboard". */
  carriedFrom?: string;
  /** The apps that the session has launched. */
  launched?: ReadonlySet<string>;
  /** In a flow that the person started, the app that its header names. */
  ownApp?: string;
  /** Whether a profile or a plan limits spending. */
  limitsSpending?: boolean;
  /** The sums that the session has typed or put in links, which an app may show again as its own. */
  written?: Written;
}

export function activatesFocus(key: Key): boolean {
  return key === 'enter' || isRemoteKey(key);
}

/** Such an action leaves the phone as it is, and costs none of the budget. */
export function readsOnly({ kind }: Action): boolean {
  return kind === 'look' || kind === 'list-apps' || kind === 'read-clipboard' || kind === 'read-logs';
}

/** The app that the action force-stops. Erasing an app's data or removing it does so too. */
export function appStoppedBy(action: Action): string | undefined {
  if (action.kind === 'stop-app' || (action.kind === 'launch-app' && action.fresh)) return action.app;
  const erases = action.kind === 'manage-app' && (action.action === 'clear_data' || action.action === 'uninstall');
  return erases ? action.app : undefined;
}

/** Present where the action lands on something on the screen, even if `element` cannot be told. */
export function targetOf(action: Action): { element?: Element } | undefined {
  if ('target' in action) return action.target;
  if (action.kind === 'type') return { element: action.field };
  const landsOnFocus = action.kind === 'press' && (activatesFocus(action.key) || action.key === 'delete');
  return landsOnFocus ? { element: action.focused } : undefined;
}
