import type {
  AuthenticationResponseJSON,
  PublicKeyCredentialCreationOptionsJSON,
  PublicKeyCredentialRequestOptionsJSON,
  RegistrationResponseJSON,
} from '@simplewebauthn/browser';
import type { Answer, Card, SessionView } from './session';
import type { TaskSummary } from './task';

export const LONGEST_DEVICE_NAME = 40;

export type CompanionSession = Pick<SessionView, 'id' | 'hold' | 'tasks' | 'spent' | 'spendLimit' | 'voidCard'> & {
  model: string;
};

/** Everything that the companion page shows. */
export interface CompanionState {
  /** Changes whenever anything else here does. */
  revision: string;
  /** The name of the paired device that asks. */
  name: string;
  /** Whether this device is told of cards by Web Push, and the key to subscribe with. */
  push: { on: boolean; publicKey: string };
  sessions: CompanionSession[];
  cards: Card[];
  /** The latest tasks that have a receipt, newest first. */
  receipts: TaskSummary[];
}

/**
 * Each is a POST of JSON to `/api/NAME`. Those after `signIn` need `Authorization: Bearer TOKEN`, and get 401 without a
 * good one. A refusal's body is `{ error }`, in words for the person.
 */
export interface CompanionApi {
  /** `link` is the fragment of the pairing link, which reaches no proxy's log. */
  beginPairing(input: { link: string; name: string }): PublicKeyCredentialCreationOptionsJSON;
  /** Where there is a window, the token works only once the person has matched `code` there. Until then it gets 403. */
  pair(input: { link: string; passkey: RegistrationResponseJSON }): { token: string; code?: string };
  /** For a paired device that has no token, as a page that was just installed on iOS. */
  beginSignIn(input: object): PublicKeyCredentialRequestOptionsJSON;
  signIn(input: { signature: AuthenticationResponseJSON }): { token: string };
  /** Waits until the revision is no longer `after`, for 25 s at most. */
  state(input: { after?: string }): CompanionState;
  /** The JPEG, in base64. */
  picture(input: { card: string }): { jpeg?: string };
  /** What to sign for an answer that `needsPasskey`. */
  beginAnswer(input: { card: string; answer: Answer }): PublicKeyCredentialRequestOptionsJSON;
  /** `agentAway` is set where no call was waiting, so that an approval runs only if the agent comes back for it. */
  answer(input: { card: string; answer: Answer; signature?: AuthenticationResponseJSON }): { agentAway: boolean };
  pause(input: { session: string }): object;
  resume(input: { session: string }): object;
  stop(input: { session: string }): object;
  /** With no subscription, it ends them. */
  subscribe(input: { subscription?: { endpoint: string; keys: { p256dh: string; auth: string } } }): object;
}

/**
 * Every yes needs a passkey, but for a plain one to a single routine action. So does any answer to a request for help,
 * since it lets the agent see the phone again.
 */
export function needsPasskey(
  { kind, effect, admits }: Pick<Card, 'kind' | 'effect' | 'admits'>,
  answer: Answer,
): boolean {
  if (kind === 'help') return true;
  if (answer.choice !== 'approve') return 'remember' in answer && answer.remember === true;
  const isRoutine = kind === 'action' && !admits && (effect === 'interact' || effect === 'observe');
  const { choice: _, message: __, ...more } = answer;
  return !isRoutine || Object.values(more).some(Boolean);
}
