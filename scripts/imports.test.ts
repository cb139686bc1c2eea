import { expect, test } from 'vitest';
import { importProblems, orderProblems } from './imports.mjs';

const ROWS = { gate: 'devices/device shared', devices: 'shared node', shared: '' };
const inGate = (source) => importProblems(ROWS, 'src/main/gate/steps/tap.ts', source);

test.each([
  ["import { a } from '../../tools/tool';", 'tools/tool'],
  ["import type { A } from '../../tools/tool';", 'tools/tool'],
  ["import {\n  a,\n  b,\n} from '../../tools/tool';", 'tools/tool'],
  ["export * from '../../tools';", 'tools'],
  ["import '../../tools/tool';", 'tools/tool'],
  ["const { a } = await import('../../tools/tool');", 'tools/tool'],
  ["import { a } from '../../../shared/../main/tools/tool';", 'tools/tool'],
  ["import { a } from '../../devices/device-list';", 'devices/device-list'],
  ["import { a } from '../../gateway/a';", 'gateway/a'],
  ["import { a } from '../testing/rig';", 'gate/testing/rig'],
  ["import { a } from '../../../../bench/a';", '../bench/a'],
  ["import { app } from 'electron/main';", 'electron'],
  ["import { readFile } from 'fs';", 'node'],
])('%j is refused', (source, name) => {
  expect(inGate(source)).toEqual([`src/main/gate/steps/tap.ts: gate may not import ${name}.`]);
});

test('a folder may import itself, its row, packages and data', () => {
  const allowed = ['../gate', '../../devices/device', '../../../shared/errors', 'zod', '../../../../package.json'];
  expect(inGate(allowed.map((specifier) => `import a from '${specifier}';`).join('\n'))).toEqual([]);
});

test('a new folder is refused until it has a row, and a test is not held to any', () => {
  expect(importProblems(ROWS, 'src/main/new/a.ts', '')).toEqual(['src/main/new/a.ts: new has no row.']);
  expect(importProblems(ROWS, 'src/main/gate/a.test.ts', "import 'electron';")).toEqual([]);
});

test('a row may name only rows below it', () => {
  expect(orderProblems(ROWS)).toEqual([]);
  expect(orderProblems({ ...ROWS, devices: 'gate/lease typo' })).toEqual([
    'devices names gate/lease, which is not in a row below it.',
    'devices names typo, which is not in a row below it.',
  ]);
});
