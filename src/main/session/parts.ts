import { AppAccess, type StoredChoices } from '../approvals/app-access';
import { Cards } from '../approvals/cards';
import { Grants } from '../approvals/grants';
import type { Ledger, SessionRecord } from '../audit/contract';
import type { Device } from '../devices/device';
import { BudgetMeter } from '../gate/budget';
import type { SessionParts } from '../gate/context';
import { Denials } from '../gate/denials';
import { executorFor } from '../gate/executor';
import type { InFlight } from '../gate/in-flight';
import { Journal } from '../gate/journal';
import { Leases } from '../gate/lease';
import { Payments } from '../gate/payments';
import { ScreenRecording } from '../gate/screen-recording';
import { Tasks } from '../gate/tasks';
import { PrivacyFilter } from '../observe/filter';
import type { SecretSource } from '../observe/known-values';
import { Observer } from '../observe/observer';
import type { TextReader } from '../observe/ocr/text-reader';
import { Provenance } from '../policy/privacy/provenance';
import type { LoadedProfile } from '../policy/profiles/profile-store';

export interface SessionSetup {
  home: string;
  device: Device;
  profile: LoadedProfile;
  record: SessionRecord;
  inFlight: InFlight;
  ledger: Ledger;
  secrets: SecretSource;
  /** Without one, what the tree does not describe stays unread. */
  reader?: TextReader;
  decider: ReturnType<SessionParts['decider']>;
  /** Whether there is a paired device to ask. One stands in for `nobody`. */
  canAskCompanion?(): boolean;
  companionAddresses?(): string[];
  choices: StoredChoices;
  /** Only the window asks about apps. */
  hasWindow: boolean;
  changed(): void;
}

/** What the parts need of the session that holds them. */
interface Owner extends Pick<SessionParts, 'profile' | 'stopped'> {
  /** Has every waiting call look again at whether it may go on. */
  nudge(): void;
}

export interface Parts extends SessionParts {
  readonly recording: ScreenRecording;
}

/** Makes the state that all the calls of one session share. */
export function assembleParts(setup: SessionSetup, { profile, stopped, nudge }: Owner): Parts {
  const { device, record, decider, canAskCompanion, changed } = setup;
  const appName = (app: string): string => device.appName(app);
  const wake = (): void => {
    nudge();
    changed();
  };
  const filter = new PrivacyFilter(setup.secrets, appName);
  const journal = new Journal(record, filter, changed);
  const leases = new Leases(journal, wake);
  const cards = new Cards({ session: record.id, device: device.entry.model }, changed);
  const grants = new Grants((kind, text, tag) => journal.happening(kind, text, tag), changed);
  const recording = new ScreenRecording({ filter, journal, leases, changed, stopped });
  return {
    device,
    profile,
    filter,
    journal,
    leases,
    cards,
    grants,
    recording,
    stopped,
    changed,
    decider: () => (decider === 'nobody' && canAskCompanion?.() ? 'person' : decider),
    // With no window, a card waits for the next device that pairs, since nothing else can hand the phone back.
    handsBackByCard: () => canAskCompanion !== undefined && (decider === 'nobody' || canAskCompanion()),
    execute: executorFor(device, recording),
    observer: Observer.of(device, () => profile().profile, filter, setup.reader),
    provenance: new Provenance(),
    launched: new Set(),
    budget: new BudgetMeter(),
    payments: new Payments(setup.ledger),
    denials: new Denials(leases),
    tasks: new Tasks(journal, grants, changed),
    access: new AppAccess({
      stored: setup.choices,
      cards,
      appName,
      record: (text, answer) => journal.happening('app-access', text, { answer }),
      changed: wake,
    }),
  };
}
