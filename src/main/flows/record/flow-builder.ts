import { Document } from 'yaml';
import type { Key } from '../../../shared/device';
import { PlainError } from '../../../shared/errors';
import {
  type DemonstrationView,
  SECRET_PREFIX,
  secretVariable,
  type TypedValue,
  variableFrom,
} from '../../../shared/flow';
import type { Direction } from '../../../shared/geometry';
import type { Locator, StepTarget } from '../../../shared/record';
import { patternOf } from '../../system/java-pattern';
import { KEY_NAMES, OPPOSITE } from '../format/commands';
import type { AppName } from '../format/describe';
import { describeAnyStep } from '../format/outline';
import { MOST_STEPS } from '../format/parse';
import { placeholderFor, templateOf } from '../format/template';
import { parseFlow } from '../load';

/** A target in a list that reaches this far down may be out of view on a shorter screen. */
const LOW = 0.6;

export type TapTarget = Pick<StepTarget, 'locator' | 'area'>;
type Taps = 'tapOn' | 'doubleTapOn' | 'longPressOn';
/** Gives the YAML of a command, once it is known which typed values are variables. */
type Writer = (variables: (string | undefined)[]) => unknown;

/** Commands as they are gathered, from the mirror or from the timeline. It never holds a password. */
export class FlowBuilder {
  readonly values: TypedValue[] = [];

  readonly #writers: Writer[] = [];
  readonly #leftOut = new Set<string>();
  readonly #opened = new Set<string>();
  #appId: string | undefined;
  /** Scrolls not yet written, since a following tap can replace them with one `scrollUntilVisible`. */
  #scrolls: Direction[] = [];

  /** The first app that anything is done in is the flow's own. */
  noteApp(app: string | undefined): void {
    this.#appId ??= app;
    if (app) this.#opened.add(app);
  }

  leaveOut(what: string): void {
    this.#leftOut.add(what);
  }

  hasOpened(app: string): boolean {
    return this.#opened.has(app);
  }

  /** Unless told, an app is restarted the first time, so that every run begins alike. */
  launch(app: string, how: 'restart' | 'resume' = this.hasOpened(app) ? 'resume' : 'restart'): void {
    if (how === 'resume' && !this.hasOpened(app))
      this.leaveOut('An app was already on an inner page. Go to that page before you run the flow.');
    this.noteApp(app);
    const other = app === this.#appId ? undefined : app;
    if (how === 'resume') this.add({ launchApp: { appId: other, stopApp: false } });
    else this.add(other ? { launchApp: other } : 'launchApp');
  }

