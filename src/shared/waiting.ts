import type { Card, Overview } from './session';

/** The cards that still need the person's answer, oldest first. */
export function waitingCards({ cards }: Overview): Card[] {
  return cards.filter(({ state }) => state === 'waiting');
}

/** The ids of all that waits for the person: cards, and requests for a session. */
export function waitingIds(overview: Overview): string[] {
  return [...waitingCards(overview), ...overview.sessionRequests].map(({ id }) => id);
}
