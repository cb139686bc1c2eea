import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join, parse, relative, resolve, sep } from 'node:path';
import { Readable } from 'node:stream';
import { PlainError } from '../../../shared/errors';
import type { AuditReader } from '../../audit/reader';
import { exportBundle } from '../../evidence/export';
import { type JunitRun, junitReport } from '../../flows/suite/junit';
import { printable } from '../../system/terminal';
import { checkOutput, writeWholeFile } from '../../system/whole-file';

export interface ReportOptions {
  device: string[];
  junit?: string;
  export?: string;
  force?: boolean;
}

function beside(file: string, ending: string): string {
  const { dir, name } = parse(file);
  return join(dir, name + ending);
}

/** A bundle holds one session, so each further device has its own: run.zip, run-2.zip. */
function bundleNames({ device, export: file }: ReportOptions): string[] {
  return file ? device.map((_, at) => (at === 0 ? file : beside(file, `-${at + 1}${parse(file).ext}`))) : [];
}

/** Throws if a report could not be written, so that no flow runs in vain. */
export function prepareReports(options: ReportOptions): void {
  const files = [options.junit || [], bundleNames(options)].flat();
  if (new Set(files.map((file) => resolve(file))).size < files.length)
    throw new PlainError('--junit and --export name the same file. Give each its own.');
  for (const file of files) checkOutput(file, { replace: options.force });
  for (const file of files) mkdirSync(dirname(file), { recursive: true });
}

export async function writeJunit(
  run: Omit<JunitRun, 'pictures'>,
  reader: AuditReader,
  { junit, force }: ReportOptions,
): Promise<void> {
  if (!junit) return;
  const pictures = new Map<string, string>();
  try {
    for (const id of new Set(run.cases.flatMap(({ attempts }) => attempts.flatMap(({ picture }) => picture ?? [])))) {
      const jpeg = await reader.picture(id);
      if (!jpeg) continue;
      const file = beside(junit, `-${dirname(id)}-${pictures.size + 1}.jpg`);
      await writeWholeFile(file, Readable.from([jpeg]));
      pictures.set(id, relative('.', file).replaceAll(sep, '/'));
    }
  } finally {
    await writeWholeFile(junit, [junitReport({ ...run, pictures })], { replace: force });
  }
}

export async function writeBundles(home: string, sessions: string[], options: ReportOptions): Promise<void> {
  for (const [at, file] of bundleNames(options).entries()) {
    const session = sessions[at];
    if (session) {
      await exportBundle({ home, file: resolve(file), session, replace: options.force });
      console.log(printable(`Exported session ${session} to ${file}.`));
      continue;
    }
    // An earlier run's bundle would pass for this run's.
    if (options.force) rmSync(file, { force: true });
    if (at === 0) console.log(printable(`No flow ran, so there is no ${file}.`));
  }
}
