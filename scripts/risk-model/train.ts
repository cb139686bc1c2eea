import { writeFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { ngramsOf, softmax, weigh } from '../../src/main/policy/risk/ngrams';
import { LANGUAGES } from '../../src/main/policy/risk/vocabulary';
import { type Example, examplesIn, withOtherObjects } from './examples';

const RISK_WEIGHTS = 2 ** 22;
const WEIGHTS_PER_KIND = 2 ** 18;
const PASSES = 3;
const LEARNING_RATE = 0.6;
/** Not learnt, so that words unlike any in training come out as harmless. */
const RISK_BIAS = -4;
/** Weights are stored in steps, and small ones as zero. Most are small, so the table packs well. */
const STEP = 0.25;
const SMALLEST_KEPT = 0.45;
/** A miss costs more than a needless card. */
const RISKY_WEIGHT = 3;

/** Seeded, so that the same sources give the same weights. */
let seed = 1;
function random(): number {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}

/** A linear model that learns by AdaGrad. */
class Learner {
  readonly #bias: number;
  readonly #weights: Float32Array;
  readonly #squares: Float32Array;

  constructor(size: number, bias = 0) {
    this.#bias = bias;
    this.#weights = new Float32Array(size);
    this.#squares = new Float32Array(size).fill(0.1);
  }

  score(ngrams: number[]): number {
    return this.#bias + weigh(ngrams, this.#weights);
  }

  correct(ngrams: number[], error: number): void {
    const gradient = error / Math.sqrt(ngrams.length);
    for (const ngram of ngrams) {
      const index = ngram % this.#weights.length;
      this.#squares[index] += gradient ** 2;
      this.#weights[index] -= (LEARNING_RATE * gradient) / Math.sqrt(this.#squares[index]);
    }
  }

  toJSON() {
    const bytes = Int8Array.from(this.#weights, (weight) =>
      Math.abs(weight) < SMALLEST_KEPT ? 0 : Math.max(-127, Math.min(127, Math.round(weight / STEP))),
    );
    return { bias: this.#bias, step: STEP, weights: deflateSync(bytes, { level: 9 }).toString('base64') };
  }
}

function train(examples: Example[]) {
  const risky = new Learner(RISK_WEIGHTS, RISK_BIAS);
  const kinds = Object.keys(LANGUAGES[0].risky).map((kind) => [kind, new Learner(WEIGHTS_PER_KIND)] as const);
  const rows = examples.map(({ text, labels }) => ({ ngrams: ngramsOf(text), labels, place: 0 }));
  for (let pass = 0; pass < PASSES; pass++) {
    for (const row of rows) row.place = random();
    for (const { ngrams, labels } of rows.sort((a, b) => a.place - b.place)) {
      const named = labels.filter((label) => label !== 'harmless');
      // Where one text translates both a command and a harmless string, the command counts twice.
      const wanted = (2 * named.length) / (named.length + labels.length);
      const weight = Math.sqrt(labels.length) * (named.length > 0 ? RISKY_WEIGHT : 1);
      risky.correct(ngrams, (1 / (1 + Math.exp(-risky.score(ngrams))) - wanted) * weight);
      if (named.length === 0) continue;
      const chances = softmax(kinds.map(([, learner]) => learner.score(ngrams)));
      kinds.forEach(([kind, learner], index) => {
        learner.correct(ngrams, chances[index] - named.filter((label) => label === kind).length / named.length);
      });
    }
  }
  return { risky, kinds: Object.fromEntries(kinds) };
}

const [clones, output] = process.argv.slice(2);
const examples = examplesIn(clones, random);
writeFileSync(output, `${JSON.stringify(train([...examples, ...withOtherObjects(examples, random)]), null, 2)}\n`);
console.log(`Wrote ${output} from ${examples.length} distinct texts.`);
