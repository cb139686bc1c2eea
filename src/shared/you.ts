/** Turns a sentence for the agent, or from an older record, to the person: "The person paused it." is "You paused it." */
export function toYou(sentence: string): string {
  return sentence
    .replace(/^The person (?=(?:[a-z]+ed|took|let|did) )/, 'You ')
    .replace(/^You took back their /, 'You took back your ');
}

/** Where a result's first line stops giving the cause, and starts to advise the agent. */
const ADVICE =
  /^(.*?[."]) (?:The approval is void|The card was withdrawn|Ask again|Do not|Nothing more will|Look at the screen|Look, and|Take a snapshot)[^"\n]*(?=\n|$)/;

/** A result's message as the person is told it. The lines after the first are the phone's words, and stay as they are. */
export function causeIn(message: string): string {
  return toYou(message.replace(ADVICE, '$1'))
    .replace(/^Nobody called resume/, 'The agent did not come back')
    .replace(/^(The approval lapsed, because) nobody called resume/, '$1 the agent did not come back')
    .replace(/^The call was cancelled/, 'The agent cancelled it');
}
