import type { z } from 'zod';
import { messageOf } from '../../../shared/errors';
import { SECRET_PREFIX } from '../../../shared/flow';
import { quote } from '../../system/json-document';
import { syntaxFault } from '../script/syntax';
import { COMMANDS } from './commands';
import { CONTROLS, HEADER, type WrittenCondition } from './control';
import type { Block, Condition, Control, DeviceStep, Env, Flow, Step } from './flow';
import { faultsOf } from './problems';
import { expressionsIn, placeholdersIn, soleVariable, textsIn, variablesIn } from './template';
import type { YamlDocument } from './yaml-file';

export const MOST_STEPS = 500;
export const DEEPEST = 20;
export const TOO_DEEP = `commands and subflows are nested over ${DEEPEST} deep`;
const NEED_A_MODEL = ['assertWithAI', 'assertNoDefectsWithAI', 'extractTextWithAI'];
const SHAPE = 'a flow is a header with appId, then a line of ---, then a list of commands';

type Path = PropertyKey[];

export type ParsedFile = Block & Pick<Flow, 'title' | 'tags' | 'properties'>;

/** A file's way to the others. Each throws the end of a sentence that starts with the path. */
export interface Links {
  subflow(path: string, depth: number): Block | undefined;
  script(path: string): string;
  media(path: string): void;
  report(line: number, text: string): void;
}

/** Reports everything in one file that cannot run. `depth` is that of the command that names it. */
export function parseFile(
  documents: YamlDocument[],
  file: string,
  links: Links,
  depth: number,
): ParsedFile | undefined {
  const [header, body, ...others] = documents.filter(({ value }) => value);
  if (!header || !body || !Array.isArray(body.value) || (body.value.length === 0 && depth === 0))
    return void links.report((body ?? header)?.lineOf([]) ?? 1, SHAPE);
  for (const extra of others) links.report(extra.lineOf([]), 'a file holds one flow. Remove the rest');
  if (body.value.length > MOST_STEPS)
    return void links.report(body.lineOf([MOST_STEPS]), `a flow has at most ${MOST_STEPS} steps. Split it`);
  const settings = new Reader(header, file, '', links).check(HEADER, header.value, []);
  const { appId = '', name: title, tags = [], properties = {}, env = new Map() } = settings ?? {};
  if (settings && !appId) links.report(header.lineOf([]), 'appId is missing');
  const inHeader = new Reader(header, file, appId, links);
  inHeader.checkTexts([appId], ['appId']);
  inHeader.checkEnv(env, []);
  return {
    file,
    appId,
    title,
    tags,
    properties,
    env,
    onStart: inHeader.steps(settings?.onFlowStart ?? [], ['onFlowStart'], depth),
    steps: new Reader(body, file, appId, links).steps(body.value, [], depth),
    onComplete: inHeader.steps(settings?.onFlowComplete ?? [], ['onFlowComplete'], depth),
  };
}

/** The variable that a step types and nothing else, which alone may stand for a secret. */
export function typedVariable(step: DeviceStep): string | undefined {
  return step.kind === 'type' ? soleVariable(step.text) : undefined;
}

/** Whether the value at an issue's path is not known until a run. */
function isUnfilled({ code, path }: z.core.$ZodIssue, value: unknown): boolean {
  const at = path.reduce((outer, key) => (typeof outer === 'object' && outer ? Reflect.get(outer, key) : outer), value);
  return code !== 'invalid_type' && code !== 'too_big' && typeof at === 'string' && placeholdersIn(at).length > 0;
}

/** Reads the commands of one YAML document. */
class Reader {
  constructor(
    readonly document: YamlDocument,
    readonly file: string,
    readonly appId: string,
    readonly links: Links,
  ) {}

  steps(items: unknown[], at: Path, depth: number): Step[] {
    if (depth > DEEPEST) return this.#report(at, TOO_DEEP) ?? [];
    return items.flatMap((item, index) => {
      const step = this.#step(item, [...at, index], depth);
      return step ? { ...step, line: this.document.lineOf([...at, index]) } : [];
    });
  }

  check<T>(schema: z.ZodType<T>, value: unknown, at: Path): T | undefined {
    const { data, error } = schema.safeParse(value, { reportInput: true });
    this.#reportIssues(error?.issues ?? [], at);
    return data;
  }

  /** Finds broken JavaScript and misplaced secrets. */
  checkTexts(texts: string[], at: Path, allowedSecret?: string): void {
    for (const expression of texts.flatMap(expressionsIn)) {
      const fault = syntaxFault(expression);
      if (fault) this.#report(at, `${quote(expression)} is not valid JavaScript. ${fault.message}`);
    }
    for (const name of texts.flatMap(variablesIn)) {
      if (name.startsWith(SECRET_PREFIX) && name !== allowedSecret)
        this.#report(at, `the secret ${name} can only be the whole of an inputText, or of a value under env`);
    }
  }

  checkEnv(env: Env, at: Path): Env {
    for (const [name, text] of env) this.checkTexts([text], [...at, 'env', name], soleVariable(text));
    return env;
  }

