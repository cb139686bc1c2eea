import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { agentLabel } from '../../../shared/agent-label';
import { approverWords } from '../../../shared/approver-words';
import { counted } from '../../../shared/counted';
import { CHOICE_WORDS, STATUSES } from '../../../shared/record';
import { type Entry, MAX_PAGE, type Query } from '../../../shared/timeline';
import { DECISIONS, EFFECTS } from '../../../shared/verdict';
import type { AuditReader } from '../../audit/reader';
import { printable } from '../../system/terminal';
import { withProgress } from '../progress';
import { jsonLine, localTime, print, withReader } from '../record-output';
import { wholeNumber } from '../whole-number';

interface SearchOptions extends Pick<Query, 'session' | 'agent' | 'app' | 'tool' | 'decision' | 'status'> {
  risk?: Query['effect'];
  since?: number;
  until?: number;
  limit?: number;
  all?: boolean;
  json?: boolean;
  csv?: string;
  force?: boolean;
}

const DEFAULT_LIMIT = 100;

/** A day alone is a local day, and `--until` takes in the whole of it. */
function moment(text: string, dayOffset: number): number {
  const isDay = /^\d{4}-\d\d-\d\d$/.test(text);
  const date = new Date(isDay ? `${text}T00:00` : text);
  if (!/^\d{4}-/.test(text) || Number.isNaN(date.getTime())) {
    throw new InvalidArgumentError('Give a date such as 2026-03-01, or a time such as 2026-03-01T14:30.');
  }
  return isDay ? date.setDate(date.getDate() + dayOffset) : date.getTime();
}

function entryLine(entry: Entry): string {
  const { at, id, status, withdrawn, message, kind, agent, key, summary, excerpt, choice } = entry;
  const approver = approverWords(entry);
  // A row has no message where the person's own answer withdrew it.
  const answer =
    choice && (approver ? `${CHOICE_WORDS[choice]} by ${approver}` : withdrawn && !message && CHOICE_WORDS[choice]);
  const who = agent && kind === 'action' ? `${agentLabel({ agent, key })}: ` : '';
  const remarks = [answer, withdrawn && message && `Withdrawn: ${message}`, excerpt].filter(Boolean);
  const said = `${who}${summary}${remarks.map((remark) => `  (${remark})`).join('')}`;
  return printable(`${localTime(at)}  ${id.padEnd(27)} ${(status ?? kind).padEnd(8)} ${said}`);
}

async function entryJson(reader: AuditReader, entry: Entry): Promise<string> {
  const detail = await reader.step(entry.id);
  return jsonLine({
    ...entry,
    type: entry.kind,
    kind: entry.kinds?.[0] ?? entry.kind,
    time: new Date(entry.at).toISOString(),
    arguments: detail?.arguments,
    claim: detail?.claim,
    reasons: detail?.reasons,
    details: detail?.details,
    card: detail?.card,
    profileHash: detail?.profileHash,
    ruling: detail?.ruling,
    message: detail?.message,
  });
}

async function search(reader: AuditReader, words: string[], options: SearchOptions): Promise<void> {
  const { risk, since, until, all, json, csv, force, limit = json ? Infinity : DEFAULT_LIMIT, ...filters } = options;
  const query: Query = { ...filters, text: words.join(' '), effect: risk, from: since, to: until, actionsOnly: !all };
  if (csv !== undefined) {
    const rows = await withProgress('Writing', (job) =>
      reader.exportCsv(query, resolve(csv), { replace: force, ...job }),
    );
    return print(`Wrote ${counted(rows, 'row')} to ${printable(csv)}.`);
  }
  let left = limit;
  let cursor: number | undefined;
  do {
    const page = await reader.search({ ...query, cursor, limit: Math.min(left, MAX_PAGE) });
    for (const entry of page.entries) await print(json ? await entryJson(reader, entry) : entryLine(entry));
    left -= page.entries.length;
    cursor = page.next;
  } while (left > 0 && cursor !== undefined);
  if (left === limit && !json) console.error('Nothing in the record matches.');
  if (left === 0 && options.limit === undefined)
    console.error(`These are the newest ${limit}. For more, pass --limit.`);
}

export function addSearch(audit: Command): void {
  audit
    .command('search')
    .description('list recorded actions, newest first')
    .argument('[query...]', 'words to find in targets, typed text, reasons, notes and screen text')
    .option('--limit <n>', `the most to list (default: ${DEFAULT_LIMIT}, or all with --json)`, wholeNumber)
    .option('--json', 'print one JSON object a line')
    .addOption(new Option('--csv <file>', 'write every match to a CSV file').conflicts(['json', 'limit']))
    .option('--force', 'replace the CSV file if it exists')
    .option('--session <id>', 'only this session')
    .option('--agent <name>', 'only this agent')
    .option('--app <id>', 'only this app')
    .option('--tool <name>', 'only this tool')
    .addOption(new Option('--decision <decision>', 'only what the profile decided so').choices(DECISIONS))
    .addOption(new Option('--status <status>', 'only what ended so').choices(STATUSES))
    .addOption(new Option('--risk <effect>', 'only this kind of action').choices(EFFECTS))
    .option('--since <date>', 'from this day or time on', (text) => moment(text, 0))
    .option('--until <date>', 'up to this time, or the end of this day', (text) => moment(text, 1))
    .option('--all', 'also list what is not an action, such as pauses and notes on a session')
    // So that "-5%" is a query. Only what looks like a long option is taken for a mistake.
    .allowUnknownOption()
    .action((words: string[], options: SearchOptions, command: Command) => {
      const mistake = process.argv.includes('--') ? undefined : words.find((word) => /^--[a-z]/.test(word));
      if (mistake) command.error(`error: unknown option '${printable(mistake)}'`);
      return withReader((reader) => search(reader, words, options));
    });
}
