import { accessSync, constants, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A relative folder is passed over, since it would run whatever lies in the working folder. */
export function findProgram(name: string, folders: string[]): string | undefined {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  return folders
    .filter(isAbsolute)
    .map((folder) => join(folder, file))
    .find(isProgram);
}
