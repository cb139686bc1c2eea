import type { ReactNode } from 'react';
import { counted } from '../../shared/counted';
import { type Waiting, waitingCards, waitingIds } from '../../shared/waiting';
import { SCREEN_CHANGED } from './changes';

/** Announces cards to a screen reader. It does not move the focus, so that a stray key cannot answer one. */
export function CardAnnouncer({ overview }: { overview: Waiting }): ReactNode {
  const [cards, waiting] = [waitingCards(overview), waitingIds(overview)];
  const newest = waiting.at(-1);
  return (
    <div className="visually-hidden" aria-live="assertive">
      {newest && <p key={newest}>{counted(waiting.length, 'request')} waiting for your answer.</p>}
      {cards.map(({ id, changes }) => changes && <p key={id}>{SCREEN_CHANGED}.</p>)}
    </div>
  );
}
