import { resolve } from 'node:path';
import { Readable } from 'node:stream';
import { type Command, InvalidArgumentError } from 'commander';
import { counted } from '../../../shared/counted';
import { PlainError } from '../../../shared/errors';
import type { BundleFacts } from '../../../shared/timeline';
import { entryId } from '../../audit/entry';
import { AuditReader } from '../../audit/reader';
import { exportBundle, receiptFromRecord } from '../../evidence/export';
import { verifyBundle } from '../../evidence/verify';
import { caveats } from '../../evidence/wording';
import { homeFolder } from '../../paths';
import { printable } from '../../system/terminal';
import { checkOutput, writeWholeFile } from '../../system/whole-file';
import { withProgress } from '../progress';
import { wholeNumber } from '../whole-number';

interface ExportOptions {
  session?: string;
  pictures: boolean;
  screenText: boolean;
  withhold?: number[];
  force?: boolean;
}

function describe(facts: BundleFacts): void {
  const { id, device, profile, actions, denied } = facts.session;
  const lines = [
    `Session ${id} on ${device.model}${device.simulated ? ' (simulated)' : ''}, profile ${profile.name}.`,
    `${counted(actions, 'action')} (${denied} denied).`,
    ...caveats(facts),
    `Signer's fingerprint: ${facts.fingerprint}`,
  ];
  for (const line of lines) console.log(printable(line));
}

function eventNumbers(text: string, earlier: number[] = []): number[] {
  if (!/^\d{1,12}(,\d{1,12})*$/.test(text)) throw new InvalidArgumentError('Give event numbers, such as 4,17.');
  return [...earlier, ...text.split(',').map(Number)];
}

async function latestSession(home: string): Promise<string | undefined> {
  const reader = new AuditReader(home);
  return (await reader.sessions().finally(() => reader.close()))[0]?.id;
}

async function exportSession(file: string, options: ExportOptions): Promise<void> {
  const home = homeFolder();
  const session = options.session ?? (options.withhold && (await latestSession(home)));
  const steps = session ? options.withhold?.map((seq) => entryId(session, seq)) : undefined;
  const withhold = { pictures: !options.pictures, screenText: !options.screenText, steps };
  const facts = await withProgress('Exporting', (job) =>
    exportBundle({ home, file: resolve(file), session, withhold, replace: options.force, ...job }),
  );
  console.log(`Exported ${printable(file)}.`);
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
    .option('--key <key>', 'require this signer: a fingerprint, or a PEM file')
    .action(async (file: string, { key }: { key?: string }) => {
      const facts = await withProgress('Verifying', (job) => verifyBundle(file, { key, ...job }));
      console.log(`${printable(file)} is verified: nothing was changed, added or removed since it was signed.`);
      describe(facts);
      if (key === undefined) console.log('Anyone can sign a bundle. To require a signer that you know, pass --key.');
    });
}
