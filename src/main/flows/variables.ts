import { PlainError } from '../../shared/errors';
import { type FlowOutline, LONGEST_VALUE, SECRET_PREFIX, secretVariable } from '../../shared/flow';
import { quote } from '../system/json-document';
import { type AppName, describeStep } from './format/describe';
import { type Flow, templatesOf, typedVariable } from './format/parse';
import { fill, placeholderFor, variablesIn } from './format/template';

/** What a flow's variables stand for in one run. */
export interface Variables {
  values: Map<string, string>;
  /** The name in the vault, by variable. */
  secrets: Map<string, string>;
}

/** Each variable, with whether it is only ever typed by itself. */
function usesOf({ appId, env, steps }: Flow): Map<string, boolean> {
  const uses = new Map([...env.keys(), ...[appId, ...env.values()].flatMap(variablesIn)].map((name) => [name, false]));
  for (const step of steps) {
    for (const name of templatesOf(step).flatMap(variablesIn))
      uses.set(name, uses.get(name) !== false && name === typedVariable(step));
  }
  return uses;
}

/** Secrets whose names differ only in case or punctuation share a variable, and neither is then picked. */
function secretFor(variable: string, secretNames: string[]): string | undefined {
  if (secretNames.includes(variable)) return variable;
  const [only, ...others] = secretNames.filter((name) => secretVariable(name) === variable);
  return others.length === 0 ? only : undefined;
}

export function appsOf({ appId, steps }: Flow): string[] {
  return [...new Set([appId, ...steps.flatMap((step) => ('app' in step && step.app) || [])])];
}

export function outlineOf(flow: Flow, secretNames: string[], appName?: AppName): FlowOutline {
  const uses = [...usesOf(flow)];
  const secrets = uses
    .filter(([name, onlyTyped]) => name.startsWith(SECRET_PREFIX) || (onlyTyped && secretFor(name, secretNames)))
    .map(([name]) => name);
  const preset = (name: string): string | undefined => {
    const template = flow.env.get(name);
    return template === undefined ? undefined : fill(template, placeholderFor);
  };
  return {
    apps: appsOf(flow),
    parameters: uses.flatMap(([name]) => (secrets.includes(name) ? [] : { name, preset: preset(name) })),
    secrets,
    steps: flow.steps.map((step) => describeStep(step, flow.appId, appName)),
  };
}

/** Throws if a variable has no value, so that nothing runs. */
export function bindVariables(flow: Flow, given: Map<string, string>, secretNames: string[]): Variables {
  const { parameters, secrets } = outlineOf(flow, secretNames);
  const names = parameters.map(({ name }) => name);
  const stranger = [...given.keys()].find((name) => !names.includes(name));
  if (stranger !== undefined)
    throw new PlainError(`The flow has no parameter ${quote(stranger)}. It has: ${names.join(', ') || 'none'}.`);
  const values = new Map(given);
  const need = (name: string): string => values.get(name) ?? missing(flow, name, `the parameter ${name} needs a value`);
  for (const [name, template] of flow.env) values.set(name, checkValue(name, given.get(name) ?? fill(template, need)));
  for (const name of names) checkValue(name, need(name));
  const stored = (name: string): string =>
    secretFor(name, secretNames) ??
    missing(flow, name, `${name} needs one stored secret named ${name.slice(SECRET_PREFIX.length)}`);
  return { values, secrets: new Map(secrets.map((name) => [name, stored(name)])) };
}

function checkValue(name: string, value: string): string {
  if (value.length > LONGEST_VALUE) throw new PlainError(`The value of ${name} is over ${LONGEST_VALUE} characters.`);
  return value;
}

function missing(flow: Flow, name: string, problem: string): never {
  const step = flow.steps.find((each) => templatesOf(each).flatMap(variablesIn).includes(name));
  throw new PlainError(`${flow.name}${step ? `, line ${step.line}` : ''}: ${problem}. No step was run.`);
}

/** Reads NAME=value. */
export function readAssignments(assignments: string[]): Map<string, string> {
  return new Map(
    assignments.map((text) => {
      const at = text.indexOf('=');
      if (at < 1) throw new PlainError('Write each parameter as NAME=value.');
      return [text.slice(0, at), text.slice(at + 1)];
    }),
  );
}
