import type { SessionView } from '../../shared/session';
import type { Supervisor } from '../session/supervisor';
import { log } from '../system/log';

function stateOf({ id, device, link, hold, problem }: SessionView): Parameters<typeof log>[1] {
  return {
    session: id,
    platform: device.platform,
    simulated: device.simulated,
    connected: link.connected,
    slow: link.routes.filter(({ fast }) => !fast).map(({ job }) => job),
    hold,
    halted: problem !== undefined,
  };
}

/** Logs each change in a session's state, and in the number of agents and cards. */
export function logChanges(supervisor: Supervisor): void {
  let before = { sessions: new Map<string, string>(), agents: 0, cards: 0 };
  supervisor.events.on('change', () => {
    const overview = supervisor.overview();
    const sessions = new Map<string, string>();
    for (const session of overview.sessions) {
      const state = stateOf(session);
      sessions.set(session.id, JSON.stringify(state));
      if (sessions.get(session.id) !== before.sessions.get(session.id)) log('session', state);
    }
    for (const session of before.sessions.keys()) if (!sessions.has(session)) log('session-ended', { session });
    const counts = { agents: overview.agents.length, cards: overview.cards.length };
    if (counts.agents !== before.agents || counts.cards !== before.cards) log('counts', counts);
    before = { sessions, ...counts };
  });
}
