import { z } from 'zod';
import {
  type BundleFacts,
  type DiskUsage,
  type Progress,
  querySchema,
  type Retention,
  receiptScopeSchema,
  retentionSchema,
  sessionIdSchema,
  type Verification,
  verifyScopeSchema,
  withholdingSchema,
} from '../timeline';
import { takes } from './request';

export interface BundleFile extends BundleFacts {
  file: string;
  /** Sentences that say what the bundle leaves out. */
  caveats: string[];
}

export interface OpenBundle extends BundleFile {
  id: string;
}

export interface Storage {
  usage: DiskUsage;
  retention: Retention;
  /** Folders that hold a damaged record. */
  setAside: string[];
}

/** Long work. The window names it, to follow or cancel it. It gives nothing if it, or its file dialog, is cancelled. */
const job = z.strictObject({ job: z.uuid() });

export const evidenceRequests = {
  verifyRecord: takes(job.extend({ scope: verifyScopeSchema })).gives<Verification | undefined>(),
  exportBundle: takes(job.extend({ session: sessionIdSchema, withhold: withholdingSchema })).gives<
    BundleFile | undefined
  >(),
  exportCsv: takes(job.extend({ query: querySchema })).gives<{ file: string; rows: number } | undefined>(),
  /** Asks where to save, and gives that path. With `bundle`, it reads that open bundle. */
  saveReceipt: takes(receiptScopeSchema.extend({ bundle: z.uuid().optional(), format: z.enum(['html', 'pdf']) })).gives<
    string | undefined
  >(),
  /** Replaces any bundle that is open. */
  openBundle: takes(job).gives<OpenBundle | undefined>(),
  closeBundle: takes(z.void()).gives(),
  jobProgress: takes(job).gives<Progress | undefined>(),
  cancelJob: takes(job).gives(),
  storage: takes(z.void()).gives<Storage>(),
  /** Gives the number of sessions that the new limits erased. */
  setRetention: takes(retentionSchema).gives<number>(),
  eraseSession: takes(z.strictObject({ session: sessionIdSchema })).gives(),
};
