import { type Command, Option } from 'commander';
import { passkeyLines } from '../../../shared/approver-words';
import { counted } from '../../../shared/counted';
import { PlainError } from '../../../shared/errors';
import type { Retention, SessionSummary } from '../../../shared/timeline';
import { openAudit } from '../../audit/audit';
import { entryId } from '../../audit/entry';
import type { AuditReader } from '../../audit/reader';
import { homeFolder } from '../../paths';
import { printable } from '../../system/terminal';
import { withProgress } from '../progress';
import { jsonLine, localTime, print, withReader } from '../record-output';
import { wholeNumber } from '../whole-number';
import { addSearch } from './audit-search';

function sessionLine({ id, startedAt, state, erased, device, profile, actions, denied }: SessionSummary): string {
  const counts = `${counted(actions, 'action')}, ${denied} denied${erased ? ', content erased' : ''}`;
  return printable(`${id}  ${localTime(startedAt)}  ${state.padEnd(11)} ${device.model}, ${profile.name}: ${counts}`);
}

async function verify(reader: AuditReader): Promise<void> {
  const { ok, problems, sessions, events, pictures, fingerprint, setAside, passkeys } = await withProgress(
    'Verifying',
    (job) => reader.verify(job),
  );
  for (const folder of setAside)
    console.log(`A damaged record was set aside in ${printable(folder)}. It is not checked.`);
  if (!ok)
    throw new PlainError(
      ['The record does not verify.', ...problems.map(({ message }) => printable(message))].join('\n'),
    );
  if (!fingerprint) return print('Nothing has been recorded yet.');
  const checked = `${counted(sessions, 'session')}, ${counted(events, 'event')}, ${counted(pictures, 'picture')}`;
  console.log(`The record is verified: ${checked}.\nSigner's fingerprint: ${fingerprint}`);
  for (const line of passkeyLines(passkeys)) console.log(printable(line));
}

async function retention(reader: AuditReader, { off, ...limits }: Retention & { off?: boolean }): Promise<void> {
  if (off || limits.days || limits.megabytes) {
    const erased = await reader.retain(off ? {} : { ...(await reader.retention()), ...limits });
    if (erased.length > 0) console.log(`Erased the content of ${counted(erased.length, 'session')}.`);
  }
  const { days, megabytes } = await reader.retention();
  const size = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
  const { total, database, files } = await reader.usage();
  console.log(
    `Age limit: ${days ? counted(days, 'day') : 'none'}. Size limit: ${megabytes ? `${megabytes} MB` : 'none'}.`,
  );
  console.log(`The record uses ${size(total)}: ${size(database)} of database, ${size(files)} of pictures and files.`);
}

function note(session: string, text: string, { step }: { step?: number }): void {
  const audit = openAudit(homeFolder());
  try {
    audit.note({ session, text, step: step === undefined ? undefined : entryId(session, step) });
  } finally {
    audit.close();
  }
  console.log('The note is recorded.');
}

export function addAuditCommands(program: Command): void {
  const audit = program.command('audit').description('search, check and tend the record');
  addSearch(audit);
  audit
    .command('sessions')
    .description('list sessions, newest first')
    .option('--json', 'print one JSON object a line')
    .action(({ json }: { json?: boolean }) =>
      withReader(async (reader) => {
        for (const session of await reader.sessions()) await print(json ? jsonLine(session) : sessionLine(session));
      }),
    );
  audit
    .command('verify')
    .description('check the whole record')
    .action(() => withReader(verify));
  audit
    .command('note')
    .description('add a note to a session or one of its actions')
    .argument('<session>', "the session's id")
    .argument('<text>', 'the note')
    .option('--step <event>', "the action's number, which ends its id", wholeNumber)
    .action(note);
  audit
    .command('erase')
    .description("erase a session's content for good; its chain stays, and the erasure is recorded")
    .argument('<session>', "the session's id")
    .action(async (session: string) => {
      await withReader((reader) => reader.erase(session));
      console.log(`The content of session ${session} is erased.`);
    });
  audit
    .command('retention')
    .description('show the disk used, or set the limits past which content is erased')
    .option('--days <n>', 'erase sessions that ended longer ago', wholeNumber)
    .option('--megabytes <n>', 'erase the oldest sessions while the record is bigger', wholeNumber)
    .addOption(new Option('--off', 'keep everything').conflicts(['days', 'megabytes']))
    .action((options: Retention & { off?: boolean }) => withReader((reader) => retention(reader, options)));
  audit
    .command('reindex')
    .description('rebuild the search index from the events')
    .action(async () => {
      await withReader((reader) => reader.reindex());
      console.log('The search index is rebuilt.');
    });
}
