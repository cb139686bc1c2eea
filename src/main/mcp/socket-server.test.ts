import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../audit/testing/record';
import type { Services } from './connection';
import { listenForAgents } from './socket-server';

test('nothing is left listening when the endpoint file cannot be written', async () => {
  const home = tempFolder();
  const file = join(home, 'endpoint.json');
  mkdirSync(join(file, 'in the way'), { recursive: true });
  await expect(listenForAgents(file, {} as Services)).rejects.toThrow(file);
  expect(readdirSync(home)).toEqual(['endpoint.json']);
});
