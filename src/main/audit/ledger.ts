import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { spendSchema } from '../../shared/money-schemas';
import { readJsonFile } from '../system/json-file';
import { takeLock } from './chain/locks';
import type { Ledger, LedgerEntry } from './contract';
import { writeDurably } from './files';

const DAY_MS = 24 * 3_600_000;

/** `uptime` counts sleep and cannot be set, but compares only within one `boot`. Both times are in milliseconds. */
const momentSchema = z.object({ time: z.number(), boot: z.string(), uptime: z.number() });

const fileSchema = z.object({
  version: z.literal(1),
  payments: z.array(z.object({ id: z.string(), key: z.string().optional(), spend: spendSchema, at: momentSchema })),
});

type Moment = z.infer<typeof momentSchema>;

/** Only Linux has a file that names its boot. Elsewhere, each process counts as a boot. */
const PROCESS_ID = randomUUID();

function systemClock(): Moment {
  const boot = process.platform === 'linux' ? readFileSync('/proc/sys/kernel/random/boot_id', 'utf8') : PROCESS_ID;
  return { time: Date.now(), boot: boot.trim(), uptime: uptime() * 1000 };
}

/** The same moment on this boot's uptime. Only here is the time of day trusted, and a future one counts as now. */
function onThisBoot(at: Moment, now: Moment): Moment {
  if (at.boot === now.boot) return at;
  return { time: at.time, boot: now.boot, uptime: now.uptime - Math.max(0, now.time - at.time) };
}

/** The last 24 hours' payments, in a file apart from the record, so that erasing that refills no limit. */
export class LedgerFile implements Ledger {
  readonly #home: string;
  readonly #clock: () => Moment;

  constructor(home: string, clock: () => Moment = systemClock) {
    this.#home = home;
    this.#clock = clock;
  }

  update<Result>(change: (day: Map<string, LedgerEntry>) => Result): Result {
    const path = join(this.#home, 'spending.json');
    const unlock = takeLock(this.#home, 'spending');
    try {
      const now = this.#clock();
      const stored = readJsonFile(path, fileSchema)?.payments ?? [];
      const times = new Map(stored.map(({ id, at }) => [id, onThisBoot(at, now)]));
      const timeOf = (id: string): Moment => times.get(id) ?? now;
      const recent = stored.filter(({ id }) => now.uptime - timeOf(id).uptime < DAY_MS);
      const day = new Map<string, LedgerEntry>(recent.map(({ id, key, spend }) => [id, { key, spend }]));
      const result = change(day);
      const payments = [...day].map(([id, entry]) => ({ id, ...entry, at: timeOf(id) }));
      if (JSON.stringify(payments) !== JSON.stringify(stored)) {
        writeDurably(path, `${JSON.stringify({ version: 1, payments }, null, 2)}\n`);
      }
      return result;
    } finally {
      unlock();
    }
  }
}
