import { type RefObject, useEffect } from 'react';
import { useApp } from '../store';

/** The card takes the focus, not one of its buttons, so that a stray key cannot answer it. */
export function useFocusWhenAsked(id: string, card: RefObject<HTMLElement | null>): void {
  const isAsked = useApp((state) => state.cardToFocus === id);
  useEffect(() => {
    if (!isAsked) return;
    card.current?.focus();
    useApp.setState({ cardToFocus: undefined });
  }, [isAsked, card]);
}
