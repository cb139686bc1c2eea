import type { FlowRun } from '../../../shared/flow';
import { type Case, detailsOf, hasPassed, outcomeOf, tally, verdictWords } from '../../flows/suite/results';
import type { Runner } from '../../flows/suite/schedule';
import { printable } from '../../system/terminal';
import type { SessionRunner } from './session-runner';

export interface Progress {
  started(each: Case, runner: Runner): void;
  moved(run: FlowRun, runner: SessionRunner): void;
  ended(each: Case, willRetry: boolean): void;
  summary(): void;
}

const INDENT = ' '.repeat(8);
const line = (word: string, text: string): string => `${word.padEnd(7)} ${text}`;

function print(...lines: string[]): void {
  for (const text of lines) console.log(printable(text));
}

function problemLines(each: Case): string[] {
  return detailsOf(outcomeOf(each))
    .split('\n')
    .filter(Boolean)
    .map((text) => INDENT + text);
}

/** For one flow: a line for each step as it ends, and what its scripts print. */
export class StepProgress implements Progress {
  readonly #states = new Map<string, string>();
  #logged = 0;

  started(): void {
    this.#states.clear();
    this.#logged = 0;
  }

  moved({ steps, log }: FlowRun, runner: SessionRunner): void {
    print(
      ...log.slice(this.#logged).flatMap((text) =>
        runner
          .hide(text)
          .split('\n')
          .map((part) => line('log', part)),
      ),
    );
    this.#logged = log.length;
    for (const { number, text, state } of steps) {
      const hasEnded = state !== 'waiting' && state !== 'running' && state !== this.#states.get(number);
      this.#states.set(number, state);
      if (hasEnded) print(line(state, `${number}. ${runner.hide(text)}`));
    }
  }

  ended(each: Case, willRetry: boolean): void {
    if (willRetry) print(line('retry', `Attempt ${each.attempts.length} did not pass.`), ...problemLines(each));
    else if (each.attempts.length > 1)
      print(`The flow ${hasPassed(each) ? 'passed' : 'stopped'} on attempt ${each.attempts.length}.`);
  }

  summary(): void {}
}

/** For a suite: a line as each flow starts and ends. On a terminal, one more line below them shows the steps under way. */
export class SuiteProgress implements Progress {
  readonly #cases: Case[];
  readonly #steps = new Map<string, string>();
  #ended: number;

  constructor(cases: Case[]) {
    this.#cases = cases;
    const refused = cases.filter(({ unrun }) => unrun);
    this.#ended = refused.length;
    for (const each of refused) print(line('refused', each.name), ...problemLines(each));
  }

  started({ name, attempts }: Case, { id }: Runner): void {
    this.#print(line('started', `${name}, on ${id}${attempts.length > 0 ? `, attempt ${attempts.length + 1}` : ''}`));
  }

  moved({ steps }: FlowRun, runner: SessionRunner): void {
    const step = steps.findLast(({ state }) => state === 'running');
    if (step) this.#steps.set(runner.id, `${runner.id}: ${step.number}. ${runner.hide(step.text)}`);
    this.#print();
  }

  ended(each: Case, willRetry: boolean): void {
    const { device = '', seconds = 0 } = each.attempts.at(-1) ?? {};
    this.#steps.delete(device);
    const place = willRetry ? 'will be tried again' : `${++this.#ended} of ${this.#cases.length}`;
    const attempt = each.attempts.length > 1 ? `, on attempt ${each.attempts.length}` : '';
    const text = `${each.name}${attempt} (${seconds.toFixed(1)} s, ${place})`;
    this.#print(line(outcomeOf(each).verdict, text), ...problemLines(each));
  }

  summary(): void {
    this.#steps.clear();
    const notable = this.#cases.filter((each) => !hasPassed(each) || each.attempts.length > 1);
    const lines = notable.map((each) => {
      const why = outcomeOf(each).problem?.split('\n', 2).join(' ') ?? '';
      return `  ${each.name} (${each.file}): ${verdictWords(each)}. ${why}`.trimEnd();
    });
    this.#print('', tally(this.#cases), ...lines);
  }

  #print(...lines: string[]): void {
    const { stdout } = process;
    const isLive = stdout.isTTY && process.env.TERM !== 'dumb';
    if (isLive) stdout.write('\r\x1b[K');
    print(...lines);
    // Wrapping is off while this is written, so that it stays one line that the next call can erase.
    if (isLive && this.#steps.size > 0)
      stdout.write(`\x1b[?7l${INDENT}${printable([...this.#steps.values()].join('  |  '))}\x1b[?7h`);
  }
}
