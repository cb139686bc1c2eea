import { posix, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { messageOf, PlainError } from '../../../shared/errors';
import type { RunStep } from '../../../shared/flow';
import { resultOfError } from '../../gate/failure';
import { quote } from '../../system/json-document';
import { COMMANDS, type Command } from '../format/commands';
import { countOf, MOST_ROUNDS } from '../format/control';
import type { Block, Condition, Control, DeviceStep, Flow } from '../format/flow';
import { flatten, type Row, type Rows } from '../format/outline';
import { faultsOf } from '../format/problems';
import { decisiveTexts } from '../variables';
import { LARGEST_MEDIA, readBytes } from '../workspace';
import { type Driver, StepFailure } from './driver';
import type { Scope } from './scope';
import type { Commands, Surroundings } from './steps';

/** Maestro's limit. */
const MOST_RETRIES = 3;
/** For a loop that has no `times`. */
const MOST_OPEN_ROUNDS = 1000;
const MOST_TAKEN = 50_000;

/** A failure, with the innermost step that it came from. */
export class Stop extends StepFailure {
  readonly row: Row;

  constructor(row: Row, cause: unknown) {
    super(cause instanceof StepFailure ? cause.result : resultOfError(cause), isMismatch(cause));
    this.row = row;
  }
}

/** Only this is excused or tried again. A denial, an input in doubt and a script's error never are. */
function isMismatch(error: unknown): error is StepFailure {
  return error instanceof StepFailure && error.mismatch && error.result.status === 'failed';
}

/** Of a step's failure and its hook's, the graver decides what may follow. */
function gravityOf(stop: Stop): number {
  if (stop.result.status !== 'failed') return 2;
  return isMismatch(stop) ? 0 : 1;
}

/** Maestro's test, which is of the text and not of JavaScript's value. */
function isTrue(text: string): boolean {
  return !(Number(text) === 0 || /^false$/i.test(text) || text === 'undefined' || text === 'null');
}

export interface PlayerParts {
  flow: Flow;
  /** Where the flow's file is. */
  folder: string;
  driver: Driver;
  commands: Commands;
  signal: AbortSignal;
  /** Changes how a step is shown. */
  show(row: Row, change: Partial<RunStep>): void;
}

/** Takes a flow's steps in order, through its subflows, conditions, loops and hooks. */
export class Player {
  readonly #parts: PlayerParts;
  #taken = 0;

  constructor(parts: PlayerParts) {
    this.#parts = parts;
  }

  /** Throws a Stop unless it ran to its end. */
  async play({ block, onStart, steps, onComplete }: Rows, scope: Scope): Promise<void> {
    const take = async (rows: Row[]): Promise<Stop | undefined> => {
      for (const row of rows) {
        const stop = await this.#take(row, block, scope);
        if (stop) return stop;
      }
      return undefined;
    };
    const first = await take([...onStart, ...steps]);
    // After a denial or an input in doubt, a hook could do the very thing that must not be done.
    if (first && (first.result.status !== 'failed' || this.#parts.signal.aborted)) throw first;
    const second = await take(onComplete);
    const stop = first && !(second && gravityOf(second) > gravityOf(first)) ? first : second;
    if (stop) throw stop;
  }

  async #take(row: Row, block: Block, scope: Scope): Promise<Stop | undefined> {
    const { show } = this.#parts;
    const { step } = row;
    let { optional } = step;
    show(row, { state: 'running' });
    try {
      await this.#pace();
      if ('written' in step) {
        const command = await this.#read(step, scope);
        optional = command.optional;
        await this.#parts.commands.perform(command, await this.#surroundings(step, command, block, scope));
      }
      const hasRun = 'written' in step || (await this.#steer(step, row, scope));
      for (const each of hasRun ? [] : this.#inside(row)) show(each, { state: 'skipped' });
      show(row, { state: hasRun ? 'done' : 'skipped' });
      return undefined;
    } catch (error) {
      const stop = error instanceof Stop ? error : new Stop(row, error);
      if (!optional || !isMismatch(stop)) {
        show(row, { state: 'stopped' });
        return stop;
      }
      const failed = this.#inside(row).filter(({ number }) => `${stop.row.number}.`.startsWith(`${number}.`));
      for (const each of [...failed, row]) show(each, { state: 'excused' });
      return undefined;
    }
  }

  #inside({ inner }: Row): Row[] {
    return inner ? flatten(inner) : [];
  }

  /** Steps that leave the phone alone wait for nothing, so this lets cards and Stop through. */
  async #pace(): Promise<void> {
    await setImmediate();
    this.#parts.signal.throwIfAborted();
    if (++this.#taken > MOST_TAKEN) throw new PlainError(`A run takes at most ${MOST_TAKEN} steps. Check its loops.`);
  }

  /** The command with its placeholders filled in, checked as if it had been written so. */
  async #read(step: DeviceStep, scope: Scope): Promise<Command> {
    scope.require(decisiveTexts(step));
    if (step.kind === 'type') return { ...step, text: scope.secretIn(step.text) ? '' : await scope.fill(step.text) };
    const { name, value } = step.written;
    const { data, error } = COMMANDS.get(name)?.safeParse(await scope.fillAll(value), { reportInput: true }) ?? {};
    if (data) return data;
    const quoted = faultsOf(error?.issues ?? [], name).map(({ text }) => `${text}.`);
    throw new StepFailure({
      status: 'failed',
      message: 'With its values, this step cannot run.',
      quoted: quoted.join('\n'),
    });
  }

  async #surroundings(step: DeviceStep, command: Command, block: Block, scope: Scope): Promise<Surroundings> {
    const needsApp = 'app' in command && command.app === undefined;
    if (needsApp) scope.require([block.appId]);
    // A script that is still to come may work the app out.
    const appId = await scope.fill(block.appId).catch((error: unknown) => (needsApp ? Promise.reject(error) : ''));
    return {
      appId,
      folder: resolve(this.#parts.folder, posix.dirname(block.file)),
      secret: step.kind === 'type' ? scope.secretIn(step.text) : undefined,
      memory: scope.shared,
      file: (path) => this.#file(path, block),
      pathOf: (path) => this.#pathOf(path, block),
    };
  }

  #file(written: string, { file }: Block): Buffer {
    const { media, unhashed } = this.#parts.flow;
    const bytes = media.get(posix.join(posix.dirname(file), written));
    if (bytes) return bytes;
    try {
      if (!unhashed) throw new PlainError('is not among the files that the flow was approved with');
      return readBytes(unhashed.workspace.find(resolve(unhashed.folder, posix.dirname(file), written)), LARGEST_MEDIA);
    } catch (error) {
      throw new PlainError(`${quote(written)} ${messageOf(error)}.`);
    }
  }

  #pathOf(written: string, block: Block): string {
    const bytes = this.#file(written, block);
    const path = resolve(this.#parts.folder, posix.dirname(block.file), written);
    try {
      if (readBytes(path, LARGEST_MEDIA).equals(bytes)) return path;
    } catch {
      // A file that has gone is refused in the same words.
    }
    throw new PlainError(`${quote(written)} has changed since the run began.`);
  }

  /** False if a condition kept it from running. */
  async #steer(step: Control, row: Row, scope: Scope): Promise<boolean> {
    if ('when' in step && !(await this.#holds(step.when, scope))) return false;
    switch (step.kind) {
      case 'run-flow':
        await this.#round(row, await scope.with(step.env));
        break;
      case 'retry':
        await this.#retry(step, row, scope);
        break;
      case 'repeat':
        return this.#repeat(step, row, scope);
      case 'run-script':
        await (await scope.with(step.env)).evaluate(step.source, step.path);
        this.#parts.driver.restartClock();
        break;
      case 'eval-script':
        await scope.fill(step.script);
        this.#parts.driver.restartClock();
        break;
      case 'assert-true':
        if (!isTrue(await scope.fill(step.condition)))
          throw new StepFailure({ status: 'failed', message: 'This is not true.', quoted: step.condition }, true);
    }
    return true;
  }

  async #round(row: Row, scope: Scope, round?: number): Promise<void> {
    const { show } = this.#parts;
    if (round) show(row, { rounds: round });
    for (const each of this.#inside(row)) show(each, { state: 'waiting', rounds: undefined });
    await this.#pace();
    if (row.inner) await this.play(row.inner, await scope.with(row.inner.block.env));
  }

  async #retry(step: Extract<Control, { kind: 'retry' }>, row: Row, scope: Scope): Promise<void> {
    const retries = Math.min(countOf(await scope.fill(step.retries)) ?? 1, MOST_RETRIES);
    for (let round = 1; ; round++) {
      try {
        return await this.#round(row, await scope.with(step.env), round);
      } catch (error) {
        if (round > retries || !isMismatch(error)) throw error;
      }
    }
  }

  async #repeat(step: Extract<Control, { kind: 'repeat' }>, row: Row, scope: Scope): Promise<boolean> {
    const times = step.times === undefined ? undefined : countOf(await scope.fill(step.times));
    if (times === undefined ? !step.while : times > MOST_ROUNDS)
      throw new PlainError(`The times of a repeat must be a number up to ${MOST_ROUNDS}.`);
    let rounds = 0;
    while ((times === undefined || rounds < times) && (await this.#holds(step.while, scope))) {
      if (times === undefined && rounds === MOST_OPEN_ROUNDS)
        throw new PlainError(`The loop had not ended after ${rounds} rounds. Check its while, or give it times.`);
      await this.#round(row, scope, ++rounds);
    }
    return rounds > 0;
  }

  async #holds(condition: Condition | undefined, scope: Scope): Promise<boolean> {
    if (condition?.platform && condition.platform !== scope.shared.platform) return false;
    if (condition?.true !== undefined && !isTrue(await scope.fill(condition.true))) return false;
    for (const step of [condition?.visible, condition?.notVisible]) {
      const command = step && (await this.#read(step, scope));
      if (command?.kind === 'expect' && !(await this.#parts.commands.holds(command.selector, command.visible)))
        return false;
    }
    return true;
  }
}
