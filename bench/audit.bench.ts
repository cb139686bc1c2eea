// npm run bench -- audit [--events=1000000] [--steps=5000] [--only=write|export|search|verify|erase] [--folder=PATH]
// A large record takes long to make. With --folder it is kept there, and a later run uses it again.
import { createHash, randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import Database from 'better-sqlite3';
import { Audit, openAudit } from '../src/main/audit/audit';
import { openRecord } from '../src/main/audit/opening';
import { AuditReader } from '../src/main/audit/reader';
import { indexSome } from '../src/main/audit/search/search-index';
import { databasePath } from '../src/main/audit/store';
import { start } from '../src/main/audit/testing/samples';
import { exportBundle } from '../src/main/evidence/export';
import { verifyBundle } from '../src/main/evidence/verify';
import type { Query, Verification, VerifyScope } from '../src/shared/timeline';
import { fill, nextStep, queries } from './audit-samples';
import { median, medianMs, reportRatio } from './support/figures';

const { values } = parseArgs({
  strict: false,
  options: {
    events: { type: 'string', default: '1000000' },
    steps: { type: 'string', default: '5000' },
    only: { type: 'string' },
    folder: { type: 'string' },
  },
});

const PICTURE_BYTES = 50_000;
const ROUNDS = 40;
const VERIFY_ROUNDS = 3;

const events = Number(values.events);
const scratch = mkdtempSync(join(tmpdir(), 'chaperone-bench-'));
const records = String(values.folder ?? scratch);

function time(work: () => unknown): number {
  const started = performance.now();
  work();
  return performance.now() - started;
}

function p95(times: number[]): number {
  return times.toSorted((a, b) => a - b)[Math.ceil(times.length * 0.95) - 1] as number;
}

function reportLimit(what: string, value: number, limit: number, unit: string): void {
  console.log(`${what}: ${value.toFixed(2)} ${unit} (target ${limit.toFixed(2)}${value > limit ? ': MISSED' : ''})`);
  if (value > limit) process.exitCode = 1;
}

/** Says how long work on another thread took, and the longest that this thread's event loop was held meanwhile. */
async function offThread<Result>(what: string, work: () => Promise<Result>): Promise<Result> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  const started = performance.now();
  delay.enable();
  const result = await work();
  delay.disable();
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  console.log(`${what}: ${seconds} s, with the main thread held for ${(delay.max / 1e6).toFixed(0)} ms at most`);
  return result;
}

async function peakMegabytesAdded(work: () => Promise<unknown>): Promise<number> {
  globalThis.gc?.();
  const before = process.memoryUsage.rss();
  let peak = before;
  const sampling = setInterval(() => {
    peak = Math.max(peak, process.memoryUsage.rss());
  }, 20);
  await work().finally(() => clearInterval(sampling));
  return (peak - before) / 1e6;
}

function write(home: string): void {
  const { chains } = openRecord(home);
  const audit = new Audit(chains);
  const session = audit.begin(start);
  const bare = new Database(join(home, 'bare.db'));
  bare.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE bare (value)');
  const insert = bare.prepare("INSERT INTO bare VALUES ('x')");
  const rounds = Array.from({ length: 500 }, () => {
    const [plain, pictured] = [nextStep(), nextStep(randomBytes(PICTURE_BYTES), randomBytes(PICTURE_BYTES))];
    return {
      bare: time(() => [insert.run(), insert.run()]),
      step: time(() => plain(session)),
      pictured: time(() => pictured(session)),
      index: time(() => indexSome(chains.store, 8)) / 2,
    };
  });
  const middle = (name: keyof (typeof rounds)[number]): number => median(rounds.map((round) => round[name]));
  console.log(`Two bare commits: ${middle('bare').toFixed(2)} ms`);
  reportLimit('An intent and its outcome', middle('step'), 2 * middle('bare') + 1, 'ms');
  console.log(`Two new pictures add ${(middle('pictured') - middle('step')).toFixed(2)} ms`);
  console.log(`Indexing the step, later: ${middle('index').toFixed(2)} ms`);
  bare.close();
  audit.close();
}

async function exporting(home: string): Promise<void> {
  const audit = openAudit(home);
  const session = audit.begin(start);
  let picture = randomBytes(PICTURE_BYTES);
  for (let step = 0; step < Number(values.steps); step++) {
    const before = picture;
    picture = randomBytes(PICTURE_BYTES);
    nextStep(before, picture)(session);
  }
  audit.close();
  const file = join(home, 'bundle.zip');
  const added = await peakMegabytesAdded(() =>
    offThread(`Exporting ${values.steps} steps with pictures`, () => exportBundle({ home, file })),
  );
  reportLimit('Memory added', added, 150, 'MB');
  await offThread(`Verifying the bundle of ${Math.round(statSync(file).size / 1e6)} MB`, () => verifyBundle(file));
}

interface Subject {
  reader: AuditReader;
  queries: [name: string, query: Query, times: number[]][];
  startUps: number[];
}

/** The home folder of a record with this many events. */
function recordOf(events: number): string {
  const home = join(records, String(events));
  fill(home, events);
  return home;
}

async function subject(home: string): Promise<Subject> {
  const reader = new AuditReader(home);
  const all = Object.entries(queries((await reader.sessions()).at(-1)?.id ?? ''));
  return { reader, queries: all.map(([name, query]) => [name, query, []]), startUps: [] };
}

