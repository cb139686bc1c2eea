import { z } from 'zod';
import type { App } from '../device';
import { type ImportedProfile, type Profile, profileSchema, type RuleWarning } from '../profile';
import { type SessionSummary, sessionIdSchema } from '../timeline';
import type { Decision } from '../verdict';
import { takes } from './request';

export interface OpenProfile {
  id: string;
  profile: Profile;
  /** Equals a session's profile hash if the session runs this version. */
  hash: string;
  /** Changes with every edit of the file, comments included. Absent for a built-in. */
  revision?: string;
}

/** What saving would write over: a file's comments, or edits made to it elsewhere. */
export type SaveConflict = 'comments' | 'changed';

/** `backup` is the name of the copy that was kept of the file that was written over. */
export type SaveResult = { id: string; backup?: string } | { conflict: SaveConflict };

export interface PhoneApp extends App {
  /** Blocked under every profile that does not unblock it. */
  sensitive: boolean;
}

/** The ids of the apps that one entry of a list matches. */
export interface AppMatch {
  entry: string;
  byId: string[];
  byName: string[];
}

export interface Tally {
  /** Includes the steps that a plan or a grant covered. */
  allow: number;
  ask: number;
  deny: number;
}

export interface ChangedStep {
  id: string;
  summary: string;
  before: Decision;
  after: Decision;
  reason: string;
}

/** How a profile would have judged the steps of a past session. */
export interface WhatIfResult {
  before: Tally;
  after: Tally;
  /** Steps that would need a card but for a plan or a grant that the person gave. */
  covered: number;
  changed: number;
  /** The first of them, oldest first. */
  changes: ChangedStep[];
}

const id = z.string().min(1).max(500);

export const policyRequests = {
  openProfile: takes(z.strictObject({ id })).gives<OpenProfile>(),
  /** Without `over`, adds a profile. */
  saveProfile: takes(
    z.strictObject({
      profile: profileSchema,
      over: z.strictObject({ id, revision: id, anyway: z.boolean() }).optional(),
    }),
  ).gives<SaveResult>(),
  deleteProfile: takes(z.strictObject({ id })).gives(),
  revealProfile: takes(z.strictObject({ id })).gives(),
  /** Asks for a file, and saves nothing. The apps of `device` turn app names into ids. */
  importProfile: takes(z.strictObject({ device: id.optional() })).gives<ImportedProfile | undefined>(),
  /** Asks where to save, and gives that path, or nothing if the person cancels. */
  exportProfile: takes(profileSchema).gives<string | undefined>(),
  chooseInstallFolder: takes(z.void()).gives<string | undefined>(),
  phoneApps: takes(z.strictObject({ device: id })).gives<PhoneApp[]>(),
  matchApps: takes(
    z.strictObject({ entries: z.array(z.string()), apps: z.array(z.object({ id: z.string(), name: z.string() })) }),
  ).gives<AppMatch[]>(),
  ruleWarnings: takes(profileSchema).gives<RuleWarning[]>(),
  pastSessions: takes(z.void()).gives<SessionSummary[]>(),
  whatIf: takes(z.strictObject({ profile: profileSchema, session: sessionIdSchema })).gives<WhatIfResult>(),
};
