/** Turns a sentence for the agent, or from an older record, to the person: "The person paused it." is "You paused it." */
export function toYou(sentence: string): string {
  return sentence
    .replace(/^The person (?=(?:[a-z]+ed|took|let|did) )/, 'You ')
    .replace(/^You took back their /, 'You took back your ');
}
