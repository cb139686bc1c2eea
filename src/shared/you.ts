/** Turns a sentence for the agent, or from an older record, to the person: "The person paused it." is "You paused it." */
export function toYou(sentence: string): string {
  return sentence
    .replace(/^The person (?=(?:[a-z]+ed|took|let|did) )/, 'You ')
    .replace(/^The person has /, 'You have ')
    .replace(/^You took back their /, 'You took back your ');
}

/** Where a result's first line stops giving the cause, and starts to advise the agent. */
const ADVICE =
  /^(.*?[."]) (?:The approval is void|The card was withdrawn|Ask (?:again|for it|the person)|Call [a-z]|Correct them|Do not|Nothing more will|Look at the screen|Look, and|Take a snapshot)[^"\n]*(?=\n|$)/;

/** Changes the cause in a result's message. A flow's comes after a line that says where it stopped. */
function withCause(message: string, change: (cause: string) => string): string {
  const [place = ''] = /^Stopped at step .*\n/.exec(message) ?? [];
  return place + change(message.slice(place.length));
}

export function withoutAdvice(message: string): string {
  return withCause(message, (cause) => cause.replace(ADVICE, '$1'));
}

/** A result's message as the person is told it. The lines after the cause are the phone's words, and stay as they are. */
export function causeIn(message: string): string {
  return withCause(withoutAdvice(message), (cause) =>
    toYou(cause)
      .replace(/^(.* )The person has (?=had the phone, so nothing was done\.$)/, '$1You have ')
      .replace(/^Nobody called resume/, 'The agent did not come back')
      .replace(/^(The approval lapsed, because) nobody called resume/, '$1 the agent did not come back')
      .replace(/^The call was cancelled/, 'The agent cancelled it'),
  );
}
