import { isPrivateEntry } from '../policy/privacy/entry';
import type { Judgement } from './judge';
import type { Result } from './result';

/** The outcome of the action that the agent asked for. The corrected one is recorded after it. */
export const CORRECTED: Result = { status: 'failed', message: 'The text was corrected on the card.', withdrawn: true };

/** What the agent is told. The person may have put in a password, which the agent must not learn. */
export function correctionWords({ action, observation }: Judgement, text: string): string {
  const field = action.kind === 'type' ? action.field : undefined;
  return field && !isPrivateEntry(text, field, observation.screen)
    ? `The person corrected the text to: ${JSON.stringify(text)}`
    : 'The person corrected the text. It may be private, so you are not shown it.';
}

/** The new judgement with the old text and verdict, so that a re-check finds only what else has changed. */
export function apartFromCorrection(asked: Judgement, now: Judgement): Judgement {
  if (asked.action.kind !== 'type' || now.action.kind !== 'type') return now;
  return { ...now, action: { ...now.action, text: asked.action.text }, verdict: asked.verdict };
}
