import { buildEntry, unfinishedOutcome } from '../entry';
import type { EventRow } from '../store';
import type { Chains } from './chains';

/** Gives each unfinished action its outcome, then ends the chain. Call it inside `store.write`. */
export function closeSession(chains: Chains, session: string, text: string, interrupted: boolean): void {
  const { store } = chains;
  const kind = (table: string): string => `iif(json_valid(${table}.link), ${table}.link ->> '$.meta.kind', NULL)`;
  const sql = `SELECT * FROM events AS first WHERE chain = ? AND step IS NULL AND ${kind('first')} = 'intent'
    AND NOT EXISTS (SELECT 1 FROM events AS later
      WHERE later.chain = first.chain AND later.step = first.seq AND ${kind('later')} = 'outcome')
    ORDER BY seq`;
  for (const first of store.sql<EventRow>(sql).all(session)) {
    const { status, message } = unfinishedOutcome(buildEntry(store.withFollowUps(first)));
    chains.append(session, { meta: { kind: 'outcome', status }, step: first.seq, content: { text: message } });
  }
  chains.append(session, { meta: { kind: 'end', interrupted }, content: { text } });
}
