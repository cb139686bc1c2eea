import type { DeviceList } from './device';
import { agentRequests } from './requests/agents';
import { appRequests } from './requests/app';
import { companionRequests } from './requests/companion';
import { type DesktopState, desktopRequests, type Place } from './requests/desktop';
import { deviceRequests } from './requests/devices';
import { evidenceRequests } from './requests/evidence';
import { flowRequests } from './requests/flows';
import { noteRequests } from './requests/notes';
import { policyRequests } from './requests/policies';
import { remoteRequests } from './requests/remote';
import type { Verbs } from './requests/request';
import { secretRequests } from './requests/secrets';
import { sessionRequests } from './requests/session';
import { timelineRequests } from './requests/timeline';
import { updateRequests } from './requests/updates';
import type { SelfTestStep } from './selftest';
import type { Overview } from './session';

/** Everything that the window may ask of the main process. Each input is checked against its schema there. */
export const requests = {
  ...agentRequests,
  ...appRequests,
  ...companionRequests,
  ...desktopRequests,
  ...deviceRequests,
  ...evidenceRequests,
  ...flowRequests,
  ...noteRequests,
  ...policyRequests,
  ...remoteRequests,
  ...secretRequests,
  ...sessionRequests,
  ...timelineRequests,
  ...updateRequests,
};

/** Everything that the main process tells the window unasked. */
export interface Notices {
  overview: Overview;
  devices: DeviceList;
  /** The record has grown or been changed. */
  record: undefined;
  /** A note or a flow may have been proposed, or settled. */
  proposals: undefined;
  selfTestStep: SelfTestStep;
  desktop: DesktopState;
  /** The person has brought the window up, perhaps for something in particular. */
  raised: Place | undefined;
  /** When the computer locked or went to sleep, which may be long before the page hears. Nothing once it is back. */
  locked: number | undefined;
}

export type Reply = { value: unknown } | { error: string };

export interface MirrorPortMessage {
  mirrorOf: string;
}

/** What the preload script gives the page. Each `on…` returns the way to stop listening. */
export type Bridge = Verbs<typeof requests> & {
  [Name in keyof Notices as `on${Capitalize<Name>}`]: (listener: (notice: Notices[Name]) => void) => () => void;
};