  tap(command: Taps, { locator, area }: TapTarget): void {
    if (!locator) {
      this.leaveOut(
        'A tap on something with neither id nor text is kept as a point, which may miss on another screen.',
      );
      const [x, y] = [area.x + area.width / 2, area.y + area.height / 2].map((share) => Math.round(share * 100));
      this.add({ [command]: { point: `${x}%, ${y}%` } });
      return;
    }
    const finger = this.#scrolls.at(-1) ?? (area.y + area.height > LOW ? 'up' : undefined);
    const seeks = finger && locator.scrolls && locator.index === undefined;
    const known = this.values.length;
    const selector: Writer = (variables) => selectorOf(locator, this.values.slice(0, known), variables);
    if (seeks) {
      if (this.#scrolls.every((each) => each === finger)) this.#scrolls = [];
      const direction = OPPOSITE[finger].toUpperCase();
      this.#push((variables) => ({ scrollUntilVisible: { element: selector(variables), direction } }));
    }
    this.#push((variables) => ({ [command]: selector(variables) }));
  }

  scroll(finger: Direction): void {
    this.#scrolls.push(finger);
  }

  swipe(finger: Direction, from: Locator | undefined): void {
    this.add({ swipe: { from: from && selectorOf(from, [], []), direction: finger.toUpperCase() } });
  }

  press(key: Key): void {
    const name = Object.entries(KEY_NAMES).find(([, each]) => each === key)?.[0];
    if (key === 'back') this.add('back');
    else if (key === 'hide_keyboard') this.add('hideKeyboard');
    else if (name) this.add({ pressKey: name });
    else this.leaveOut(`A flow cannot press ${key}.`);
  }

  /** Without `text`, the value becomes a parameter with no default. */
  type(field: string, text: string | undefined): void {
    const name = variableFrom(field).replace(SECRET_PREFIX, '') || 'TEXT';
    const taken = (variable: string): boolean => this.values.some((value) => value.variable === variable);
    let variable = name;
    for (let copy = 2; taken(variable); copy++) variable = `${name}_${copy}`;
    this.#typeValue({ field, variable, text, secret: false });
  }

  typeSecret(field: string, secretName: string): void {
    this.#typeValue({ field, variable: secretVariable(secretName || 'password'), secret: true });
  }

  add(command: unknown): void {
    this.#push(() => command);
  }

  view(appName?: AppName): DemonstrationView {
    const { steps, appId } = this.#isEmpty() ? { steps: [], appId: '' } : parseFlow(this.write([]), 'The recording');
    return { steps: steps.map((step) => describeAnyStep(step, appId, appName)), leftOut: [...this.#leftOut] };
  }

  /** `chosen` has the name of a variable for each typed value that is to be one. */
  write(chosen: (string | undefined)[]): string {
    if (this.#isEmpty()) throw new PlainError('Nothing was done that a flow can repeat.');
    const variables = this.values.map(({ text, variable, secret }, at) => {
      const name = chosen[at] ?? (text === undefined ? variable : undefined);
      return secret && name ? secretVariable(name) : name;
    });
    const presets = new Map<string, string>();
    for (const [at, { text }] of this.values.entries()) {
      const name = variables[at];
      if (!name || text === undefined) continue;
      if ((presets.get(name) ?? templateOf(text)) !== templateOf(text))
        throw new PlainError(`Two different values are both named ${name}. Rename one.`);
      presets.set(name, templateOf(text));
    }
    const header = { appId: this.#appId, env: presets.size > 0 ? presets : undefined };
    const commands = [...this.#writers.map((writer) => writer(variables)), ...this.#scrolls.map(scrollCommand)];
    return `${yamlOf(header)}---\n${yamlOf(commands)}`;
  }

  #isEmpty(): boolean {
    return !this.#appId || this.#writers.length + this.#scrolls.length === 0;
  }

  #typeValue(value: TypedValue): void {
    const at = this.values.push(value) - 1;
    this.#push((variables) => ({
      inputText: variables[at] ? placeholderFor(variables[at]) : templateOf(value.text ?? ''),
    }));
  }

  #push(writer: Writer): void {
    const writers = [...this.#scrolls.splice(0).map((finger) => () => scrollCommand(finger)), writer];
    if (this.#writers.length + writers.length < MOST_STEPS) this.#writers.push(...writers);
    else this.leaveOut(`A flow has at most ${MOST_STEPS} steps. The rest were not kept.`);
  }
}

/** Maestro reads YAML 1.1, in which a bare `no` or `010` is not text. */
function yamlOf(value: unknown): string {
  return new Document(value, { compat: 'yaml-1.1', aliasDuplicateObjects: false }).toString({ lineWidth: 0 });
}

function scrollCommand(finger: Direction): unknown {
  return finger === 'up' ? 'scroll' : { swipe: { direction: finger.toUpperCase() } };
}

/** A target that reads the same as a parameter typed before it follows that parameter, as a search result does. */
function selectorOf({ id, text, index }: Locator, typed: TypedValue[], variables: (string | undefined)[]): unknown {
  const variable = variables.find((name, at) => name && text && typed[at]?.text?.toLowerCase() === text.toLowerCase());
  const pattern = variable ? placeholderFor(variable) : text && patternOf(text);
  return id || index !== undefined ? { text: pattern, id: id && patternOf(id), index } : pattern;
}
