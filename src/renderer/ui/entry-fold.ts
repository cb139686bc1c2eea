import type { ReceiptLine } from '../../shared/task';
import type { Entry } from '../../shared/timeline';

/** An entry as a list shows it. `times` counts the scrolls that it stands for. */
export type Listed = Entry & { times?: number };

/** These are recorded as looks, since they leave the phone alone, but they speak to the person. */
const SPEAKING_TOOLS = ['note', 'propose_plan', 'ask_human'];
/** The plan's own action and the task's end already say this. */
const PLAN_ECHO =
  /^(Granted for [^:]+: (A plan in|The flow)|A grant ended because (its task|its flow|the session) ended:) /;
/** So does a flow's own end. */
const FLOW_ECHO = /^The task ended: its flow /;

/** It ran, and the person neither answered a card about it nor wrote a note on it. */
function isUneventful({ status, choice, notes }: Entry): boolean {
  return status === 'done' && !choice && notes.length === 0;
}

function foldsAway(entry: Entry): boolean {
  const { kind, summary, effect, tool = '', notes } = entry;
  if (kind === 'action') return isUneventful(entry) && effect === 'observe' && !SPEAKING_TOOLS.includes(tool);
  if (notes.length > 0) return false;
  if (kind === 'task-ended') return FLOW_ECHO.test(summary);
  return kind === 'task' || (kind.startsWith('grant') && PLAN_ECHO.test(summary));
}

function isScroll(entry: Entry): boolean {
  return isUneventful(entry) && entry.effect === 'interact' && entry.summary.startsWith('Swipe ');
}

function repeats(entry: Entry, last: Entry): boolean {
  const same = (['session', 'agent', 'key', 'summary'] as const).every((field) => entry[field] === last[field]);
  return same && isScroll(entry) && isScroll(last);
}

/** Leaves out looks, and all but the first of a run of like scrolls. The entry whose id is `kept` always stays. */
export function foldEntries(entries: Entry[], kept?: string): Listed[] {
  const listed: Listed[] = [];
  for (const entry of entries) {
    const last = listed.at(-1);
    if (entry.id === kept) listed.push(entry);
    else if (last && repeats(entry, last)) listed[listed.length - 1] = { ...last, times: (last.times ?? 1) + 1 };
    else if (!foldsAway(entry)) listed.push(entry);
  }
  return listed;
}

/** With one agent, its name on every row would tell nothing. */
export function hasSeveralAgents(entries: Entry[]): boolean {
  return new Set(entries.filter(({ status }) => status).map(({ agent, key }) => `${key} ${agent}`)).size > 1;
}

/** Joins neighbouring lines of a receipt that are alike and of no known kind, as those of an erased task are. */
export function foldLines(lines: ReceiptLine[]): (ReceiptLine & { times: number })[] {
  const rows: ReturnType<typeof foldLines> = [];
  for (const line of lines) {
    const last = rows.at(-1);
    if (line.kind === 'other' && line.text === last?.text) last.times++;
    else rows.push({ ...line, times: 1 });
  }
  return rows;
}
