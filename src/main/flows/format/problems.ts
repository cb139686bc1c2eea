import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { SECRET_PREFIX } from '../../../shared/flow';
import { DocumentError, quote } from '../../system/json-document';

const MOST_LISTED = 10;

export interface Problem {
  file: string;
  line: number;
  text: string;
}

export function describeProblem({ file, line, text }: Problem): string {
  return `${file}, line ${line}: ${text}.`;
}

/** Why a flow cannot run. Its message lists the first few problems. */
export class FlowError extends DocumentError {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    const more = problems.length > MOST_LISTED ? [`There are ${problems.length - MOST_LISTED} more problems.`] : [];
    super([...problems.slice(0, MOST_LISTED).map(describeProblem), ...more].join('\n'));
    this.problems = problems;
  }
}

export interface Fault {
  path: PropertyKey[];
  text: string;
}

/** Words a schema's issues with the command `name`, or with the header. */
export function faultsOf(issues: z.core.$ZodIssue[], name?: string): Fault[] {
  // A selector whose only key is refused is also empty. Only the first error is reported.
  const hasStrayKey = (path: PropertyKey[]): boolean =>
    issues.some((other) => other.code === 'unrecognized_keys' && isDeepStrictEqual(other.path, path));
  return issues
    .filter(({ code, path }) => code !== 'custom' || !hasStrayKey(path))
    .flatMap((issue) => {
      const { path } = issue;
      const subject = z.core.toDotPath(name ? [name, ...path] : path) || 'the header';
      if (issue.code !== 'unrecognized_keys') return { path, text: `${subject} ${complaint(issue)}` };
      return issue.keys.map((key) => ({ path: [...path, key], text: `${quote(key)} is not supported in ${subject}` }));
    });
}

function complaint(issue: z.core.$ZodIssue): string {
  if (issue.code === 'invalid_key')
    return issue.path.at(-2) === 'env'
      ? `cannot be set here. A name that starts with ${SECRET_PREFIX} is a stored secret`
      : (issue.issues[0]?.message ?? issue.message);
  if (issue.code !== 'invalid_type') return issue.message;
  if (issue.input === undefined) return 'is missing';
  return issue.expected === 'string'
    ? 'must be one value'
    : `must be a ${issue.expected === 'array' ? 'list' : 'map of keys'}`;
}
