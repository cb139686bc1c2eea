import type { Card } from '../../shared/session';

/** What the person has typed on a card. */
export interface Draft {
  message: string;
  /** Absent until the person starts to correct the text to be typed. */
  text?: string;
}

/** Those not yet sent, by their card's id. They outlive the card, which may be shown again or come back as another. */
const unsent = new Map<string, Draft & { card: Card }>();

function comesBack(old: Card, card: Card): boolean {
  const isSameAgent = old.session === card.session && old.agent === card.agent && old.key === card.key;
  const asksTheSame = old.summary === card.summary && (card.kind === 'action' || old.claim === card.claim);
  return isSameAgent && old.kind === card.kind && (asksTheSame || card.changes !== undefined);
}

export function draftFor(card: Card): Draft {
  const kept = unsent.get(card.id) ?? [...unsent.values()].findLast((each) => comesBack(each.card, card));
  return { message: kept?.message ?? '', text: kept?.card.text === card.text ? kept?.text : undefined };
}

export function dropDraft(card: Card): void {
  for (const [id, kept] of unsent) if (id === card.id || comesBack(kept.card, card)) unsent.delete(id);
}

export function keepDraft(card: Card, draft: Draft): void {
  dropDraft(card);
  if (draft.message !== '' || draft.text !== undefined) unsent.set(card.id, { ...draft, card });
}
