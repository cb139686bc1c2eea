import type { Observation } from '../../observe/observer';
import type { ShownNode } from '../../screen/query/nodes';
import { patternOf } from '../../system/java-pattern';
import { describeSelector } from '../format/describe';
import type { Selector } from '../format/selector';
import type { Driver, Wait } from './driver';
import { type Rules, Selection } from './select';

const HIDDEN_TEXT =
  'The answer could depend on text that is hidden from agents, and an agent wrote this flow or gave it values. Select by id, or have the person run a flow of their own.';

export interface Match {
  node: ShownNode;
  /** All the nodes of its screen. */
  nodes: ShownNode[];
  observation: Observation;
}

/** What one screen says of a selector. Where hidden text could change the answer, it is `untold`. */
type Finding = Match | 'absent' | 'untold';

/** Waits for a flow's selectors. Each wait's time counts from the last command that acted. */
export class Lookup {
  /** What the run has typed. A target that repeats one, as in a recorded search, means that very text. */
  readonly typed = new Set<string>();

  readonly #driver: Driver;
  readonly #guarded: boolean;

  /** `guarded` is set where an agent wrote the flow or gave it values. */
  constructor(driver: Driver, guarded: boolean) {
    this.#driver = driver;
    this.#guarded = guarded;
  }

  /** For something to touch. A recording holds its texts trimmed, and counts an index among those. */
  target(selector: Selector, observation: Observation): Match | undefined {
    return matchOf(this.#target(selector, observation));
  }

  search(selector: Selector, timeoutMs: number): Wait<Match> {
    const what = describeSelector(selector);
    return {
      summary: `Wait for ${what} to show`,
      failure: `Nothing matched ${what} within ${timeoutMs / 1000} s.`,
      timeoutMs: this.#driver.timeLeft(timeoutMs),
      find: (observation) => this.target(selector, observation),
      doubt: (observation) => doubtOf(this.#target(selector, observation)),
    };
  }

  /** On a smaller screen the keyboard covers what it did not when the flow was made. */
  async reach(selector: Selector, timeoutMs: number): Promise<Match> {
    const match = await this.#driver.locate(this.search(selector, timeoutMs));
    if (match.node.element?.obscured !== 'under keyboard') return match;
    await this.#driver.call('press', { key: 'hide_keyboard' });
    return this.#driver.locate(this.search(selector, timeoutMs));
  }

  async expect(selector: Selector, visible: boolean, timeoutMs: number): Promise<void> {
    const what = describeSelector(selector);
    const find = (observation: Observation): Finding => this.#find(selector, observation, { trimmed: false });
    await this.#driver.wait<unknown>({
      ...this.search(selector, timeoutMs),
      summary: `Check that ${what} ${visible ? 'shows' : 'does not show'}`,
      ...(!visible && { failure: `${what} still showed after ${timeoutMs / 1000} s.`, needsWhole: true }),
      find: (observation) => (visible ? matchOf(find(observation)) : find(observation) === 'absent' || undefined),
      doubt: (observation) => doubtOf(find(observation)),
    });
  }

  #target(selector: Selector, observation: Observation): Finding {
    const patternFor = (text: string): string => (this.typed.has(text) ? patternOf(text) : text);
    // A row under a bar counts for the index, but a scroll has to go on until it shows.
    const shows = ({ element }: ShownNode): boolean => element?.obscured !== 'under bar';
    const find = (trimmed: boolean): Finding => this.#find(selector, observation, { trimmed, patternFor }, shows);
    return (selector.index === undefined && matchOf(find(false))) || find(true);
  }

  #find(
    selector: Selector,
    observation: Observation,
    rules: Omit<Rules, 'guarded'>,
    fits = (_node: ShownNode): boolean => true,
  ): Finding {
    const selection = new Selection(observation, { ...rules, guarded: this.#guarded });
    const node = selection.find(selector).find(fits);
    if (selection.touchedHidden && (!node || selector.index !== undefined)) return 'untold';
    return node ? { node, nodes: selection.nodes, observation } : 'absent';
  }
}

function matchOf(finding: Finding): Match | undefined {
  return typeof finding === 'object' ? finding : undefined;
}

function doubtOf(finding: Finding): string | undefined {
  return finding === 'untold' ? HIDDEN_TEXT : undefined;
}
