import { type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import type { Card } from '../../shared/session';
import { ApprovalCard } from '../cards/card';
import { useFocusWhenAsked } from '../cards/focus';
import { VoidNotice } from '../cards/void-notice';
import './queue.css';
import { showSession, useApp } from '../store';
import { Notice } from '../ui/status';
import { HoldNotice } from './hold-notice';
import { nameAmong } from './names';
import { On } from './on';

/** Long enough that a pointer passing over a card does not switch the mirror. */
const DWELL_MS = 200;

/** Switches the mirror unless the person is using it: a click or a key meant for one phone must not reach another. */
function showUnlessMirrorInUse(session: string): void {
  if (!document.querySelector('.mirror:hover, .mirror-input:focus')) showSession(session);
}

/** The mirror switches to a card's phone when it is pointed at, pressed or focused. */
function QueueItem({ card, device, first }: { card: Card; device?: string; first: boolean }): ReactNode {
  const { session } = card;
  const group = useRef<HTMLDivElement>(null);
  useFocusWhenAsked(card.id, group);
  const dwell = useRef<number>(undefined);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => () => clearTimeout(dwell.current), []);
  // When a focused card is removed, the focus moves to the queue, never to the next card's buttons.
  useLayoutEffect(() => {
    const place = element.current;
    // A card that comes back while a message is being typed takes the rest of it.
    const message = place?.querySelector<HTMLInputElement>('.card-verdict input');
    if (message?.value && document.activeElement?.matches('.queue')) message.focus({ preventScroll: true });
    return () => {
      if (place?.contains(document.activeElement)) place.closest<HTMLElement>('.queue')?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <div
      ref={element}
      data-first-card={first || undefined}
      onFocusCapture={() => showSession(session)}
      onPointerDownCapture={() => showSession(session)}
      // Entering is not enough: a card can appear under a pointer that is at rest.
      onPointerMove={() => {
        dwell.current ??= window.setTimeout(() => showUnlessMirrorInUse(session), DWELL_MS);
      }}
      onPointerLeave={() => {
        clearTimeout(dwell.current);
        dwell.current = undefined;
      }}
    >
      <ApprovalCard ref={group} card={card} device={device} />
    </div>
  );
}

/**
 * Notices stand at the top and `children` scroll below them. The cards of all sessions stack up from the bottom edge,
 * the oldest lowest, so that its Approve is in the same place whatever the card holds.
 */
export function Queue({ children }: { children: ReactNode }): ReactNode {
  const { sessions, cards } = useApp((state) => state.overview);
  const stack = useRef<HTMLDivElement>(null);
  const [firstCard, firstSession] = [cards[0]?.id, cards[0]?.session];
  const settled = useRef(false);
  // Scrolling is safe here: a card that has just become first has appeared or moved, so Approve is ignoring input.
  useLayoutEffect(() => {
    if (firstCard) stack.current?.scrollTo({ top: 0 });
    if (firstSession && settled.current) showUnlessMirrorInUse(firstSession);
    settled.current = true;
  }, [firstCard, firstSession]);
  return (
    <section className="queue" aria-label="Requests and activity" tabIndex={-1}>
      <div className="queue-notices session-column">
        {sessions.map((session) => {
          const name = nameAmong(session.id, sessions);
          const helping = cards.some((card) => card.session === session.id && card.kind === 'help');
          return session.problem ? (
            <Notice
              key={session.id}
              tone="danger"
              title={
                <>
                  Nothing can run
                  <On name={name} />
                </>
              }
            >
              {session.problem}
            </Notice>
          ) : (
            <HoldNotice key={session.id} session={session} name={name} helping={helping} />
          );
        })}
        {sessions.map(({ voidCard }) => voidCard && <VoidNotice key={voidCard.id} card={voidCard} />)}
      </div>
      <div ref={stack} className="queue-cards">
        {cards.map((card) => (
          <QueueItem
            key={card.id}
            card={card}
            device={nameAmong(card.session, sessions)}
            first={card.id === firstCard}
          />
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing that takes the focus */}
      <div className="session-side" tabIndex={0}>
        <div className="session-column">{children}</div>
      </div>
    </section>
  );
}
