import {
  Bot,
  Cable,
  Dot,
  Eraser,
  Flag,
  Hand,
  KeyRound,
  type LucideIcon,
  Paperclip,
  Pause,
  Play,
  ShieldCheck,
  StickyNote,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Entry } from '../../shared/timeline';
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
  grant: KeyRound,
  'grant-ended': KeyRound,
  'app-access': KeyRound,
  profile: ShieldCheck,
  link: Cable,
  note: StickyNote,
  attachment: Paperclip,
  erasure: Eraser,
};

/** The icon before an entry of the record: an action's outcome, or else what happened. */
export function EntryMark({ entry }: { entry: Entry }): ReactNode {
  const { icon: Icon, tone } = lookOf(entry) ?? { icon: ICONS[entry.kind] ?? Dot, tone: undefined };
  return (
    <span className="entry-mark" data-tone={tone}>
      <Icon />
    </span>
  );
}
