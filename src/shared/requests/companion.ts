import { z } from 'zod';
import { takes } from './request';

export const portSchema = z.int().min(1024).max(65_535);

export interface ListedDevice {
  id: string;
  /** Untrusted. */
  name: string;
  origin: string;
  pairedAt: number;
  /** False for one that `serve` paired. */
  confirmed: boolean;
}

export interface CompanionStatus {
  on: boolean;
  address?: string;
  port?: number;
  /** Where the page is, while it is being served. */
  origin?: string;
  /** Why it is not being served, or why nothing can be read. */
  problem?: string;
  devices: ListedDevice[];
  /** An unused link, or the device that used it and waits for the person. */
  pairing?: { link: string } | { name: string; code: string };
}

const settingsSchema = z.strictObject({
  on: z.boolean().optional(),
  /** An empty one means this computer only. */
  address: z.string().max(2000).optional(),
  port: portSchema.optional(),
});

export type CompanionSettings = z.infer<typeof settingsSchema>;

export const companionRequests = {
  companionStatus: takes(z.void()).gives<CompanionStatus>(),
  setCompanion: takes(settingsSchema).gives(),
  /** Rejects with the cause unless the address leads to this Chaperone. */
  testCompanion: takes(z.void()).gives(),
  beginPairing: takes(z.void()).gives(),
  /** `code` is the one that the person saw. */
  confirmPairing: takes(z.strictObject({ code: z.string() })).gives(),
  cancelPairing: takes(z.void()).gives(),
  revokeDevice: takes(z.strictObject({ id: z.string() })).gives(),
};
