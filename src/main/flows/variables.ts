import { PlainError } from '../../shared/errors';
import { type FlowOutline, LONGEST_VALUE, SECRET_PREFIX, secretVariable } from '../../shared/flow';
import type { AppName } from './format/describe';
import type { Block, Condition, Control, DeviceStep, Env, Flow, Step } from './format/flow';
import { flatten, outlineStep, rowsOf } from './format/outline';
import { typedVariable } from './format/parse';
import { expressionsIn, fill, placeholderFor, soleVariable, textsIn, variablesIn } from './format/template';
import { allSteps } from './load';

/** Maestro gives these their values. */
const BUILT_IN = /^MAESTRO_(?:FILENAME|DEVICE_UDID|SHARD_ID|SHARD_INDEX)$/;
/** Strings and comments. One that is never closed matches too, which keeps the search linear. */
const QUOTED = /'(?:[^'\\\n]|\\.)*'?|"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
/** A name in capitals that is not a property. Flows name their parameters so. */
const CAPITALS = /(?<![\w$.])(?!(?:JSON|URL)\b)[A-Z][A-Z\d_]{0,79}(?![\w$])/g;

/** Secrets whose names differ only in case or punctuation share a variable, and neither is then picked. */
export function secretFor(variable: string, secretNames: string[]): string | undefined {
  if (secretNames.includes(variable)) return variable;
  const [only, ...others] = secretNames.filter((name) => secretVariable(name) === variable);
  return others.length === 0 ? only : undefined;
}

/** The texts of a command in which a variable with no value would act on the wrong thing. */
export function decisiveTexts({ written: { name, value } }: DeviceStep): string[] {
  return /^(?:takeScreenshot|startRecording)$/.test(name) ? [] : textsIn(value, ['label', 'arguments']);
}

/** An entry that reads its own name, as `${HOST || "a"}` does, has its own way with a given value. */
export function givenWins(name: string, template: string): boolean {
  return !variablesIn(template).includes(name) && !expressionsIn(template).some((code) => wordsIn(code).includes(name));
}

function wordsIn(code: string): string[] {
  return code.replace(QUOTED, '').match(/(?<![\w$.])\w+/g) ?? [];
}

interface Use {
  isOnlyTyped: boolean;
  /** The first place where every run needs its value. */
  neededAt?: string;
}

/** What each name in scope stands for, in terms of the names that come from outside the flow. */
type Meanings = Map<string, string>;

/** Follows a flow's variables through its subflows, without running it. */
class Survey {
  readonly uses = new Map<string, Use>();
  readonly apps = new Set<string>();

  constructor(
    readonly flow: Flow,
    given: Iterable<string> = [],
  ) {
    const names = [...given];
    const env = new Map([...flow.env].filter(([name, text]) => !names.includes(name) || !givenWins(name, text)));
    this.#block({ ...flow, env }, new Map(), true);
  }

  #expand(template: string, meanings: Pick<Meanings, 'get'>): string {
    const expanded = fill(template, (inside) => meanings.get(inside) ?? placeholderFor(inside));
    return expanded.slice(0, LONGEST_VALUE);
  }

  #note(name: string, isTyped: boolean, neededAt?: string): void {
    const use = this.uses.get(name);
    if (BUILT_IN.test(name)) return;
    this.uses.set(name, { isOnlyTyped: isTyped && use?.isOnlyTyped !== false, neededAt: use?.neededAt ?? neededAt });
  }

  #code(code: string, meanings: Meanings): void {
    const bare = code.replace(QUOTED, '');
    const declared = [...bare.matchAll(/\b(?:const|let|var|function)\s+(\w+)|\b(\w+)\s*:/g)].flatMap((match) =>
      match.slice(1),
    );
    for (const name of new Set(bare.match(CAPITALS))) {
      if (meanings.has(name)) this.#read([placeholderFor(name)], meanings);
      else if (!declared.includes(name)) this.#note(name, false);
    }
  }

  #read(templates: string[], meanings: Meanings, neededAt?: string): void {
    for (const name of templates.flatMap(variablesIn)) {
      for (const outer of this.#outerNames(name, meanings)) this.#note(outer, false, neededAt);
    }
    for (const code of templates.flatMap(expressionsIn)) this.#code(code, meanings);
  }

  #outerNames(name: string, meanings: Meanings): string[] {
    return variablesIn(meanings.get(name) ?? placeholderFor(name));
  }

  #scope(env: Env, outer: Meanings): Meanings {
    if (env.size === 0) return outer;
    const inner = new Map(outer);
    for (const [name, template] of env) {
      for (const code of expressionsIn(template)) this.#code(code, outer);
      const meaning = this.#expand(template, { get: (each) => outer.get(each) ?? inner.get(each) });
      for (const each of variablesIn(meaning)) this.#note(each, each === soleVariable(meaning));
      inner.set(name, meaning);
    }
    return inner;
  }

  #block(block: Block, outer: Meanings, isSure: boolean): void {
    const meanings = this.#scope(block.env, outer);
    this.apps.add(this.#expand(block.appId, meanings));
    this.#read([block.appId], meanings);
    for (const step of allSteps(block)) {
      if ('written' in step) this.#command(step, block, meanings, isSure);
      else this.#control(step, meanings, isSure);
    }
  }

  #command(step: DeviceStep & Step, block: Block, meanings: Meanings, isSure: boolean): void {
    const file = block.file === this.flow.file ? this.flow.name : block.file;
    const place = isSure ? `${file}, line ${step.line}` : undefined;
    const typed = typedVariable(step);
    const sole = typed && soleVariable(meanings.get(typed) ?? placeholderFor(typed));
    if (sole) {
      this.#note(sole, true, place);
      return;
    }
    const app = Reflect.get(step, 'app') ?? Reflect.get(Object(step.written.value), 'appId');
    if (typeof app === 'string') this.apps.add(this.#expand(app, meanings));
    else if ('app' in step) this.#read([block.appId], meanings, place);
    this.#read(decisiveTexts(step), meanings, place);
    this.#read(textsIn(step.written.value, ['label']), meanings);
  }

  #control(step: Control, meanings: Meanings, isSure: boolean): void {
    const condition: Condition | undefined = Reflect.get(step, 'when') ?? Reflect.get(step, 'while');
    const own = ['script', 'condition', 'times', 'retries'].map((key) => Reflect.get(step, key));
    const selectors = [condition?.visible?.written.value, condition?.notVisible?.written.value];
    this.#read(textsIn([own, condition?.true, selectors]), meanings);
    const inner = 'env' in step ? this.#scope(step.env, meanings) : meanings;
    if (step.kind === 'run-script') this.#code(step.source, inner);
    if ('block' in step) this.#block(step.block, inner, isSure && !condition && step.kind !== 'repeat');
  }
}

