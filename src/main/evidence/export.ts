import { type BundleFacts, sessionIdSchema, withholdingSchema } from '../../shared/timeline';
import { checked } from '../audit/input';
import { type JobOptions, WorkerCalls } from '../system/worker-calls';
import type { EvidenceHandlers } from './evidence.worker';
import type { ExportRequest } from './write-bundle';

/** Writes one session's bundle from a thread of its own. If it fails or is cancelled, it leaves no file. */
export async function exportBundle({
  signal,
  onProgress,
  ...request
}: ExportRequest & JobOptions): Promise<BundleFacts> {
  checked(sessionIdSchema.optional(), request.session);
  checked(withholdingSchema.optional(), request.withhold);
  const worker = new WorkerCalls<EvidenceHandlers>('evidence');
  return worker.call('export', request, { signal, onProgress }).finally(() => worker.close());
}
