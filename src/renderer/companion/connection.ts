import { create } from 'zustand';
import type { CompanionState } from '../../shared/companion';
import { call, forgetToken, Refused, storedToken, storeToken } from './api';

const CODE = 'code';
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 8000;

interface Connection {
  /** `unconfirmed` waits for the person at the computer. After `unpaired`, the token is gone. */
  status: 'signed-out' | 'connecting' | 'live' | 'unreachable' | 'unconfirmed' | 'unpaired';
  /** The last that was heard. It is current only while the status is `live`. */
  state?: CompanionState;
  /** Why the status is `unreachable`, where Chaperone itself said. */
  refusal?: string;
  /** The secret of the pairing link that the page was opened with. */
  link?: string;
  timesRaised: number;
}

export const useConnection = create<Connection>(() => ({ status: 'signed-out', timesRaised: 0 }));

/** What the person matches on the computer. It is stored, since a phone may reload the page meanwhile. */
export const pairingCode = (): string | null => localStorage.getItem(CODE);

let following: AbortController | undefined;

async function follow(signal: AbortSignal): Promise<void> {
  let after: string | undefined;
  let retryMs = FIRST_RETRY_MS;
  while (!signal.aborted) {
    try {
      const state = await call('state', { after }, signal);
      if (signal.aborted) return;
      localStorage.removeItem(CODE);
      // The cards were hidden until now, so Approve must wait as it does for a new one.
      if (after === undefined) countRaise();
      useConnection.setState({ status: 'live', state });
      [after, retryMs] = [state.revision, FIRST_RETRY_MS];
    } catch (error) {
      if (signal.aborted) return;
      const refusal = error instanceof Refused ? error : undefined;
      if (refusal?.status === 401) {
        forgetToken();
        useConnection.setState({ status: 'unpaired', state: undefined });
        return;
      }
      const isUnconfirmed = refusal?.status === 403 && pairingCode() !== null;
      useConnection.setState({ status: isUnconfirmed ? 'unconfirmed' : 'unreachable', refusal: refusal?.message });
      await new Promise((resolve) => setTimeout(resolve, retryMs));
      after = undefined;
      if (!isUnconfirmed) retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
    }
  }
}

/** Asks afresh. A request that was open while the phone slept or changed networks may never be answered. */
export function reconnect(): void {
  following?.abort();
  if (!storedToken()) {
    useConnection.setState(({ status }) => ({
      status: status === 'unpaired' ? status : 'signed-out',
      state: undefined,
    }));
    return;
  }
  useConnection.setState(({ status }) => ({ status: status === 'unconfirmed' ? status : 'connecting' }));
  following = new AbortController();
  void follow(following.signal);
}

export function signedIn({ token, code }: { token: string; code?: string }): void {
  storeToken(token);
  if (code) localStorage.setItem(CODE, code);
  else localStorage.removeItem(CODE);
  useConnection.setState({ link: undefined, state: undefined, status: code ? 'unconfirmed' : 'connecting' });
  reconnect();
}

/** Keeps the link's secret out of the address bar, and of what Back and a bookmark lead to. */
function takeLink(): void {
  const link = new URLSearchParams(location.hash.slice(1)).get('pair');
  if (!link) return;
  history.replaceState(null, '', location.pathname);
  useConnection.setState({ link });
}

function countRaise(): void {
  useConnection.setState(({ timesRaised }) => ({ timesRaised: timesRaised + 1 }));
}

/** Keeps the store current for as long as the page lives. */
export function connect(): void {
  takeLink();
  reconnect();
  addEventListener('hashchange', takeLink);
  addEventListener('online', reconnect);
  addEventListener('offline', reconnect);
  addEventListener('focus', countRaise);
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) reconnect();
  });
}
