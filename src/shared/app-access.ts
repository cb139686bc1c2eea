import { z } from 'zod';
import type { App } from './device';

/** What the person decided about one app on one phone. */
export const appChoiceSchema = z.enum(['allowed', 'blocked']);

export type AppChoice = z.infer<typeof appChoiceSchema>;

/** Links and services whose handlers tend to hold money or credentials. */
export type Handled = 'otpauth' | 'bitcoin' | 'credentials' | 'autofill' | 'upi' | 'contactless';

/** What a phone says of an app. `system` is a keyboard, a bar or a dialog of the system's. */
export type AppTrait = Handled | 'launcher' | 'system';

/** What a session knows about the apps of its phone. */
export interface AccessFacts {
  /** Whether there is a window in which to ask about an app. */
  canAsk: boolean;
  choiceOn(app: string): AppChoice | undefined;
  /** The apps that the person has blocked on it. */
  blocked(): string[];
  traitsOf(app: string): AppTrait[];
  /** Where the companion page is served, on which an agent could approve itself. */
  companionAddresses?(): string[];
}

export interface ListedApp extends App {
  choice?: AppChoice;
  /** Set where the running session's profile blocks it, whatever the person chooses. */
  blockedByProfile?: boolean;
  /** Why it is a likely bank. */
  warning?: string;
}

/** With no session on the phone, `apps` holds only those about which the person has made a choice. */
export interface PhoneAccess {
  hardwareId: string;
  model: string;
  inSession: boolean;
  apps: ListedApp[];
}
