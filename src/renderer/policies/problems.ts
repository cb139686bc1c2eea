import type { z } from 'zod';
import { profileSchema } from '../../shared/profile';
import { type Draft, isTaken, profileOf } from './draft';

export interface Problem {
  /** The path of the field in a profile, such as "apps.only" or "rules.0.hosts". */
  field: string;
  /** The entry at fault, where the field is a list. */
  entry?: string;
  message: string;
  /** Something is not filled in yet, which is no mistake until the person is done. */
  unfinished?: boolean;
}

/** The schema's messages are written for a file. These are for a form. */
function problemOf(issue: z.core.$ZodIssue): Problem {
  const { path, input, code, message } = issue;
  const field = path.join('.');
  if (typeof path.at(-1) === 'number' && typeof input === 'string') {
    const shown = input.length > 40 ? `${input.slice(0, 40)}…` : input;
    return { field: path.slice(0, -1).join('.'), entry: input, message: `"${shown}" ${message}.` };
  }
  if (path[0] === 'limits' && path[1] !== 'spend')
    return { field, message: 'Write a whole number from 1 up, in digits only.' };
  if (code === 'too_small') return { field, message: 'Choose at least one.', unfinished: true };
  if (input === '') return { field, message: 'Give the profile a name.', unfinished: true };
  return { field, message: `This ${message}.` };
}

/** All that keeps a draft from being saved. `otherNames` are those of the other profiles. */
export function problemsOf(draft: Draft, otherNames: string[]): Problem[] {
  const issues = profileSchema.safeParse(profileOf(draft), { reportInput: true }).error?.issues ?? [];
  const problems = issues.map(problemOf);
  if (isTaken(draft.name, otherNames)) problems.push({ field: 'name', message: 'Another profile has this name.' });
  return problems;
}

export function problemsAt(problems: Problem[], field: string): Problem[] {
  return problems.filter((problem) => problem.field === field);
}
