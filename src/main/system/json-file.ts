import { existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { messageOf, PlainError } from '../../shared/errors';
import { replaceFile, writeError } from './whole-file';

/** Reads one of Chaperone's own small files. One that is damaged or newer is an error, so it is never written over. */
export function readJsonFile<T>(path: string, schema: z.ZodType<T>): T | undefined {
  if (!existsSync(path)) return undefined;
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const cause = issue ? `At ${issue.path.join('.') || 'its top'}: ${issue.message}.` : messageOf(error);
    throw new PlainError(`${path} is damaged, or is from a newer Chaperone. Repair it or move it away.\n${cause}`);
  }
}

/** Replaces the file in one step, readable by this user alone. */
export function writeJsonFile(path: string, value: unknown): void {
  try {
    replaceFile(path, `${JSON.stringify(value, null, 2)}\n`);
  } catch (error) {
    throw writeError(error, path);
  }
}
