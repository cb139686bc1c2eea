import type { Happening } from '../../shared/record';
import { describeSpent, sumUp } from '../../shared/spend';
import type { Entry } from '../../shared/timeline';
import { isRiskyEffect } from '../../shared/verdict';
import { causeIn, toYou } from '../../shared/you';
import { outcomeOf } from './entry-status';

const BARE_HAPPENINGS: Record<Happening, string> = {
  pause: 'The session was paused.',
  continue: 'The session went on.',
  takeover: 'You took the phone.',
  'hand-back': 'You handed the phone back.',
  'agent-joined': 'An agent joined.',
  'agent-left': 'An agent left.',
  task: 'A task began.',
  'task-ended': 'A task ended.',
  flow: 'A flow began.',
  'flow-ended': 'A flow ended.',
  grant: 'A grant was given.',
  'grant-ended': 'A grant ended.',
  'app-access': 'An app was allowed or blocked.',
  profile: 'A profile was applied.',
  link: 'The phone’s connection changed.',
  note: 'A note was added.',
};

/** `foreign` is for a bundle, whose reader may not be the one who answered its cards. */
export function summaryOf({ kind, summary }: Entry, foreign = false): string {
  // Once its content is gone, the record has only a happening's kind for its summary.
  const text = (summary === kind && BARE_HAPPENINGS[kind as Happening]) || summary;
  if (kind === 'action' || kind === 'note') return text;
  return foreign ? text.replace(/^You /, 'The person ') : toYou(text);
}

/** The record puts an app's id after its name. A row leaves that to the step's detail, as a card does. */
const APP_ID = / \([\w.-]+\)(?= (?:when asked|by approving|in the phone's list))/;

/** What a row says of an entry. All but `outcome` are untrusted. */
export interface Lines {
  title: string;
  /** What was typed, or what the agent asked of the person. */
  quoted?: string;
  /** Absent for routine work that ran unasked: saying so of each would hide what someone decided. */
  outcome?: string;
  /** Why it did not run, or else the person's words with their answer. */
  cause?: string;
}

export function linesOf(entry: Entry, foreign = false): Lines {
  const { status, choice, effect, spent, tool, summary, typed, said, claim, message } = entry;
  const routine = status === 'done' && !choice && !isRiskyEffect(effect) && !spent;
  const paid = spent?.sum ? ` · ${describeSpent(sumUp([spent]))} spent` : '';
  const outcome = status && !routine ? `${outcomeOf(entry, foreign)}${paid}` : undefined;
  const cause = message && (foreign ? message : causeIn(message));
  // In older records, a call that failed before its target was found has no description but its tool.
  if (cause && summary === `Use the tool "${tool}"`) {
    // What follows the first sentence is advice to the agent.
    return { title: cause.split(/\n|(?<=\.) (?=[A-Z][a-z]+ )/)[0] as string, outcome: `${outcome} · ${tool}` };
  }
  const words = said && `${foreign ? 'The person' : 'You'} said: ${said}`;
  const quoted = tool === 'ask_human' ? claim : typed;
  const title = summaryOf(entry, foreign);
  return {
    title: entry.kind === 'app-access' ? title.replace(APP_ID, '') : title,
    quoted,
    outcome,
    cause: cause || words,
  };
}
