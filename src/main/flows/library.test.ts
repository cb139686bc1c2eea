import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { FlowLibrary } from './library';
import { flowRig, flowText } from './testing/flows';

test('saving never writes over another flow, or over an edit made by hand', async () => {
  const { home, file } = flowRig(['back']);
  const library = new FlowLibrary(home);
  const text = flowText(['scroll']);
  const [opened] = library.list([]);
  await expect(library.save('Task', text)).rejects.toThrow('already a flow named Task');
  appendFileSync(file, '- back\n');
  await expect(library.save('Task', text, opened)).rejects.toThrow('has changed');
  await library.save('Renamed', text, library.list([])[0]);
  writeFileSync(file, 'appId: [');
  expect(library.list([])).toMatchObject([
    { name: 'Renamed', source: text },
    { name: 'Task', problem: expect.stringContaining('not valid YAML') },
  ]);
});

test('any name is kept, in a portable file of its own, and the tool finds it', async () => {
  const { home, file, call } = flowRig(['back']);
  const library = new FlowLibrary(home);
  const names = [
    'TASK',
    'task',
    '../up',
    'a/b',
    'a\\b',
    '..',
    '.x',
    'CON',
    'nul.txt',
    '買い物',
    '🛒',
    'é?',
    '字'.repeat(255),
  ];
  for (const [at, name] of names.entries()) await library.save(name, flowText([`tapOn: n${at}`]));
  for (const [at, name] of names.entries())
    expect((await call('flow', { action: 'show', name: name.normalize('NFD') })).quoted).toBe(`1. Tap "n${at}"`);
  const files = readdirSync(dirname(file)).filter((each) => /^(?!con\.|nul\.)[\p{L}\d ]+\.yaml$/iu.test(each));
  expect(new Set(files.map((each) => each.toLowerCase())).size).toBe(names.length + 1);
  for (const name of names) library.remove(name);
  writeFileSync(file.replace('Task', '50%20 v1.2'), '');
  expect(library.list([]).map(({ name }) => name)).toEqual(['50%20 v1.2', 'Task']);
});
