import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** An empty file in the home folder, which says something by being there. */
export class Marker {
  constructor(readonly name: string) {}

  set(home: string): void {
    writeFileSync(join(home, this.name), '', { mode: 0o600, flush: true });
  }

  /** For a caller that goes on even if the folder is missing or cannot be written. */
  trySet(home: string): void {
    try {
      this.set(home);
    } catch {
      // The caller reports the cause.
    }
  }

  isSet(home: string): boolean {
    return existsSync(join(home, this.name));
  }

  clear(home: string): void {
    rmSync(join(home, this.name), { force: true });
  }
}
