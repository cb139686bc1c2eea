import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const inCache = (name: string): string => fileURLToPath(new URL(`.cache/${name}`, import.meta.url));

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: 'main', include: ['{src,e2e,scripts}/**/*.test.ts'], exclude: ['e2e/window'] } },
      // Shuffled, so that no window test comes to rely on what another left behind.
      {
        extends: true,
        test: {
          name: 'window',
          include: ['e2e/window/*.test.ts'],
          setupFiles: ['e2e/window/testing/display.ts'],
          sequence: { shuffle: { tests: true } },
        },
      },
    ],
    sequence: { seed: 1 },
    testTimeout: 90_000,
    hookTimeout: 90_000,
    maxWorkers: 2,
    // A new process for each file would add half a minute to the run. So a test puts back any global that it changes.
    isolate: false,
    env: {
      // No test may find this computer's own iPhones or simulators.
      USBMUXD_SOCKET_ADDRESS: `unix://${inCache('nowhere')}`,
      DEVELOPER_DIR: inCache('nowhere'),
      NODE_COMPILE_CACHE: inCache('compiled'),
    },
    expect: { poll: { timeout: 20_000 } },
  },
});
