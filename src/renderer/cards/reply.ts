import { type RefObject, useState } from 'react';
import type { Answer, Card } from '../../shared/session';
import { useTask } from '../ui/hooks';
import { type Draft, draftFor, dropDraft, keepDraft } from './drafts';
import { useHost } from './host';

/** What the person has typed on a card, and the way to send it with an answer. */
export interface Reply extends Draft {
  element: RefObject<HTMLElement | null>;
  setMessage(message: string): void;
  setText(text: string | undefined): void;
  /** False while the card is loading, or its answer is on its way. */
  ready: boolean;
  error: string | undefined;
  send(answer: Answer): void;
}

export function useReply(card: Card, element: Reply['element'], isLoaded: boolean): Reply {
  const [draft, setDraft] = useState(() => draftFor(card));
  const { message, text } = draft;
  const change = (part: Partial<Draft>): void => {
    keepDraft(card, { ...draft, ...part });
    setDraft({ ...draft, ...part });
  };
  const host = useHost();
  const task = useTask();
  const send = (given: Answer): void => {
    // The buttons are about to go, and the focus would be lost with them.
    element.current?.focus({ preventScroll: true });
    const answer = { ...given, message: message.trim() || undefined, ...(given.choice === 'approve' && { text }) };
    task.run(() => host.answer(card, answer).then(() => dropDraft(card)));
  };
  const ready = isLoaded && !task.pending && text !== '';
  return {
    ...draft,
    element,
    setMessage: (typed) => change({ message: typed }),
    setText: (typed) => change({ text: typed }),
    ready,
    error: task.error,
    send,
  };
}
