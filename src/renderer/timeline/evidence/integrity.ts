import { create } from 'zustand';
import { messageOf } from '../../../shared/errors';
import type { Verification, VerifyScope } from '../../../shared/timeline';
import { chaperone } from '../../bridge';

/**
 * What is new is checked whenever the timeline opens. A record that failed is checked whole again, so after a slow
 * failure the next check waits this many times as long.
 */
const REST = 60;
const QUICK_MS = 3000;

interface Integrity {
  /** The check that is running. */
  job?: string;
  result?: Verification;
  /** Why the last check could not be made. */
  error?: string;
  checkedAt: number;
  tookMs: number;
}

export const useIntegrity = create<Integrity>(() => ({ checkedAt: 0, tookMs: 0 }));

export async function checkRecord(scope: VerifyScope): Promise<void> {
  if (useIntegrity.getState().job) return;
  const job = crypto.randomUUID();
  const checkedAt = Date.now();
  useIntegrity.setState({ job });
  const outcome = await chaperone.verifyRecord({ job, scope }).then(
    (result) => ({ result, error: undefined }),
    (error) => ({ result: undefined, error: messageOf(error) }),
  );
  useIntegrity.setState({ ...outcome, job: undefined, checkedAt, tookMs: Date.now() - checkedAt });
}

export function checkRecordIfDue(): void {
  const { result, checkedAt, tookMs } = useIntegrity.getState();
  if (result?.ok || tookMs < QUICK_MS || Date.now() - checkedAt > tookMs * REST) void checkRecord('new');
}
