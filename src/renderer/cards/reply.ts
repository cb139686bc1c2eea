import { type RefObject, useState } from 'react';
import type { Answer, Card } from '../../shared/session';
import { useTask } from '../ui/hooks';
import { useHost } from './host';

/** What the person has typed on a card, and the way to send it with an answer. */
export interface Reply {
  element: RefObject<HTMLElement | null>;
  message: string;
  setMessage(message: string): void;
  /** Absent until the person starts to correct the text to be typed. */
  text: string | undefined;
  setText(text: string | undefined): void;
  /** False while the card is loading, or its answer is on its way. */
  ready: boolean;
  error: string | undefined;
  send(answer: Answer): void;
}

export function useReply(card: Card, element: Reply['element'], isLoaded: boolean): Reply {
  const [message, setMessage] = useState('');
  const [text, setText] = useState<string>();
  const host = useHost();
  const task = useTask();
  const send = (given: Answer): void => {
    // The buttons are about to go, and the focus would be lost with them.
    element.current?.focus({ preventScroll: true });
    const answer = { ...given, message: message.trim() || undefined, ...(given.choice === 'approve' && { text }) };
    task.run(() => host.answer(card, answer));
  };
  const ready = isLoaded && !task.pending && text !== '';
  return { element, message, setMessage, text, setText, ready, error: task.error, send };
}
