import { Hand, type LucideIcon, Pause, ShieldAlert, Unplug } from 'lucide-react';
import type { Hold } from '../../shared/session';
import type { Tone } from '../ui/status';

export const HOLD_WORDS: Record<Hold, { tone: Tone; icon: LucideIcon; state: string; title: string; text: string }> = {
  paused: {
    tone: 'warning',
    icon: Pause,
    state: 'Paused',
    title: 'The session is paused',
    text: 'Nothing runs until you continue. Whatever is waiting is checked again then.',
  },
  takeover: {
    tone: 'accent',
    icon: Hand,
    state: 'In your hands',
    title: 'You have the phone',
    text: 'Agents wait. Only the start and the end are recorded.',
  },
  denials: {
    tone: 'warning',
    icon: ShieldAlert,
    state: 'Held',
    title: 'Held after repeated denials',
    text: 'The agent kept asking for what was refused. Look over its activity before you continue.',
  },
  disconnected: {
    tone: 'danger',
    icon: Unplug,
    state: 'Disconnected',
    title: 'The phone is out of reach',
    text: 'The session goes on when the same phone is back.',
  },
};
