import {
  Bot,
  Cable,
  Check,
  CreditCard,
  Dot,
  Eraser,
  Flag,
  Hand,
  KeyRound,
  type LucideIcon,
  Paperclip,
  Pause,
  Play,
  Send,
  ShieldCheck,
  StickyNote,
  Trash2,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Entry } from '../../shared/timeline';
import { isRiskyEffect, type Kind } from '../../shared/verdict';
import { lookOf } from './entry-status';
import './entry-mark.css';

const ICONS: Partial<Record<Entry['kind'], LucideIcon>> = {
  start: Play,
  end: Flag,
  pause: Pause,
  continue: Play,
  takeover: Hand,
  'hand-back': Hand,
  'agent-joined': Bot,
  'agent-left': Bot,
  task: Play,
  'task-ended': Flag,
  flow: Play,
  'flow-ended': Flag,
  grant: KeyRound,
  'grant-ended': KeyRound,
  'app-access': KeyRound,
  profile: ShieldCheck,
  link: Cable,
  note: StickyNote,
  attachment: Paperclip,
  erasure: Eraser,
};

const RISKS: Partial<Record<Kind, LucideIcon>> = { pay: CreditCard, send: Send, delete: Trash2, password: KeyRound };

type Marked = Pick<Entry, 'kind' | 'status' | 'withdrawn' | 'effect' | 'kinds'>;

/** Only what is risky or did not simply run has a colour. */
function markOf(entry: Marked): { icon: LucideIcon; tone?: string } {
  const { kind, status, effect, kinds } = entry;
  if (status !== 'done') return lookOf(entry) ?? { icon: ICONS[kind] ?? Dot };
  if (!isRiskyEffect(effect)) return { icon: Check };
  return { icon: (kinds?.[0] && RISKS[kinds[0]]) ?? TriangleAlert, tone: 'risky' };
}

/** The icon before an entry of the record. */
export function EntryMark({ entry }: { entry: Marked }): ReactNode {
  const { icon: Icon, tone } = markOf(entry);
  return (
    <span className="entry-mark" data-tone={tone}>
      <Icon {...(tone === 'risky' && { role: 'img', 'aria-label': 'Risky' })} />
    </span>
  );
}
