import { type ReactNode, type RefObject, useCallback, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { useHost } from './host';

export const IGNORE_INPUT_MS = 500;
const WATCH_EVERY_MS = 50;

/**
 * When the press behind the latest click began. It is taken from the whole page, because a finger's click goes to
 * what is under it when it lifts, which may not have been there when it came down.
 */
let clickBeganAt = 0;
let pointerDownAt: number | undefined;
addEventListener(
  'pointerdown',
  () => {
    pointerDownAt = performance.now();
  },
  true,
);
addEventListener(
  'pointercancel',
  () => {
    pointerDownAt = undefined;
  },
  true,
);
addEventListener(
  'click',
  ({ detail }) => {
    // A click from a key has a `detail` of 0.
    clickBeganAt = (detail > 0 && pointerDownAt) || performance.now();
    pointerDownAt = undefined;
  },
  true,
);

/** A card's position, size and text, leaving out its clock and the person's own scrolling. Bringing the window up counts as a move. */
function appearanceOf(card: HTMLElement | null, timesRaised: number): string {
  if (!card) return '';
  const { x, y, width, height } = card.getBoundingClientRect();
  let scrolled = 0;
  for (let around = card.parentElement; around; around = around.parentElement) scrolled += around.scrollTop;
  const clock = card.querySelector('.card-age')?.textContent ?? '';
  return (
    [x + window.screenX, y + scrolled + window.screenY, width, height, timesRaised].map(Math.round).join() +
    card.textContent.replace(clock, '')
  );
}

/** `settled` is for rendering. `isSettled` measures again, to catch a move since the last poll. */
function useSettled(card: RefObject<HTMLElement | null>): { settled: boolean; isSettled(at?: number): boolean } {
  const { timesRaised } = useHost();
  const [settled, setSettled] = useState(false);
  const last = useRef({ appearance: '', since: Number.POSITIVE_INFINITY });
  const isSettled = useCallback(
    (at?: number) => {
      const appearance = appearanceOf(card.current, timesRaised());
      if (appearance !== last.current.appearance) last.current = { appearance, since: performance.now() };
      const settlesAt = last.current.since + IGNORE_INPUT_MS;
      const now = performance.now();
      setSettled(now >= settlesAt);
      return (at ?? now) >= settlesAt;
    },
    [card, timesRaised],
  );
  // So that the button does not look ready for a moment after a change that React itself made.
  useLayoutEffect(() => void isSettled());
  useEffect(() => {
    isSettled();
    const timer = setInterval(() => isSettled(), WATCH_EVERY_MS);
    return () => clearInterval(timer);
  }, [isSettled]);
  return { settled, isSettled };
}

interface Props {
  card: RefObject<HTMLElement | null>;
  /** False while the card is loading, or has been answered. */
  ready: boolean;
  /** Drawn small and plain, beside the card's main answer. */
  minor?: boolean;
  onPress(): void;
  children: ReactNode;
}

/**
 * The button that says yes. A press that began within 500 ms of its card appearing, moving or changing was meant
 * for something else, and so was a key that is being held down. It is marked as disabled but keeps the focus.
 */
export function GuardedButton({ card, ready, minor, onPress, children }: Props): ReactNode {
  const { settled, isSettled } = useSettled(card);
  const beganTooSoon = useRef(false);
  return (
    <button
      type="button"
      className={minor ? 'button' : 'button card-yes'}
      data-size={minor ? 'small' : undefined}
      aria-disabled={!(settled && ready)}
      onPointerDown={() => {
        beganTooSoon.current = !isSettled();
      }}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        beganTooSoon.current = event.repeat || !isSettled();
      }}
      onClick={() => {
        if (ready && !beganTooSoon.current && isSettled(clickBeganAt)) onPress();
        beganTooSoon.current = false;
      }}
    >
      {children}
    </button>
  );
}
