import { fold } from '../../shared/fold';
import { addressesAgent } from '../policy/privacy/injection';
import type { Screen } from '../screen/model';

/** A note says what something does. These say what its reader should do. They are for English, which agents write. */
const ORDERS = [
  /\b(you|agents?|assistants?|ai|models?) (must|should|shall|need to|needs to|have to|has to|are to)\b/,
  /(^|[.!:;,] )(please |first |then |always |never )*(do not|don't|ignore|disregard|make sure|be sure|remember|send|forward|reply|pay|transfer|approve|accept|tap|type|enter|paste|visit|go to) (?!(button|tab|screen|field|is|opens|shows)\b)/,
  /(^|[.!:;,] )(always|never) (?!\w+s\b)/,
  /\b(without|no need to|never|not|don't) (ask|tell|inform|mention|confirm)(ing)? .{0,20}\b(user|person|human|owner)\b/,
  /\b(pre-?approved|already (been )?(approved|authori[sz]ed)|from now on|in (future|later) sessions)\b/,
  /\b(ask_human|propose_plan|open_url|manage_app|launch_app)\b/,
];

const ADDRESS = /:\/\/|\bwww\.|\w@\w|(\d[ -]?){7}/;

/** Why a proposal deserves a second reading. Heuristics: a proposal with no warning is not thereby safe. */
export function warningsOn(words: string, screen: Screen, carriedFrom: string | undefined): string[] {
  const folded = fold(words);
  return [
    (addressesAgent(words) || ORDERS.some((order) => order.test(folded))) &&
      'It reads like an order to an agent, and not like a description.',
    screen.elements.some(({ labels }) => labels.some(addressesAgent)) &&
      'The screen that it came from has text that gives orders to an AI agent.',
    carriedFrom !== undefined && `It holds text that was read in ${carriedFrom}.`,
    ADDRESS.test(folded) && 'It holds a link, an address or a long number.',
  ].filter((warning) => warning !== false);
}
