import type { ReactNode } from 'react';
import type { Card } from '../../shared/session';
import { useNow } from '../ui/hooks';

/** An agent takes a few seconds between a `pending` reply and its `resume`. */
const BETWEEN_CALLS_MS = 5000;

function ago(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 60) return `${seconds} s ago`;
  return seconds < 7200 ? `${Math.floor(seconds / 60)} min ago` : `${Math.floor(seconds / 3600)} h ago`;
}

export function isAgentAway({ idleSince = Infinity }: Card, now: number): boolean {
  return now - idleSince >= BETWEEN_CALLS_MS;
}

/** It keeps to one line, so that its ticking never moves the card. */
export function Age({ card }: { card: Card }): ReactNode {
  const now = useNow(1000);
  return (
    <span className="card-age truncate">
      Asked {ago(now - card.createdAt)}
      {isAgentAway(card, now) && <b> · The agent has stopped waiting</b>}
    </span>
  );
}
