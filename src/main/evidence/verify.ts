import { createPublicKey } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { PlainError } from '../../shared/errors';
import type { BundleFacts } from '../../shared/timeline';
import { fingerprintOf } from '../audit/chain/signer';
import { type JobOptions, WorkerCalls } from '../system/worker-calls';
import type { EvidenceHandlers } from './evidence.worker';

interface VerifyOptions extends JobOptions {
  /** The signers to accept, each a fingerprint or the path of a key in PEM. With none, any is accepted. */
  keys?: string[];
}

async function fingerprintFrom(key: string): Promise<string> {
  const typed = /^(?:sha256:)?([0-9a-f]{64})$/.exec(key.trim().toLowerCase())?.[1];
  try {
    return typed ?? fingerprintOf(createPublicKey(await readFile(key)));
  } catch {
    throw new PlainError(`"${key}" is neither a fingerprint (64 hexadecimal digits) nor a file that holds a PEM key.`);
  }
}

/** Throws a PlainError that names the first thing wrong. */
export async function verifyBundle(file: string, { keys = [], ...options }: VerifyOptions = {}): Promise<BundleFacts> {
  const signers = await Promise.all(keys.map(fingerprintFrom));
  const worker = new WorkerCalls<EvidenceHandlers>('evidence');
  return worker.call('verify', { file, signers }, options).finally(() => worker.close());
}
