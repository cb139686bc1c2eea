import { PlainError } from '../../shared/errors';
import type { StoredChoices } from '../approvals/app-access';
import type { SessionRecord, SessionStart } from '../audit/contract';
import type { Device, OpenOptions } from '../devices/device';
import type { LoadedProfile } from '../policy/profiles/profile-store';
import type { SelfTestResults } from '../selftest/results';
import type { AppChoices } from './app-choices';
import type { AttendedPhones } from './attended-phones';
import type { SessionSetup } from './parts';
import { Session } from './session';

const EMULATOR = /(^|\/)emulator-\d+$/;
const DECIDERS = { window: 'person', demo: 'person', serve: 'nobody', flow: 'nobody' } as const;

export interface StartOptions extends OpenOptions {
  deviceId: string;
  profile: LoadedProfile;
  mode: SessionStart['mode'];
  /** For the demo, when no terminal can be asked and it answers its own cards. */
  scripted?: boolean;
}

export interface Services extends Pick<SessionSetup, 'home' | 'inFlight' | 'ledger' | 'secrets' | 'reader'> {
  openDevice(id: string, options: OpenOptions): Promise<Device>;
  beginRecord(start: SessionStart): SessionRecord;
  appChoices: AppChoices;
  selfTests: SelfTestResults;
  /** This home's list first. The others are only consulted. */
  phones: [AttendedPhones, ...AttendedPhones[]];
  /** Whether a paired device can be asked now, and the URLs at which the companion page is served. */
  companion?: { canAsk(): boolean; addresses(): string[] };
}

/** Throws unless this device may be used now, in this mode. The window notes it as a phone that a person attends. */
export function checkDevice(
  { entry, hardwareId, identityUnproven }: Device,
  mode: StartOptions['mode'],
  running: Session[],
  phones: Services['phones'],
): void {
  if (entry.simulated) return;
  // Every emulator of one version has the same serial number, and adb lists each just once under such an id.
  const isAnother = (session: Session): boolean => [entry.id, session.entry.id].every((id) => EMULATOR.test(id));
  if (running.some((session) => session.hardwareId === hardwareId && !isAnother(session))) {
    throw new PlainError('That phone already has a session, over another connection.');
  }
  if (mode === 'window') phones[0].remember(hardwareId, entry.model);
  else if (phones.some((list) => list.needsWindow(hardwareId, identityUnproven))) {
    const [known, first] = identityUnproven
      ? ['could reach a phone that has been', 'use it there once and ']
      : ['has been', ''];
    throw new PlainError(
      `${entry.model} ${known} used in the Chaperone window. To run it with no window, ${first}mark it Unattended there, under Settings.`,
    );
  }
}

/** Begins the record, and the session, on a device that is open. */
export function beginSession(
  device: Device,
  { profile, mode, scripted }: StartOptions,
  { beginRecord, appChoices, selfTests, companion, ...services }: Services,
  changed: () => void,
): Session {
  const { entry, hardwareId } = device;
  device.avoid?.(selfTests.avoidedOn(hardwareId));
  const choices: StoredChoices = {
    read: () => appChoices.on(hardwareId),
    write: (id, choice) => appChoices.set({ hardwareId, model: entry.model }, { id, name: device.appName(id) }, choice),
  };
  // A damaged file must stop the start before a record is begun.
  choices.read();
  const { name, hash, json } = profile;
  return new Session({
    ...services,
    device,
    profile,
    record: beginRecord({ device: entry, hardwareId, profile: { name, hash, json }, mode, filtered: true }),
    decider: scripted ? 'script' : DECIDERS[mode],
    canAskCompanion: companion && mode !== 'flow' ? () => companion.canAsk() : undefined,
    companionAddresses: () => companion?.addresses() ?? [],
    choices,
    hasWindow: mode === 'window',
    changed,
  });
}
