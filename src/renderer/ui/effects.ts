import type { Effect } from '../../shared/verdict';

/** The kinds of action, as profiles and the timeline name them. */
export const EFFECT_WORDS: Record<Effect, { label: string; covers: string }> = {
  observe: { label: 'Looking', covers: 'Reading the screen and taking screenshots' },
  private: { label: 'Private data', covers: 'The clipboard, notifications, logs and recordings' },
  interact: { label: 'Routine input', covers: 'Ordinary taps, scrolling, typing and opening apps' },
  consequential: { label: 'Risky actions', covers: 'Sending, paying, deleting, passwords, links, anything unclear' },
  manage: {
    label: 'App and device changes',
    covers: 'Installing or removing apps, files, permissions, network, location',
  },
};