  #report(at: Path, text: string): undefined {
    this.links.report(this.document.lineOf(at), text);
  }

  #reportIssues(issues: z.core.$ZodIssue[], at: Path): void {
    for (const { path, text } of faultsOf(issues, at.at(-1)?.toString())) this.#report([...at, ...path], text);
  }

  #step(item: unknown, at: Path, depth: number): DeviceStep | Control | undefined {
    const isMap = typeof item === 'object' && item !== null && !Array.isArray(item);
    const [[name, value] = ['', ''], stray] = isMap
      ? Object.entries(item)
      : [[typeof item === 'string' ? item : '', '']];
    const isControl = Object.hasOwn(CONTROLS, name);
    if (!isControl && !COMMANDS.has(name)) return this.#report(at, unknownCommand(name));
    if (stray) {
      const text = `${quote(stray[0])} stands beside ${name}. Indent it further, or start a new command with a dash`;
      return this.#report([...at, stray[0]], text);
    }
    if (isControl) return this.#control(name as keyof typeof CONTROLS, value, [...at, name], depth + 1);
    return this.#command(name, value, [...at, name]);
  }

  #command(name: string, value: unknown, at: Path): DeviceStep | undefined {
    const { data, error } = COMMANDS.get(name)?.safeParse(value, { reportInput: true }) ?? {};
    const issues = error?.issues.filter((issue) => !isUnfilled(issue, value)) ?? [];
    this.#reportIssues(issues, at);
    if (issues.length > 0) return undefined;
    const step: DeviceStep = { ...(data ?? { kind: 'unfilled' }), written: { name, value } };
    this.checkTexts(textsIn(value, ['label']), at, typedVariable(step));
    // A command lists under `files` those that it needs, so that they are read and hashed with the flow.
    for (const path of textsIn(Reflect.get(step, 'files'))) this.#linked(path, at, () => this.links.media(path));
    return step;
  }

  #control(name: keyof typeof CONTROLS, value: unknown, at: Path, depth: number): Control | undefined {
    switch (name) {
      case 'runFlow': {
        const step = this.check(CONTROLS.runFlow, value, at);
        const when = this.#condition(step?.when, [...at, 'when']);
        const block = this.#block(step, value, at, depth);
        if (!step || !block) return undefined;
        const { file: path, optional } = step;
        return { kind: 'run-flow', when, env: this.checkEnv(step.env, at), block, path, optional };
      }
      case 'retry': {
        const step = this.check(CONTROLS.retry, value, at);
        const block = this.#block(step, value, at, depth);
        if (!step || !block) return undefined;
        const { file: path, maxRetries: retries = '1', optional } = step;
        this.checkTexts([retries], at);
        return { kind: 'retry', retries, env: this.checkEnv(step.env, at), block, path, optional };
      }
      case 'repeat': {
        const step = this.check(CONTROLS.repeat, value, at);
        const condition = this.#condition(step?.while, [...at, 'while']);
        const block = this.#block(step, value, at, depth);
        this.checkTexts(textsIn(step?.times), at);
        return step && block && { kind: 'repeat', times: step.times, while: condition, block, optional: step.optional };
      }
      case 'runScript': {
        const step = this.check(CONTROLS.runScript, value, at);
        if (!step) return undefined;
        const { file: path, env, optional } = step;
        const when = this.#condition(step.when, [...at, 'when']);
        this.checkTexts([...env.values()], [...at, 'env']);
        const source = this.#linked(path, at, () => this.links.script(path));
        return source === undefined ? undefined : { kind: 'run-script', when, env, path, source, optional };
      }
      case 'evalScript': {
        const step = this.check(CONTROLS.evalScript, value, at);
        this.checkTexts(textsIn(step?.script), at);
        return step && { kind: 'eval-script', script: step.script };
      }
      case 'assertTrue': {
        const step = this.check(CONTROLS.assertTrue, value, at);
        this.checkTexts(textsIn(step?.condition), at);
        return step && { kind: 'assert-true', condition: step.condition, optional: step.optional };
      }
    }
  }

  /** Inline commands are read even if the command around them is refused, so that every problem is given at once. */
  #block(
    step: { file?: string; optional?: boolean } | undefined,
    value: unknown,
    at: Path,
    depth: number,
  ): Block | undefined {
    const path = step?.file;
    if (path) return this.#linked(path, at, () => this.links.subflow(path, depth));
    const commands: unknown = Reflect.get(Object(value), 'commands');
    const steps = Array.isArray(commands) ? this.steps(commands, [...at, 'commands'], depth) : [];
    return { file: this.file, appId: this.appId, env: new Map(), onStart: [], steps, onComplete: [] };
  }

  #condition(written: WrittenCondition, at: Path): Condition | undefined {
    if (!written) return undefined;
    this.checkTexts(textsIn(written.true), [...at, 'true']);
    const selector = (key: 'visible' | 'notVisible', name: string): DeviceStep | undefined =>
      written[key] === undefined ? undefined : this.#command(name, written[key], [...at, key]);
    return {
      platform: written.platform,
      true: written.true,
      visible: selector('visible', 'assertVisible'),
      notVisible: selector('notVisible', 'assertNotVisible'),
    };
  }

  #linked<T>(path: string, at: Path, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      return this.#report(at, `${quote(path)} ${messageOf(error)}`);
    }
  }
}

function unknownCommand(name: string): string {
  if (name === '') return 'this is not a command';
  if (NEED_A_MODEL.includes(name)) return `${name} needs a model, and a flow runs without one. Use assertVisible`;
  const known = [...COMMANDS.keys(), ...Object.keys(CONTROLS)];
  const meant = known.find((each) => each.toLowerCase() === name.toLowerCase());
  return `the command ${quote(name)} is not supported. ${meant ? `Write ${meant}` : `Use one of: ${known.join(', ')}`}`;
}
