import { inflateSync } from 'node:zlib';
import stored from '../../../../resources/risk-model/weights.json';
import { ngramsOf, softmax, spell, weigh } from './ngrams';
import type { Risk } from './vocabulary';

/** The log-odds above which a label is consequential. Other things than buttons often hold a name, so they need more. */
const RISKY_ABOVE = { button: -1.25, other: 1 };
/** The probability above which the kind is named. */
const KIND_ABOVE = 0.8;

/** Weights are stored as one byte each, in units of `step`. They are unpacked at first use, not at the start. */
function scorer({ bias, step, weights }: typeof stored.risky): (ngrams: number[]) => number {
  let decoded: Int8Array | undefined;
  return (ngrams) => {
    decoded ??= new Int8Array(inflateSync(Buffer.from(weights, 'base64')));
    return bias + step * weigh(ngrams, decoded);
  };
}

const riskOf = scorer(stored.risky);
const KINDS = Object.keys(stored.kinds) as Risk[];
const KIND_SCORERS = Object.values(stored.kinds).map(scorer);

/** The kind of consequential label that these words resemble, by logistic regression over their character n-grams. */
export function resembledKind(words: string[], isButton: boolean): Risk | 'unknown' | undefined {
  const spelled = spell(words);
  const ngrams = ngramsOf(spelled);
  if (!spelled || riskOf(ngrams) <= RISKY_ABOVE[isButton ? 'button' : 'other']) return undefined;
  const chances = softmax(KIND_SCORERS.map((score) => score(ngrams)));
  return KINDS[chances.findIndex((chance) => chance > KIND_ABOVE)] ?? 'unknown';
}
