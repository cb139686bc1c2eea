import { centreOf, type Direction, type Point, pictureSize, scalePoint } from '../../../shared/geometry';
import type { Observation } from '../../observe/observer';
import type { ShownNode } from '../../screen/query/nodes';
import { focusedField } from '../../screen/query/target';
import { renderSnapshot } from '../../screen/render/text';
import { type Action, OPTIONAL_LOOKUP_MS, type Press, type Selector } from '../format/commands';
import { describeSelector } from '../format/describe';
import type { Place } from '../format/values';
import { type Driver, StepFailure, type Wait } from './driver';
import { finderFor } from './select';

const PRESSES: Record<Press, object> = { tap: {}, double: { count: 2 }, long: { hold_ms: 1000 } };
/** How long a field may take to get the focus, or a list that has ended to load more. */
const SETTLING_MS = 2000;
/** The most of a scroll's time that one swipe uses up, so that a wait for the person does not. */
const LONGEST_SWIPE_MS = 2000;
/** For `centerElement`, the most of the screen that may lie ahead of a target. */
const CENTRED = 0.7;
/** How near the screen's edge a swipe from a target ends, as a share of the screen. */
const MARGIN = 0.1;

type Of<Kind extends Action['kind']> = Extract<Action, { kind: Kind }>;

interface Match {
  node: ShownNode;
  observation: Observation;
}

/** What a command may need from the flow around it. */
export interface Surroundings {
  /** That of the file that the command is in. */
  appId: string;
  /** The stored secret that an `inputText` stands for. */
  secret?: string;
  /** Lasts for the run. Scripts read `copiedText`, so only text that an agent may see belongs in it. */
  memory: { copiedText?: string };
  /** A file of the workspace, by its path from the command's file. Throws a PlainError if it is not one. */
  file(path: string): Buffer;
}

/** Turns each command into calls of the tools. Its placeholders have been filled in. */
export class Commands {
  readonly #driver: Driver;

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  /** Throws a StepFailure unless it was done. */
  async perform(step: Action, around: Surroundings): Promise<void> {
    const driver = this.#driver;
    switch (step.kind) {
      case 'launch':
        return this.#launch(step, around);
      case 'stop':
        return driver.call('stop_app', { app: step.app ?? around.appId });
      case 'tap':
        return driver.call('tap', {
          ...aimAt(await this.#reach(step.selector, step.timeoutMs)),
          ...PRESSES[step.press],
        });
      case 'tap-point':
        return driver.call('tap', { ...pixelAt(step.point, await this.#look()), ...PRESSES[step.press] });
      case 'type':
        return this.#type(step, around);
      case 'erase':
        return this.#erase(step.count);
      case 'key':
        return driver.call('press', { key: step.key });
      case 'swipe':
        return this.#swipe(step);
      case 'stroke':
        return driver.call('swipe', stroke(step.start, step.end, await this.#look()));
      case 'scroll-to':
        return this.#scrollTo(step);
      case 'link':
        return driver.call('open_url', { url: step.url });
      case 'expect':
        return this.#expect(step);
      case 'screenshot':
        return driver.call('screenshot', {});
    }
  }

  /** For `when` and `while`. Throws a StepFailure where the screen cannot tell. */
  async holds(selector: Selector, visible: boolean): Promise<boolean> {
    try {
      await this.#expect({ kind: 'expect', visible, selector, timeoutMs: this.#driver.timeLeft(OPTIONAL_LOOKUP_MS) });
      return true;
    } catch (error) {
      if (error instanceof StepFailure && error.mismatch) return false;
      throw error;
    }
  }

  async #launch({ app: named, stop, clear }: Of<'launch'>, { appId }: Surroundings): Promise<void> {
    const app = named ?? appId;
    if (clear) await this.#driver.call('manage_app', { action: 'clear_data', app });
    if (stop) await this.#driver.stopBeforeLaunch(app);
    await this.#driver.call('launch_app', { app });
  }

  #look(): Promise<Observation> {
    return this.#driver.locate({
      summary: 'Read the screen',
      failure: '',
      timeoutMs: SETTLING_MS,
      find: (observation) => observation,
    });
  }

  #search(selector: Selector, timeoutMs: number): Wait<Match> {
    const finder = finderFor(selector);
    const what = describeSelector(selector);
    return {
      summary: `Wait for ${what} to show`,
      failure: `Nothing matched ${what} within ${timeoutMs / 1000} s.`,
      timeoutMs,
      find(observation) {
        const node = finder(observation);
        return node && { node, observation };
      },
    };
  }

  /** On a smaller screen the keyboard covers what it did not when the flow was made. */
  async #reach(selector: Selector, timeoutMs: number): Promise<Match> {
    const search = this.#search(selector, timeoutMs);
    const match = await this.#driver.locate(search);
    if (match.node.element?.obscured !== 'under keyboard') return match;
    await this.#driver.call('press', { key: 'hide_keyboard' });
    return this.#driver.locate(search);
  }

