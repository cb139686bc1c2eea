import { type ComponentType, createContext, use } from 'react';
import type { Answer, Card } from '../../shared/session';
import type { Reply } from './reply';

/** What cards and a session's buttons need from the place that shows them: the window, or the companion page. */
export interface Host {
  picture(card: Card): Promise<Uint8Array | undefined>;
  answer(card: Card, answer: Answer): Promise<void>;
  pause(session: string): Promise<unknown>;
  resume(session: string): Promise<unknown>;
  stop(session: string): Promise<unknown>;
  /** Goes up whenever the place is brought in front of the person. */
  timesRaised(): number;
  /** What only this place shows above a card's buttons. */
  CardExtra: ComponentType<{ card: Card; reply: Reply }>;
}

export const HostContext = createContext<Host | undefined>(undefined);

export function useHost(): Host {
  return use(HostContext) as Host;
}
