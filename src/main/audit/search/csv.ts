import type { EntryDetail } from '../../../shared/timeline';

const COLUMNS: Record<string, (entry: EntryDetail) => string | number | undefined> = {
  time: (entry) => new Date(entry.at).toISOString(),
  session: (entry) => entry.session,
  event: (entry) => entry.seq,
  kind: (entry) => entry.kind,
  agent: (entry) => entry.agent,
  key: (entry) => entry.agent && (entry.key ?? 'self-declared'),
  tool: (entry) => entry.tool,
  app: (entry) => entry.app,
  summary: (entry) => entry.summary,
  target: (entry) => entry.target?.label,
  arguments: (entry) => entry.arguments && JSON.stringify(entry.arguments),
  risk: (entry) => entry.effect,
  decision: (entry) => entry.decision,
  reasons: (entry) => entry.reasons.join(' '),
  answer: (entry) => entry.choice,
  decided_by: (entry) => entry.decider,
  status: (entry) => entry.status,
  message: (entry) => entry.message,
  agent_reason: (entry) => entry.claim,
  notes: (entry) => entry.notes.map((note) => note.text).join('\n'),
  kinds: (entry) => entry.kinds?.join(' '),
  amount: (entry) => entry.amount?.value,
  currency: (entry) => entry.amount?.currency,
  spent: ({ spent }) => spent && (spent.sum?.value ?? 'unknown'),
  approver: (entry) => entry.approver,
};

/**
 * An apostrophe makes a spreadsheet take the cell as text. It also goes after a semicolon, tab or line break, where a
 * spreadsheet set to another separator would start a new cell.
 */
const BEFORE_FORMULA = /(?<=^|[;\t\r\n])(?=(?:[^\S\t\r\n]|["\0])*[=+\-@＝＋－＠])|^(?=[\t\r\n])/g;

function cell(value: string | number | undefined): string {
  const inert = String(value ?? '').replace(BEFORE_FORMULA, "'");
  return `"${inert.replaceAll('"', '""')}"`;
}

/** RFC 4180, with the byte order mark that Excel needs to read UTF-8. */
export function* csvLines(entries: Iterable<EntryDetail>): Generator<string> {
  yield `\ufeff${Object.keys(COLUMNS).join(',')}\r\n`;
  const columns = Object.values(COLUMNS);
  for (const entry of entries) yield `${columns.map((column) => cell(column(entry))).join(',')}\r\n`;
}