  async #type({ text }: Of<'type'>, { secret }: Surroundings): Promise<void> {
    if (secret || text !== '') await this.#driver.call('type', secret ? { secret } : { text });
  }

  async #erase(count: number): Promise<void> {
    const { field, length } = await this.#driver.locate({
      summary: 'Wait for a field to have the focus',
      failure: 'No field has the focus.',
      timeoutMs: SETTLING_MS,
      find({ screen, raw }) {
        const field = focusedField(screen);
        return field && { field, length: raw.lengthOf(field) ?? 0 };
      },
    });
    if (length === 0) return;
    if (length <= count) {
      return this.#driver.call('type', { clear: true }).catch((error: unknown) => {
        // Where the phone reports no hint, an empty field's placeholder passes for text that would not go.
        const result = error instanceof StepFailure ? error.result : undefined;
        const isUnchanged =
          result?.status === 'failed' && result.action && result.after?.raw.lengthOf(field) === length;
        if (!isUnchanged || field.label !== '') throw error;
      });
    }
    for (let erased = 0; erased < count; erased++) await this.#driver.call('press', { key: 'delete' });
  }

  async #swipe({ direction, selector, timeoutMs }: Of<'swipe'>): Promise<void> {
    const from = selector && (await this.#reach(selector, timeoutMs));
    await this.#driver.call('swipe', from ? swipeFrom(from, direction) : { direction });
  }

  async #scrollTo({ direction, selector, timeoutMs, centre }: Of<'scroll-to'>): Promise<void> {
    const search = this.#search(selector, SETTLING_MS);
    let [spent, before, stuck] = [0, '', 0];
    while (spent < timeoutMs && stuck < 2) {
      const started = performance.now();
      const observation = await this.#look();
      const match = search.find(observation);
      if (match && !(centre && wayLeft(match, direction) > CENTRED)) return;
      const now = renderSnapshot(observation.screen, { bounds: true }).text;
      stuck = now === before ? stuck + 1 : 0;
      before = now;
      await this.#driver.call('swipe', { direction });
      spent += Math.min(performance.now() - started, LONGEST_SWIPE_MS);
    }
    await this.#driver.locate({
      ...search,
      failure: `Scrolling did not bring ${describeSelector(selector)} into view.`,
    });
  }

  async #expect({ visible, selector, timeoutMs }: Of<'expect'>): Promise<void> {
    const search = this.#search(selector, timeoutMs);
    const what = describeSelector(selector);
    if (visible) return void (await this.#driver.wait({ ...search, summary: `Check that ${what} shows` }));
    await this.#driver.wait({
      summary: `Check that ${what} does not show`,
      failure: `${what} still showed after ${timeoutMs / 1000} s.`,
      timeoutMs,
      needsWhole: true,
      find: (observation) => (search.find(observation) ? undefined : observation),
    });
  }
}

/** By ref, which the gate holds to the element's identity. A bare layout is tapped in its middle, as Maestro does. */
function aimAt({ node: { element, bounds }, observation }: Match): { ref: string } | Point {
  if (element && element.role !== 'list' && element.role !== 'web') return { ref: element.ref };
  return pixelAt({ ...centreOf(bounds), percent: false }, observation);
}

/** The share of the screen between the middle of a target and the edge that the finger moves towards. */
function wayLeft({ node, observation }: Match, direction: Direction): number {
  const [{ x, y }, { width, height }] = [centreOf(node.bounds), observation.screen.state.size];
  return { up: y / height, down: 1 - y / height, left: x / width, right: 1 - x / width }[direction];
}

/** A list or a row is swiped by ref. Anything smaller, such as a sheet's handle, is pulled towards the screen's edge. */
function swipeFrom(match: Match, direction: Direction): Record<string, unknown> {
  const { node, observation } = match;
  const { size } = observation.screen.state;
  const side = direction === 'up' || direction === 'down' ? 'height' : 'width';
  const { element } = node;
  if (element && (element.bounds[side] >= size[side] / 2 || (side === 'height' && node.scrolls)))
    return { direction, ref: element.ref };
  const way = wayLeft(match, direction);
  const travel = Math.max(way - MARGIN, way / 2) * size[side] * (direction === 'up' || direction === 'left' ? -1 : 1);
  const from = centreOf(node.bounds);
  const to = side === 'height' ? { ...from, y: from.y + travel } : { ...from, x: from.x + travel };
  return stroke({ ...from, percent: false }, { ...to, percent: false }, observation);
}

function stroke(start: Place, end: Place, observation: Observation): Record<string, number> {
  const to = pixelAt(end, observation);
  return { ...pixelAt(start, observation), to_x: to.x, to_y: to.y };
}

/** In the pixels of a screenshot, which the tools take. */
function pixelAt({ percent, ...point }: Place, { screen }: Observation): Point {
  const picture = pictureSize(screen.state.size);
  if (!percent) return scalePoint(point, screen.state.size, picture);
  const { x, y } = scalePoint(point, { width: 100, height: 100 }, picture);
  return { x: Math.min(x, picture.width - 1), y: Math.min(y, picture.height - 1) };
}
