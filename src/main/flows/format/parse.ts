import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { LONGEST_VALUE, SECRET_PREFIX, VARIABLE_NAME } from '../../../shared/flow';
import { DocumentError, quote } from '../../system/json-document';
import { appId, COMMANDS, type Command } from './commands';
import { soleVariable, variablesIn } from './template';
import { template } from './values';
import { readYaml, type YamlDocument } from './yaml-file';

export const MOST_STEPS = 500;
const MOST_PROBLEMS = 10;
const SCRIPTS = ['runScript', 'evalScript', 'assertTrue'];

export type Step = Command & { line: number };

export interface Flow {
  name: string;
  /** The SHA-256 of its text. */
  hash: string;
  appId: string;
  env: Map<string, string>;
  steps: Step[];
}

interface Problem {
  line: number;
  text: string;
}

const envName = z
  .string()
  .regex(VARIABLE_NAME)
  .refine((name) => !name.startsWith(SECRET_PREFIX));

const headerSchema = z.strictObject({
  appId,
  name: z.string().max(200).optional(),
  tags: z.array(z.string()).optional(),
  properties: z.record(z.string(), z.string()).optional(),
  env: z.preprocess((env) => env || {}, z.record(envName, template(LONGEST_VALUE, 0))).optional(),
});

export function hashOf(source: string): string {
  return createHash('sha256').update(source).digest('hex');
}

/** Throws a DocumentError that names the line of everything that cannot run. */
export function parseFlow(source: string, name: string, file = name): Flow {
  const [header, body, ...others] = readYaml(source, file).filter(({ value }) => value);
  if (!header || !body || !Array.isArray(body.value) || body.value.length === 0) {
    const line = (body ?? header)?.lineOf([]) ?? 1;
    throw refusal(file, [{ line, text: 'a flow is a header with appId, then a line of ---, then a list of commands' }]);
  }
  const problems = others.map((extra) => ({ line: extra.lineOf([]), text: 'a file holds one flow. Remove the rest' }));
  if (body.value.length > MOST_STEPS)
    throw refusal(file, [
      { line: body.lineOf([MOST_STEPS]), text: `a flow has at most ${MOST_STEPS} steps. Split it` },
    ]);
  const settings = check(headerSchema, header.value, header, [], problems);
  const steps = body.value.flatMap((item: unknown, index) => readStep(item, index, body, problems) ?? []);
  problems.push(...steps.flatMap(misplacedSecrets));
  if (!settings || problems.length > 0) throw refusal(file, problems);
  return { name, hash: hashOf(source), appId: settings.appId, env: new Map(Object.entries(settings.env ?? {})), steps };
}

function readStep(item: unknown, index: number, body: YamlDocument, problems: Problem[]): Step | undefined {
  const line = body.lineOf([index]);
  const isMap = typeof item === 'object' && item !== null && !Array.isArray(item);
  const [[name, value] = ['', ''], stray] = isMap ? Object.entries(item) : [[typeof item === 'string' ? item : '', '']];
  const schema = COMMANDS.get(name);
  if (!schema) problems.push({ line, text: unknownCommand(name) });
  else if (stray) {
    const text = `${quote(stray[0])} stands beside ${name}. Indent it further, or start a new command with a dash`;
    problems.push({ line: body.lineOf([index, stray[0]]), text });
  }
  const command = schema && !stray && check(schema, value, body, [index, name], problems);
  return command ? { ...command, line } : undefined;
}

function unknownCommand(name: string): string {
  if (name === '') return 'this is not a command';
  if (SCRIPTS.includes(name)) return `${name} is refused, since Chaperone runs no scripts`;
  return `the command ${quote(name)} is not supported. Use one of: ${[...COMMANDS.keys()].join(', ')}`;
}

function check<T>(
  schema: z.ZodType<T>,
  value: unknown,
  document: YamlDocument,
  at: PropertyKey[],
  problems: Problem[],
): T | undefined {
  const result = schema.safeParse(value, { reportInput: true });
  const issues = result.error?.issues ?? [];
  // A selector whose only key is refused is also empty. Only the first error is reported.
  const hasStrayKey = (path: PropertyKey[]): boolean =>
    issues.some((other) => other.code === 'unrecognized_keys' && isDeepStrictEqual(other.path, path));
  for (const issue of issues.filter(({ code, path }) => code !== 'custom' || !hasStrayKey(path))) {
    const path = [...at, ...issue.path];
    const subject = z.core.toDotPath(path.slice(at.length > 0 ? 1 : 0)) || 'the header';
    if (issue.code === 'unrecognized_keys') {
      for (const key of issue.keys)
        problems.push({ line: document.lineOf([...path, key]), text: `${quote(key)} is not supported in ${subject}` });
    } else problems.push({ line: document.lineOf(path), text: `${subject} ${complaint(issue)}` });
  }
  return result.data;
}

function complaint(issue: z.core.$ZodIssue): string {
  if (issue.code === 'invalid_key')
    return `cannot be set here. A name is letters, digits and _, and one that starts with ${SECRET_PREFIX} is a stored secret`;
  if (issue.code !== 'invalid_type') return issue.message;
  if (issue.input === undefined) return 'is missing';
  return issue.expected === 'string'
    ? 'must be one value'
    : `must be a ${issue.expected === 'array' ? 'list' : 'map of keys'}`;
}

/** The texts of a step in which variables are filled in. */
export function templatesOf(step: Command): string[] {
  const { text, id } = ('selector' in step && step.selector) || {};
  const own = ['app', 'text', 'url', 'name'].map((key) => Reflect.get(step, key));
  return [text, id, ...own].filter((each) => typeof each === 'string');
}

/** The variable that a step types and nothing else, which alone may stand for a secret. */
export function typedVariable(step: Command): string | undefined {
  return step.kind === 'type' ? soleVariable(step.text) : undefined;
}

function misplacedSecrets(step: Step): Problem[] {
  return templatesOf(step)
    .flatMap(variablesIn)
    .filter((name) => name.startsWith(SECRET_PREFIX) && name !== typedVariable(step))
    .map((name) => ({ line: step.line, text: `the secret ${name} can only be the whole of an inputText` }));
}

function refusal(file: string, problems: Problem[]): DocumentError {
  const lines = problems.sort((a, b) => a.line - b.line).map(({ line, text }) => `${file}, line ${line}: ${text}.`);
  const more = lines.length > MOST_PROBLEMS ? [`There are ${lines.length - MOST_PROBLEMS} more problems.`] : [];
  return new DocumentError([...lines.slice(0, MOST_PROBLEMS), ...more].join('\n'));
}
