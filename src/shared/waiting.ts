import type { Card, Overview } from './session';

export type Waiting = Pick<Overview, 'cards' | 'sessionRequests'>;

/** The cards that still need the person's answer, oldest first. */
export function waitingCards({ cards }: Waiting): Card[] {
  return cards.filter(({ state }) => state === 'waiting');
}

/** The ids of all that waits for the person: cards, and requests for a session. */
export function waitingIds(overview: Waiting): string[] {
  return [...waitingCards(overview), ...overview.sessionRequests].map(({ id }) => id);
}
