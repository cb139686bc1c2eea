import { resolve } from 'node:path';
import { Readable } from 'node:stream';
import { type Command, InvalidArgumentError } from 'commander';
import { passkeyLines } from '../../../shared/approver-words';
import { counted } from '../../../shared/counted';
import { messageOf, PlainError } from '../../../shared/errors';
import type { BundleFacts } from '../../../shared/timeline';
import { entryId } from '../../audit/entry';
import { AuditReader } from '../../audit/reader';
import { latestSession } from '../../audit/unstarted-run';
import { exportBundle, receiptFromRecord } from '../../evidence/export';
import { verdictLines, verdictOf } from '../../evidence/verdict';
import { verifyBundle } from '../../evidence/verify';
import { caveats } from '../../evidence/wording';
import { homeFolder } from '../../paths';
import { printable } from '../../system/terminal';
import { checkOutput, writeWholeFile } from '../../system/whole-file';
import { withProgress } from '../progress';
import { jsonLine } from '../record-output';
import { wholeNumber } from '../whole-number';

interface ExportOptions {
  session?: string;
  pictures: boolean;
  screenText: boolean;
  withhold?: number[];
  force?: boolean;
}

interface VerifyOptions {
  key?: string[];
  json?: boolean;
  requirePass?: boolean;
}

function describe(facts: BundleFacts): void {
  const { id, device, profile, actions, denied } = facts.session;
  const lines = [
    `Session ${id} on ${device.model}${device.simulated ? ' (simulated)' : ''}, profile ${profile.name}.`,
    `${counted(actions, 'action')} (${denied} denied).`,
    ...passkeyLines(facts.passkeys),
    ...caveats(facts),
    `Signer's fingerprint: ${facts.fingerprint}`,
  ];
  for (const line of lines) console.log(printable(line));
}

function eventNumbers(text: string, earlier: number[] = []): number[] {
  if (!/^\d{1,12}(,\d{1,12})*$/.test(text)) throw new InvalidArgumentError('Give event numbers, such as 4,17.');
  return [...earlier, ...text.split(',').map(Number)];
}

async function defaultSession(home: string): Promise<string | undefined> {
  const reader = new AuditReader(home);
  return latestSession(home, await reader.sessions().finally(() => reader.close()));
}

async function exportSession(file: string, options: ExportOptions): Promise<void> {
  const home = homeFolder();
  const session = options.session ?? (options.withhold && (await defaultSession(home)));
  const steps = session ? options.withhold?.map((seq) => entryId(session, seq)) : undefined;
  const withhold = { pictures: !options.pictures, screenText: !options.screenText, steps };
  const facts = await withProgress('Exporting', (job) =>
    exportBundle({ home, file: resolve(file), session, withhold, replace: options.force, ...job }),
  );
  console.log(`Exported ${printable(file)}.`);
  for (const line of verdictLines(facts).slice(0, 1)) console.log(printable(line));
  describe(facts);
}

async function writeReceipt(
  file: string,
  { force: replace, ...scope }: { session?: string; task?: number; force?: boolean },
): Promise<void> {
  if (/\.pdf$/i.test(file)) throw new PlainError('This writes HTML. For a PDF, save the receipt in the window.');
  checkOutput(resolve(file), { replace });
  const page = await withProgress('Writing', (job) => receiptFromRecord({ home: homeFolder(), ...scope }, job));
  await writeWholeFile(resolve(file), Readable.from([page]), { replace });
  console.log(`Wrote ${printable(file)}.`);
}

async function verify(file: string, { key: keys, json, requirePass }: VerifyOptions): Promise<void> {
  const facts = await withProgress('Verifying', (job) => verifyBundle(file, { keys, ...job })).catch((error) => {
    if (json) console.log(jsonLine({ file, verified: false, verdict: null, problem: messageOf(error) }));
    throw error;
  });
  const verdict = verdictOf(facts) ?? null;
  if (json) {
    console.log(
      jsonLine({
        file,
        verified: true,
        verdict,
        signerChecked: keys !== undefined,
        ...facts,
        flows: facts.flows ?? [],
      }),
    );
  } else {
    for (const line of verdictLines(facts)) console.log(printable(line));
    console.log(`${printable(file)} is verified: nothing was changed, added or removed since it was signed.`);
    describe(facts);
    if (!keys) console.log('Anyone can sign a bundle. To require a signer that you know, pass --key.');
  }
  if (requirePass && verdict !== 'passed')
    throw new PlainError(
      `The bundle is intact, but ${verdict ? `its verdict is ${verdict}` : 'holds no verdict on a flow'}.`,
    );
}

export function addEvidenceCommands(program: Command): void {
  program
    .command('receipt')
    .description('write one page on what was sent, paid, deleted and denied, with pictures')
    .argument('<file>', 'the HTML file to write')
    .option('--session <id>', 'the session (default: the latest)')
    .option('--task <n>', 'only this task of the session', wholeNumber)
    .option('--force', 'replace the file if it exists')
    .action(writeReceipt);
  program
    .command('export')
    .description('write one session as a signed evidence bundle')
    .argument('<file>', 'the zip file to write')
    .option('--session <id>', 'the session (default: the latest)')
    .option('--no-pictures', 'leave out pictures and recordings')
    .option('--no-screen-text', 'leave out the text that was on screen')
    .option(
      '--withhold <events>',
      'leave out the content of these actions, by their numbers in the report',
      eventNumbers,
    )
    .option('--force', 'replace the file if it exists')
    .action(exportSession);
  program
    .command('verify')
    .description('check an evidence bundle')
    .argument('<file>', 'the zip file')
    .option(
      '--key <key>',
      'require this signer, or any of several: a fingerprint, or a PEM file',
      (key: string, earlier: string[] = []) => [...earlier, key],
    )
    .option('--json', 'print the result as one JSON object')
    .option('--require-pass', 'also exit with 1 unless its flows passed')
    .action(verify);
}
