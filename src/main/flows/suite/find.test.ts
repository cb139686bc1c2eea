import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { FlowLibrary } from '../library';
import { findFlows } from './find';

const FLOW = 'appId: com.example.shop\n---\n- launchApp\n';
const root = mkdtempSync(join(tmpdir(), 'flows [x] '));
afterAll(() => rmSync(root, { recursive: true }));

function write(name, text = FLOW) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), text);
}

for (const name of ['2.yaml', '10.yml', '._2.yaml', 'notes.txt', 'a/b.yaml', 'a/c/d.yaml', 'flows/Buy.yaml'])
  write(name);
write('broken.yaml', '- [');
write('ci.yaml', 'includeTags: [smoke]');

function found(config, paths = [root]) {
  write('config.yaml', config);
  const { flows } = findFlows(paths, { library: new FlowLibrary(root) });
  return flows.map(({ file }) => relative(root, file).replaceAll(sep, '/')).join(' ');
}

test.each([
  ['', '2.yaml 10.yml broken.yaml'],
  ['flows:\nappId: other', '2.yaml 10.yml broken.yaml'],
  ['\uFEFFflows: a/*\r\n', 'a/b.yaml'],
  ['flows: [a/**]', 'a/b.yaml a/c/d.yaml'],
  ['flows: ["a/**/*"]', 'a/c/d.yaml'],
  ['flows: ["**.yaml", "!a/c/**", "!{flows/*,broken.yaml}"]', '2.yaml a/b.yaml'],
  ['flows: ["[!a-z]?.y*"]', '10.yml'],
])('the config %j selects %s', (config, files) => expect(found(config)).toBe(files));

test.each([
  ['flows: ["!a/*"]', 'line 1: flows selects nothing'],
  ['flows: [z/*]', 'Nothing matches'],
  ['flows: ["{a"]', 'not a valid pattern'],
  ['executionOrder:\n  continueOnFailure: perhaps', 'line 2: executionOrder.continueOnFailure must be true or false'],
])('the config %j is refused', (config, problem) => expect(() => found(config)).toThrow(problem));

test('files, saved names and missing files are kept once each, and a config among them is not', () => {
  const paths = ['a/b.yaml', 'a', 'config.yaml', 'gone.yaml'].map((name) => join(root, name));
  expect(found('', [...paths, 'Buy'])).toBe('a/b.yaml gone.yaml flows/Buy.yaml');
});
