import { join } from 'node:path';
import { z } from 'zod';
import { isProgram } from '../../../system/find-program';
import { readJsonFile, writeJsonFile } from '../../../system/json-file';

const schema = z.object({ version: z.literal(1), path: z.string() });

/** The adb program that the person picked in the window, while it is still there. Every command uses it too. */
export function chosenAdb(home: string): string | undefined {
  try {
    const path = readJsonFile(join(home, 'adb.json'), schema)?.path;
    return path && isProgram(path) ? path : undefined;
  } catch {
    // adb is then looked for as usual, and the person is asked again if there is none.
    return undefined;
  }
}

export function rememberAdb(home: string, path: string): void {
  writeJsonFile(join(home, 'adb.json'), { version: 1, path });
}
