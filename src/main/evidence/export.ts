import { type BundleFacts, receiptScopeSchema, sessionIdSchema, withholdingSchema } from '../../shared/timeline';
import { checked } from '../audit/input';
import { type JobOptions, WorkerCalls } from '../system/worker-calls';
import type { EvidenceHandlers } from './evidence.worker';
import type { ExportRequest, ReceiptRequest } from './write-bundle';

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

/** The receipt's page, made in a thread of its own. */
export async function receiptFromRecord({ home, ...scope }: ReceiptRequest, options?: JobOptions): Promise<string> {
  checked(receiptScopeSchema.partial(), scope);
  const worker = new WorkerCalls<EvidenceHandlers>('evidence');
  return worker.call('receipt', { home, ...scope }, options).finally(() => worker.close());
}
