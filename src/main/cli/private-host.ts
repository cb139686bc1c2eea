import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Host, type HostOptions, openHost } from '../app/host';

/** Runs `work` on a host with a socket of its own, so that it can run beside the app and no other agent can join it. */
export async function withPrivateHost<Result>(
  options: Pick<HostOptions, 'home' | 'secrets'>,
  work: (host: Host) => Promise<Result>,
): Promise<Result> {
  const socketFolder = mkdtempSync(join(tmpdir(), 'chaperone-'));
  try {
    const host = await openHost({ ...options, socketFolder });
    return await work(host).finally(() => host.close());
  } finally {
    rmSync(socketFolder, { recursive: true, force: true });
  }
}
