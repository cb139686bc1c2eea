import { type Case, caseSchema } from '../../shared/case';
import type { Profile } from '../../shared/profile';
import type { Verdict } from '../../shared/verdict';
import type { Screen } from '../screen/model';
import { decideLook } from './decide';
import { judge } from './judge';
import { redact } from './privacy/redact';

const MOST_LABELS = 12;
const LONGEST_LABEL = 200;

/**
 * What to store with an intent, so that it can be judged again under another profile. It holds no typed text,
 * no path or query of a URL, and no label from a screen that `profile` hides.
 */
export function caseOf(profile: Profile, subject: Case, screen: Screen): Case {
  const visible = decideLook(profile, screen).decision === 'allow';
  const payment = visible && subject.payment ? { total: subject.payment.total, lines: [] } : undefined;
  return forStorage({ ...subject, payment }, visible);
}

function forStorage(subject: Case, visible: boolean): Case {
  if (!subject.target) return subject;
  if (!visible)
    return { ...subject, effect: 'consequential', kinds: ['unknown'], why: [], target: { labels: [] }, url: undefined };
  const labels = subject.target.labels.slice(0, MOST_LABELS).map((label) => redact(label).slice(0, LONGEST_LABEL));
  return { ...subject, target: { labels, andMore: subject.target.andMore } };
}

/** What a profile would say to a stored case, with no grant in force. Absent if this version cannot read the case. */
export function whatIf(profile: Profile, stored: unknown): Verdict | undefined {
  const subject = caseSchema.safeParse(stored).data;
  return subject && judge(profile, subject, []);
}
