import type { Cards } from '../approvals/cards';
import type { Grants } from '../approvals/grants';
import type { Device } from '../devices/device';
import type { PrivacyFilter } from '../observe/filter';
import type { Observer } from '../observe/observer';
import type { Provenance } from '../policy/privacy/provenance';
import type { LoadedProfile } from '../policy/profiles/profile-store';
import type { Queue } from '../system/queue';
import type { Agent } from './agent';
import type { Spending } from './budget';
import type { Journal } from './journal';
import type { Holds } from './lease';
import type { Ticket } from './ticket';

/** The state of one session, as its steps share it. */
export interface SessionParts {
  readonly device: Device;
  profile: LoadedProfile;
  /** Who answers cards. With `nobody`, what would be asked is denied. */
  readonly decider: 'person' | 'script' | 'nobody';
  /** One thing at a time happens on the device. */
  readonly queue: Queue;
  readonly observer: Observer;
  readonly journal: Journal;
  readonly filter: PrivacyFilter;
  readonly provenance: Provenance;
  readonly holds: Holds;
  readonly cards: Cards;
  readonly grants: Grants;
  readonly spending: Pick<Spending, 'startedAt' | 'view' | 'objection' | 'spend'>;
  /** Fires on Stop, which alone may cut short an input that is on its way. */
  readonly stopped: AbortSignal;
  changed(): void;
}

/** One agent's one ticket, in one session. */
export interface CallContext {
  parts: SessionParts;
  agent: Agent;
  ticket: Ticket;
}

/** An agent's work may reach the phone only while a call is open and nothing holds the session. */
export function isLive({ parts, ticket }: CallContext): boolean {
  return ticket.attended && !ticket.signal.aborted && !parts.holds.current;
}

export async function untilLive(errand: CallContext): Promise<void> {
  const { parts, ticket } = errand;
  await ticket.until(() => {
    ticket.waitingFor = parts.holds.explanation;
    return isLive(errand);
  });
}
