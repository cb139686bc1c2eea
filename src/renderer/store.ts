import { create } from 'zustand';
import type { DeviceList } from '../shared/device';
import { messageOf } from '../shared/errors';
import type { About } from '../shared/requests/app';
import type { DesktopState, Place, ViewId } from '../shared/requests/desktop';
import type { Overview, SessionView } from '../shared/session';
import { waitingIds } from '../shared/waiting';
import { chaperone } from './bridge';
import { attempt } from './ui/toasts';

interface AppState {
  /** Absent until the main process has answered. */
  about?: About;
  desktop?: DesktopState;
  /** Why Chaperone could not open. */
  failure?: string;
  overview: Overview;
  devices?: DeviceList;
  /** The id of the session that the mirror was last switched to. */
  shownSession?: string;
  /** The session that has just ended, while its export is on offer. */
  ended?: SessionView;
  /** Goes up whenever the record changes, for a query to depend on. */
  recordVersion: number;
  view: ViewId;
  /** Whether the Session view shows the form for another session instead of the running ones. */
  adding: boolean;
  /** Goes up whenever the window is brought in front of the person. */
  timesRaised: number;
  /** The card that the person has asked to be taken to, until it has the focus. */
  cardToFocus?: string;
}

export const useApp = create<AppState>(() => ({
  overview: { sessions: [], cards: [], agents: [], sessionRequests: [] },
  recordVersion: 0,
  view: 'session',
  adding: false,
  timesRaised: 0,
}));

/** The session in the mirror. */
export function useSession(): SessionView | undefined {
  return useApp(
    ({ overview: { sessions }, shownSession }) => sessions.find(({ id }) => id === shownSession) ?? sessions[0],
  );
}

export function useWaitingCount(): number {
  return useApp(({ overview }) => waitingIds(overview).length);
}

export function showView(view: ViewId): void {
  useApp.setState({ view, adding: false });
}

export function showStart(): void {
  useApp.setState(({ overview }) => ({ view: 'session', adding: overview.sessions.length > 0 }));
}

export function showSession(session: string): void {
  useApp.setState({ shownSession: session });
}

export function focusFirstCard(): void {
  const [first] = waitingIds(useApp.getState().overview);
  if (first) useApp.setState({ view: 'session', adding: false, cardToFocus: first });
}

async function refreshDevices(): Promise<void> {
  useApp.setState({ devices: await chaperone.listDevices() });
}

function onOverview(overview: Overview): void {
  useApp.setState((state) => {
    const missingFrom = ({ sessions }: Overview, { id }: SessionView): boolean =>
      !sessions.some((one) => one.id === id);
    const begun = overview.sessions.find((session) => missingFrom(state.overview, session));
    const ended = state.overview.sessions.find((session) => missingFrom(overview, session));
    if (begun) return { overview, ended, shownSession: begun.id, adding: false };
    return { overview, ended: ended ?? state.ended, adding: state.adding && overview.sessions.length > 0 };
  });
}

function onRaised(place: Place | undefined): void {
  useApp.setState(({ timesRaised }) => ({ timesRaised: timesRaised + 1 }));
  if (place === 'card') focusFirstCard();
  else if (place === 'start') showStart();
  else if (place) showView(place);
}

/** Fills the store, and keeps it current for as long as the page lives. */
export async function connectStore(): Promise<void> {
  chaperone.onOverview(onOverview);
  chaperone.onDevices((devices) => useApp.setState({ devices }));
  chaperone.onRecord(() => useApp.setState((state) => ({ recordVersion: state.recordVersion + 1 })));
  chaperone.onDesktop((desktop) => useApp.setState({ desktop }));
  chaperone.onRaised(onRaised);
  const listing = refreshDevices();
  // If Chaperone cannot open, this fails for the same reason, which is shown once.
  listing.catch(() => undefined);
  try {
    const [, about, desktop] = await Promise.all([
      chaperone.overview().then(onOverview),
      chaperone.about(),
      chaperone.desktop(),
    ]);
    useApp.setState({ about, desktop });
  } catch (error) {
    useApp.setState({ failure: messageOf(error) });
    return;
  }
  attempt(listing);
  // adb may have been installed meanwhile, which nothing announces.
  window.addEventListener('focus', () => useApp.getState().devices?.problems.length && attempt(refreshDevices()));
}
