import { join } from 'node:path';
import { z } from 'zod';
import { themeSchema } from '../../shared/requests/app';
import { type DesktopOptions, desktopOptionsSchema, STOP_SHORTCUTS } from '../../shared/requests/desktop';
import { readJsonFile, writeJsonFile } from '../system/json-file';

const schema = z.looseObject({
  version: z.literal(1),
  theme: themeSchema,
  habits: z.object(desktopOptionsSchema.shape).optional(),
  automaticUpdates: z.boolean().optional(),
});

const DEFAULT_DESKTOP_OPTIONS: DesktopOptions = {
  keepRunning: false,
  notifications: true,
  stopShortcut: STOP_SHORTCUTS[0],
};

type Values = z.infer<typeof schema>;

/** The window's own settings. None of them bears on what an agent may do. */
export class Preferences {
  current: Values = { version: 1, theme: 'system' };
  readonly #file: string;

  constructor(home: string) {
    this.#file = join(home, 'preferences.json');
    this.current = readJsonFile(this.#file, schema) ?? this.current;
  }

  get desktop(): DesktopOptions {
    return this.current.habits ?? DEFAULT_DESKTOP_OPTIONS;
  }

  change(changes: Partial<Values>): void {
    const next = { ...this.current, ...changes };
    writeJsonFile(this.#file, next);
    this.current = next;
  }
}
