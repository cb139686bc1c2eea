import { joinLines, type Result } from '../../gate/result';
import { type Action, OPTIONAL_LOOKUP_MS } from '../format/commands';
import type { Selector } from '../format/selector';
import { Apps } from './apps';
import { type Driver, StepFailure } from './driver';
import { Lookup } from './lookup';
import { Pictures } from './pictures';
import { profileNeeds } from './profile-needs';
import { randomText } from './random';
import { changeSettings, expectDark, isOn, travel } from './settings';
import { Texts } from './texts';
import { Touches } from './touches';

/** In Maestro these leave the clock of lookups running. Any other command restarts it. */
const ONLY_READ: Action['kind'][] = ['expect', 'expect-dark', 'expect-screenshot', 'screenshot', 'copy', 'set-copied'];
/** Where the phone refuses one of these outright, it is not as the flow expects, which `optional` excuses. */
const REFUSABLE: Action['kind'][] = ['launch', 'link', 'key'];

/** What a command may need from the flow around it. */
export interface Surroundings {
  /** That of the file that the command is in. */
  appId: string;
  /** Where that file is. */
  folder: string;
  /** The stored secret that an `inputText` stands for. */
  secret?: string;
  /** Lasts for the run. Scripts read `copiedText`, so only text that an agent may see belongs in it. */
  memory: { copiedText?: string };
  /** A file of the workspace, by its path from the command's file. Throws a PlainError if it is not one. */
  file(path: string): Buffer;
  /** The absolute form of such a path. Throws too if the file no longer holds what the run began with. */
  pathOf(path: string): string;
}

function appOf(step: Action, { appId }: Surroundings): string {
  return ('app' in step && step.app) || appId;
}

/** Turns each command into steps that pass the gate. Its placeholders have been filled in. */
export class Commands {
  readonly #driver: Driver;
  readonly #lookup: Lookup;
  readonly #touches: Touches;
  readonly #texts: Texts;
  readonly #apps: Apps;
  readonly #pictures: Pictures;

  /** `guarded` is set where an agent wrote the flow or gave it values. */
  constructor(driver: Driver, guarded: boolean) {
    this.#driver = driver;
    this.#lookup = new Lookup(driver, guarded);
    this.#touches = new Touches(driver, this.#lookup);
    this.#texts = new Texts(driver, this.#lookup);
    this.#apps = new Apps(driver, this.#lookup, this.#touches);
    this.#pictures = new Pictures(driver, this.#lookup);
  }

  /** Notes what a step before the run's first one would have typed. */
  noteTyped(text: string): void {
    this.#lookup.typed.add(text);
  }

  /** Throws a StepFailure unless it was done. */
  async perform(step: Action, around: Surroundings): Promise<void> {
    try {
      await this.#perform(step, around);
    } catch (error) {
      if (!(error instanceof StepFailure)) throw error;
      const { result } = error;
      if (result.status === 'denied') throw new StepFailure(this.#withRemedy(result, step, around));
      const wasRefused =
        REFUSABLE.includes(step.kind) && result.status === 'failed' && !result.action && !result.withdrawn;
      throw wasRefused ? new StepFailure(result, true) : error;
    }
    if (!ONLY_READ.includes(step.kind)) this.#driver.restartClock();
  }

  /** For `when` and `while`. Throws a StepFailure where the screen cannot tell. */
  async holds(selector: Selector, visible: boolean): Promise<boolean> {
    try {
      await this.#lookup.expect(selector, visible, OPTIONAL_LOOKUP_MS);
      return true;
    } catch (error) {
      if (error instanceof StepFailure && error.mismatch) return false;
      throw error;
    }
  }

  /** Only for the person's own flow with nobody to ask. An agent is not told how to get past a profile. */
  #withRemedy(denial: Result, step: Action, around: Surroundings): Result {
    const { ownApp, hasPerson, profile } = this.#driver.context;
    if (ownApp === undefined || hasPerson) return denial;
    const needs = profileNeeds(step, profile, { isOwnApp: appOf(step, around) === ownApp, folder: around.folder });
    return { ...denial, message: joinLines(denial.message, ...needs.map((need) => `The profile needs ${need}.`)) };
  }

  async #perform(step: Action, around: Surroundings): Promise<void> {
    const driver = this.#driver;
    const app = appOf(step, around);
    const { secret, memory } = around;
    switch (step.kind) {
      case 'launch':
        return this.#apps.launch(app, step);
      case 'stop':
        return driver.call('stop_app', { app });
      case 'kill':
        return this.#apps.kill(app);
      case 'clear':
        return this.#apps.clear(app);
      case 'clear-keychain':
        return this.#apps.clearKeychain();
      case 'permissions':
        return this.#apps.setPermissions(app, step.permissions);
      case 'link':
        return this.#apps.open(app, step);
      case 'tap':
        return this.#touches.tap(step);
      case 'swipe':
        return this.#touches.swipe(step);
      case 'stroke':
        return this.#touches.stroke(step);
      case 'scroll-to':
        return this.#touches.scrollTo(step);
      case 'key':
        return driver.press(step.key);
      case 'type':
        return secret ? driver.call('type', { secret }) : this.#texts.type(step.text);
      case 'type-random':
        return this.#texts.type(randomText(step.what, step.length));
      case 'erase':
        return this.#texts.erase(step.count);
      case 'copy':
        memory.copiedText = await this.#texts.read(step);
        return;
      case 'set-copied':
        memory.copiedText = step.text;
        return;
      case 'paste':
        return this.#texts.type(memory.copiedText ?? '');
      case 'expect':
        await this.#lookup.expect(step.selector, step.visible, step.timeoutMs);
        return step.gone && this.#lookup.expect(step.gone, false, step.timeoutMs);
      case 'settle':
        return this.#pictures.untilStill(step.timeoutMs);
      case 'screenshot':
        return this.#pictures.take(step);
      case 'expect-screenshot':
        return this.#pictures.expect(step, around.file);
      case 'settings':
        return changeSettings(driver, step.settings);
      case 'toggle':
        return changeSettings(driver, { [step.mode]: !(await isOn(driver, step.mode)) });
      case 'expect-dark':
        return expectDark(driver, step.dark);
      case 'travel':
        return travel(driver, step);
      case 'media':
        for (const path of step.files) {
          // It has to lie in the workspace, and also in a folder that the profile lists.
          await driver.call('manage_app', { action: 'add_file', path: around.pathOf(path) });
        }
        return;
      case 'recording':
        if (step.action === 'stop' && !driver.context.recording.running) return;
        return driver.call('record_screen', { action: step.action });
    }
  }
}
