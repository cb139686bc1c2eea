// npm run bench -- audit [--events=1000000] [--steps=5000] [--only=write|export|search]
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { parseArgs } from 'node:util';
import Database from 'better-sqlite3';
import { Audit, openAudit } from '../src/main/audit/audit';
import { openRecord } from '../src/main/audit/opening';
import { AuditReader } from '../src/main/audit/reader';
import { indexSome } from '../src/main/audit/search/search-index';
import { start } from '../src/main/audit/testing/samples';
import { exportBundle } from '../src/main/evidence/export';
import { verifyBundle } from '../src/main/evidence/verify';
import type { Query } from '../src/shared/timeline';
import { fill, nextStep, queries } from './audit-samples';
import { median, medianMs, reportRatio } from './support/figures';

const { values } = parseArgs({
  strict: false,
  options: {
    events: { type: 'string', default: '1000000' },
    steps: { type: 'string', default: '5000' },
    only: { type: 'string' },
  },
});

const PICTURE_BYTES = 50_000;
const ROUNDS = 40;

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
  globalThis.gc?.();
  const file = join(home, 'bundle.zip');
  const before = process.memoryUsage.rss();
  let peak = before;
  const sampling = setInterval(() => {
    peak = Math.max(peak, process.memoryUsage.rss());
  }, 20);
  await offThread(`Exporting ${values.steps} steps with pictures`, () => exportBundle({ home, file }));
  clearInterval(sampling);
  reportLimit('Memory added', (peak - before) / 1e6, 150, 'MB');
  await offThread(`Verifying the bundle of ${Math.round(statSync(file).size / 1e6)} MB`, () => verifyBundle(file));
}

interface Subject {
  reader: AuditReader;
  queries: [name: string, query: Query, times: number[]][];
  startUps: number[];
}

async function subject(home: string, events: number): Promise<Subject> {
  fill(home, events);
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

async function searching(home: string): Promise<void> {
  const events = Number(values.events);
  const small = await subject(join(home, 'small'), events / 10);
  const large = await subject(join(home, 'large'), events);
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
  const { problems } = await offThread('Verifying the record', () => reader.verify());
  if (problems[0]) throw new Error(problems[0].message);
  const [latest] = await reader.sessions();
  await offThread('Erasing one session', () => reader.erase(latest?.id ?? ''));
  await reader.close();
}

for (const [name, part] of Object.entries({ write, export: exporting, search: searching })) {
  if (values.only && values.only !== name) continue;
  const home = mkdtempSync(join(tmpdir(), 'chaperone-bench-'));
  try {
    await part(home);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