/** Each query's first page, through the worker as the window asks, and then one start-up. */
async function measure({ reader, queries, startUps }: Subject): Promise<void> {
  for (const [, query, times] of queries) {
    const started = performance.now();
    await reader.search(query);
    times.push(performance.now() - started);
  }
  startUps.push(time(() => openAudit(reader.home).close()));
}

async function searching(): Promise<void> {
  const small = await subject(recordOf(events / 10));
  const large = await subject(recordOf(events));
  // In turns, so that a change in the machine's load falls on both.
  for (let round = 0; round < ROUNDS; round++) for (const each of [small, large]) await measure(each);
  await small.reader.close();
  const { reader } = large;
  const pooled = ({ queries }: Subject): number => p95(queries.flatMap(([, , times]) => times));
  console.log(`First page of 50 at p95, with ${events} events against ${events / 10}:`);
  for (const [index, [name, , times]] of large.queries.entries()) {
    reportRatio(`  ${name}`, p95(times), p95(small.queries[index]?.[2] ?? []));
  }
  reportLimit('The slowest query', Math.max(...large.queries.map(([, , times]) => p95(times))), 50, 'ms');
  reportRatio('All queries', pooled(large), pooled(small), 2);
  reportRatio('Start-up', median(large.startUps), median(small.startUps), 2);
  console.log(`Sessions listed in ${(await medianMs(5, () => reader.sessions())).toFixed(0)} ms`);
  console.log(`Filter values listed in ${(await medianMs(5, () => reader.facets())).toFixed(0)} ms`);
  console.log(`Database: ${Math.round((await reader.usage()).database / 1e6)} MB`);
  await reader.close();
}

/** The baseline: every row that verification covers goes through one SHA-256, and nothing else is done. */
function readAndHash(home: string): void {
  const db = new Database(databasePath(home), { readonly: true });
  const hash = createHash('sha256');
  for (const table of ['events', 'chains', 'search_data', 'search_idx', 'search_docsize', 'spans']) {
    for (const row of db.prepare<[], unknown[]>(`SELECT * FROM ${table}`).raw().iterate()) {
      let text = '';
      for (const value of row) {
        if (value instanceof Uint8Array) hash.update(value);
        else text += value;
      }
      hash.update(text);
    }
  }
  hash.digest();
  db.close();
}

async function timed(work: () => unknown): Promise<{ ms: number; cpu: number }> {
  const [started, before] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(before);
  return { ms: performance.now() - started, cpu: (user + system) / 1000 };
}

async function verified(reader: AuditReader, scope: VerifyScope): Promise<Verification> {
  const result = await reader.verify({}, scope);
  if (result.problems[0]) throw new Error(result.problems[0].message);
  return result;
}

async function verifying(): Promise<void> {
  const [small, reader] = [new AuditReader(recordOf(events / 10)), new AuditReader(recordOf(events))];
  const memory = (subject: AuditReader, size: number): Promise<number> =>
    peakMegabytesAdded(() => offThread(`Verifying ${size} events`, () => verified(subject, 'all')));
  // These also bring the files into the system's cache, for both sides alike.
  const added = [await memory(small, events / 10), await memory(reader, events)] as const;
  console.log(`Memory added with ${events / 10} events: ${added[0].toFixed(2)} MB`);
  reportLimit(`Memory added with ${events} events`, added[1], 150, 'MB');
  const rounds = [];
  for (let round = 0; round < VERIFY_ROUNDS; round++) {
    rounds.push({
      plain: await timed(() => readAndHash(reader.home)),
      all: await timed(() => verified(reader, 'all')),
    });
  }
  for (const [clock, name, target] of [
    ['ms', 'time', 3],
    ['cpu', 'CPU time', undefined],
  ] as const) {
    const middle = (side: 'plain' | 'all'): number => median(rounds.map((round) => round[side][clock]));
    reportRatio(`Verifying against reading and hashing, in ${name}`, middle('all'), middle('plain'), target);
  }
  const audit = openAudit(reader.home);
  const session = audit.begin(start);
  for (let step = 0; step < 20; step++) nextStep()(session);
  audit.close();
  const { wholeCheckAt } = await offThread('Verifying one new session, as the window does', () =>
    verified(reader, 'new'),
  );
  if (!wholeCheckAt) throw new Error('Everything was verified again.');
  await Promise.all([small.close(), reader.close()]);
}

/** Erases a session of the large record while another records a step every 100 ms. */
async function erasing(): Promise<void> {
  const reader = new AuditReader(recordOf(events));
  const oldest = (await reader.sessions()).findLast(({ erased }) => !erased);
  const audit = openAudit(reader.home);
  const session = audit.begin(start);
  const steps: number[] = [];
  let isDone = false;
  const erasure = offThread('Erasing one session', () => reader.erase(oldest?.id ?? '')).finally(() => {
    isDone = true;
  });
  const recording = async (): Promise<void> => {
    for (; !isDone; await sleep(100)) {
      const step = nextStep();
      steps.push(time(() => step(session)));
    }
  };
  await Promise.all([erasure, recording()]);
  audit.close();
  const slowest = steps.reduce((most, step) => Math.max(most, step));
  console.log(
    `${steps.length} steps recorded meanwhile: ${p95(steps).toFixed(0)} ms at p95, ${slowest.toFixed(0)} ms at most`,
  );
  await offThread('Verifying afterwards', () => verified(reader, 'all'));
  await reader.close();
}

try {
  const parts = { write, export: exporting, search: searching, verify: verifying, erase: erasing };
  for (const [name, part] of Object.entries(parts)) {
    if (!values.only || values.only === name) await part(mkdtempSync(join(scratch, name)));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
