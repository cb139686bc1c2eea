import { existsSync, readdirSync } from 'node:fs';
import { counted } from '../../shared/counted';
import { type Problem, sessionIdSchema } from '../../shared/timeline';
import { INDEX_CHAIN, type Metadata } from './chain/event';
import { keyPath } from './chain/signer';
import { sessionFolder, sessionsFolder } from './files';
import { Marker } from './marker';
import type { Store } from './store';

// An emptied or replaced database cannot say that anything is missing. The signing key and the sessions' folders can.

export type Loss = Extract<Metadata, { kind: 'loss' }>;

/** What the home folder shows of a record, apart from the database. */
export interface Traces {
  hadDatabase: boolean;
  sessions: string[];
}

/** The key is made before the database. This keeps a first start that fails in between from reading as a loss. */
export const firstStart = new Marker('audit.creating');

/** Call it before opening the database, or a session that begins meanwhile would look lost. */
export function findTraces(home: string): Traces {
  const names = existsSync(sessionsFolder(home)) ? readdirSync(sessionsFolder(home)) : [];
  const sessions = names.filter((name) => sessionIdSchema.safeParse(name).success);
  const hasOldKey = existsSync(keyPath(home)) && !firstStart.isSet(home);
  return { hadDatabase: hasOldKey || sessions.length > 0, sessions };
}

/** Sessions that have a folder, and that the database has never heard of. */
export function unknownSessions(store: Store, { sessions }: Traces): string[] {
  const known = new Set(store.sql<string>('SELECT id FROM chains WHERE id != ?').pluck().all(INDEX_CHAIN));
  const newest = [...known].sort().at(-1) ?? '';
  const mention = store.sql('SELECT 1 FROM events WHERE chain = ? OR (chain = ? AND instr(link, ?))');
  const startOf = (session: string): string => session.slice(0, session.lastIndexOf('-'));
  // Version 0.1 left an empty folder when a session failed to start.
  const neverBegan = (session: string): boolean =>
    startOf(session) < startOf(newest) && readdirSync(sessionFolder(store.home, session)).length === 0;
  return sessions.filter((id) => !known.has(id) && !mention.get(id, INDEX_CHAIN, id) && !neverBegan(id));
}

/** `at` is when a start found the loss and recorded it. */
export function lossProblem({ cause, sessions }: Loss, at?: number): Problem {
  const found = cause === 'emptied' ? 'missing or empty' : 'replaced by an older or a new one';
  const extent = sessions > 0 ? `at least ${counted(sessions, 'session')}` : 'whatever it held';
  const when = at === undefined ? '' : ` on ${new Date(at).toLocaleString('sv')}`;
  return { message: `Part of the record is lost: audit.db was found ${found}${when}, and ${extent} went with it.` };
}
