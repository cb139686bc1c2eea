import { Ban, Check, CircleAlert, CircleHelp, Clock, type LucideIcon, Undo2 } from 'lucide-react';
import { approverWords } from '../../shared/approver-words';
import { CHOICE_WORDS, type Status } from '../../shared/record';
import type { Decider, Entry } from '../../shared/timeline';
import type { Tone } from './status';

interface Look {
  tone: Tone;
  icon: LucideIcon;
  text: string;
}

export const STATUS_LOOKS: Record<Status, Look> = {
  done: { tone: 'good', icon: Check, text: 'Done' },
  pending: { tone: 'neutral', icon: Clock, text: 'Waiting' },
  denied: { tone: 'danger', icon: Ban, text: 'Denied' },
  failed: { tone: 'warning', icon: CircleAlert, text: 'Failed' },
  unknown: { tone: 'warning', icon: CircleHelp, text: 'Outcome unknown' },
};

const WITHDRAWN: Look = { tone: 'warning', icon: Undo2, text: 'Withdrawn' };

/** How an action's outcome is shown. Other entries have none. */
export function lookOf({ status, withdrawn }: Pick<Entry, 'status' | 'withdrawn'>): Look | undefined {
  return withdrawn ? WITHDRAWN : status && STATUS_LOOKS[status];
}

const DECIDERS: Record<Decider, string> = {
  person: 'you',
  profile: 'the profile',
  grant: 'a grant',
  script: 'the demo script',
  nobody: 'default, with nobody to ask',
};

export function nameOfDecider(entry: Entry, foreign: boolean): string {
  const { decider = 'profile' } = entry;
  return approverWords(entry) ?? (foreign && decider === 'person' ? 'the person' : DECIDERS[decider]);
}

/** Such as "Denied by you". Only an action has one. */
export function outcomeOf(entry: Entry, foreign: boolean): string | undefined {
  const { status, withdrawn, decider, choice } = entry;
  if (!status) return undefined;
  if (decider && choice && choice !== 'approve' && choice !== 'deny')
    return `${CHOICE_WORDS[choice]} by ${nameOfDecider(entry, foreign)}`;
  if (withdrawn) return WITHDRAWN.text;
  const { text } = STATUS_LOOKS[status];
  if (!decider || status === 'failed' || status === 'unknown') return text;
  if (status === 'denied' && choice === 'approve') return `${text}, although approved`;
  if (status === 'denied') return decider === 'grant' ? text : `${text} by ${nameOfDecider(entry, foreign)}`;
  // Nothing is waiting for the person any more.
  return `${status === 'pending' ? 'Not finished' : text}, allowed by ${nameOfDecider(entry, foreign)}`;
}