function isSecret(name: string, { isOnlyTyped }: Use, secretNames: string[]): boolean {
  return name.startsWith(SECRET_PREFIX) || (isOnlyTyped && secretFor(name, secretNames) !== undefined);
}

export function outlineOf(flow: Flow, secretNames: string[], appName?: AppName): FlowOutline {
  const { uses, apps } = new Survey(flow);
  const secrets = [...uses].flatMap(([name, use]) => (isSecret(name, use, secretNames) ? name : []));
  const isAlias = (name: string): boolean => secrets.includes(soleVariable(flow.env.get(name) ?? '') ?? name);
  const preset = (name: string): string | undefined => {
    const template = flow.env.get(name) ?? '';
    if (uses.get(name)?.neededAt) return undefined;
    return fill(template, placeholderFor);
  };
  const names = [...new Set([...flow.env.keys(), ...uses.keys()])].filter((name) => !isAlias(name));
  return {
    apps: [...apps],
    parameters: names.map((name) => ({ name, preset: preset(name) })),
    secrets,
    steps: flatten(rowsOf(flow, appName)).map(outlineStep),
  };
}

/** What one run takes from outside the flow. */
export interface Variables {
  /** Those given, and those from the environment that the flow is seen to use. */
  values: Map<string, string>;
  /** The names in the vault of the secrets that it may type. */
  secrets: string[];
  /** With their placeholders. */
  apps: string[];
}

/** Throws if a step that every run takes would have no value for a variable, so that nothing runs. */
export function bindVariables(
  flow: Flow,
  given: Map<string, string>,
  secretNames: string[],
  environment = new Map<string, string>(),
): Variables {
  const { uses, apps } = new Survey(flow, given.keys());
  const used = [...environment].filter(([name]) => uses.has(name));
  const values = new Map([...used, ...given].filter(([name]) => !name.startsWith(SECRET_PREFIX)));
  const secrets: string[] = [];
  for (const [name, { isOnlyTyped, neededAt }] of uses) {
    if (values.has(name)) continue;
    const secret = secretFor(name, secretNames);
    if (neededAt && !(secret && isOnlyTyped))
      throw new PlainError(`${neededAt}: ${secret ? misuseOf(name) : lackOf(name)}. No step was run.`);
    if (secret) secrets.push(secret);
  }
  return { values, secrets, apps: [...apps] };
}

export function misuseOf(secret: string): string {
  return `${secret} is a stored secret, so it can only be the whole of an inputText, or of a value under env`;
}

export function lackOf(name: string): string {
  if (!name.startsWith(SECRET_PREFIX)) return `the parameter ${name} needs a value`;
  return `${name} needs one stored secret named ${name.slice(SECRET_PREFIX.length)}`;
}

/** Reads NAME=value. */
export function readAssignments(assignments: string[]): Map<string, string> {
  return new Map(
    assignments.map((text) => {
      const at = text.indexOf('=');
      if (at < 1) throw new PlainError('Write each parameter as NAME=value.');
      if (text.length - at - 1 > LONGEST_VALUE)
        throw new PlainError(`The value of ${text.slice(0, at)} is over ${LONGEST_VALUE} characters.`);
      return [text.slice(0, at), text.slice(at + 1)];
    }),
  );
}

/** The variables that Maestro takes from its environment. */
export function maestroVariables(environment: NodeJS.ProcessEnv): Map<string, string> {
  return new Map(
    Object.entries(environment).flatMap(([name, value]) =>
      name.startsWith('MAESTRO_') && value ? [[name, value]] : [],
    ),
  );
}
