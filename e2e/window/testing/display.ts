// Windows on one display share its pointer, focus and clipboard: one that opens ends another's drag. So on Linux each
// test file has a display to itself.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { beforeAll, vi } from 'vitest';

/** Xvfb picks a free number, and prints it once it is ready. */
const XVFB = ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp', '-noreset'];

beforeAll(async () => {
  if (process.platform !== 'linux') return;
  const server = spawn('Xvfb', XVFB, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [number] = await once(createInterface(server.stdout), 'line');
  vi.stubEnv('DISPLAY', `:${number}`);
  vi.stubEnv('XDG_SESSION_TYPE', 'x11');
  return async () => {
    vi.unstubAllEnvs();
    server.kill();
    await once(server, 'exit');
  };
});
