import type { AppAccess } from '../approvals/app-access';
import type { Cards } from '../approvals/cards';
import type { Grants } from '../approvals/grants';
import type { FlowSums } from '../audit/flow-sums';
import type { Capability, Device, Files, Packages, Settings } from '../devices/device';
import type { PrivacyFilter } from '../observe/filter';
import type { Observer } from '../observe/observer';
import type { Provenance } from '../policy/privacy/provenance';
import type { LoadedProfile } from '../policy/profiles/profile-store';
import type { Agent } from './agent';
import type { BudgetMeter } from './budget';
import type { Denials } from './denials';
import type { Execute } from './executor';
import type { Journal } from './journal';
import type { Leases } from './lease';
import type { Payments } from './payments';
import type { Call } from './step';
import type { Tasks } from './tasks';
import type { Ticket } from './ticket';

/** A device as everything but the executor has it. Nothing here changes the phone or shows its screen. */
export type DeviceInfo = Pick<
  Device,
  'apps' | 'appName' | 'appVersion' | 'check' | 'checkStop' | 'checkText' | 'urlHandler' | 'lacks'
> &
  Partial<Record<Exclude<Capability, 'packages' | 'files' | 'settings'>, unknown>> & {
    packages?: Pick<Packages, 'inspect' | 'installWarning' | 'permissionsOf'>;
    settings?: Pick<Settings, 'isOn'>;
    files?: Pick<Files, 'placeFor'>;
  };

/** The state of one session, which all its calls share. */
export interface SessionParts {
  readonly device: DeviceInfo;
  readonly execute: Execute;
  /** Read anew for each step, since the person can switch it. */
  readonly profile: () => LoadedProfile;
  /** Who answers cards at this moment. With `nobody`, what would be asked is denied. */
  readonly decider: () => 'person' | 'script' | 'nobody';
  /** Whether a paired device, now or once one pairs, may have to hand the phone back. It can do that only on a card. */
  readonly handsBackByCard: () => boolean;
  readonly leases: Leases;
  readonly observer: Observer;
  readonly journal: Journal;
  readonly filter: PrivacyFilter;
  readonly provenance: Provenance;
  /** The apps that this session has launched. */
  readonly launched: Set<string>;
  readonly cards: Cards;
  readonly access: AppAccess;
  readonly denials: Denials;
  readonly grants: Grants;
  readonly tasks: Tasks;
  readonly budget: Pick<BudgetMeter, 'view' | 'objection' | 'count'>;
  readonly payments: Payments;
  /** Fires on Stop, which alone may cut short an input that is on its way. */
  readonly stopped: AbortSignal;
  readonly changed: () => void;
}

/** One call by one agent. The steps of a batch or a flow each have their own `call`, and share a ticket. */
export interface CallContext extends SessionParts {
  readonly agent: Agent;
  readonly ticket: Ticket;
  readonly call: Call;
  /** Set on the steps of a flow. */
  readonly flowSums?: FlowSums;
  /** Set on the steps of a flow that the person started: the app that its header names. */
  readonly ownApp?: string;
}

/** Waits until the agent has a request open and nothing holds the session. */
export async function untilLive({ leases, ticket }: CallContext): Promise<void> {
  await ticket.until(() => {
    ticket.waitingFor = leases.whyHeld;
    return ticket.attended && !leases.hold;
  });
}
