import { PlainError } from '../../shared/errors';
import type { Answer, Card } from '../../shared/session';

/** Characters that a phone may take for Enter or Tab. */
const KEYS = /[\p{Cc}\u2028\u2029]/gu;

/** Throws unless the card offers this answer. */
export function checkAnswer(card: Card, answer: Answer): void {
  if (!offers(card, answer)) throw new PlainError('This request cannot be answered in that way.');
  if (answer.choice !== 'approve' || answer.text === undefined) return;
  if (!answer.text.isWellFormed()) throw new PlainError('The corrected text holds half of a character.');
  const before: string[] = card.text?.match(KEYS) ?? [];
  for (const key of answer.text.match(KEYS) ?? []) {
    if (!before.includes(key))
      throw new PlainError('A correction cannot add a line break or a tab, since that could send the text.');
    before.splice(before.indexOf(key), 1);
  }
}

function offers({ kind, choices = [], text, doable }: Card, answer: Answer): boolean {
  switch (answer.choice) {
    case 'deny':
      return true;
    case 'approve':
      return kind !== 'question' && (answer.text === undefined || text !== undefined);
    case 'self':
      return doable === true;
    case 'answer':
      return (
        kind === 'question' && (answer.pick === undefined ? !!answer.message?.trim() : answer.pick < choices.length)
      );
  }
}

/** The person's message as an agent is given it. */
export function personSays(message: string | undefined): string | undefined {
  return message?.trim() ? `The person says: ${message.trim()}` : undefined;
}
