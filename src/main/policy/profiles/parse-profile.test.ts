import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { z } from 'zod';
import published from '../../../../resources/profile.schema.json';
import { profileSchema } from '../../../shared/profile';
import { DocumentError } from '../../system/json-document';
import { parseProfile } from './parse-profile';

const withLine = (line) => `{\r\n  "version": 1, "name": "Mine",\r\n  "defaults": {},\r\n  ${line}\r\n}`;

it('matches the JSON Schema that is shipped', () => {
  expect(published).toEqual(JSON.parse(JSON.stringify(z.toJSONSchema(profileSchema))));
});

it('reads the example in the manual', () => {
  const example = /```json\n(.*?)```/s.exec(readFileSync('docs/policies.md', 'utf8'))?.[1] ?? '';
  expect(parseProfile(example, 'example').rules).toHaveLength(2);
});

it.each(
  [
    ['"rules": [] "schemes": []', 'a comma is missing'],
    ["'rules': []", 'straight double quotes'],
    ['"install": {"folders": ["C:\\builds\\x"]}', 'backslash'],
    ['"install": {"folders": ["C:\\builds\\new"]}', 'control character'],
    ['"rule": []', 'unknown key, "rule". Remove it, or use one of: version, name, defaults, apps, sites, rules'],
    ['"__proto__": {"rules": []}', 'unknown key'],
    [
      '"rules": [{"decision": "deny", "label": ["a"]}]',
      'rules[0] has an unknown key, "label". Remove it, or use one of: decision, tools',
    ],
    ['"defaults": {"manage": "allow"}', '"defaults" is given twice'],
    ['"rules": [{"tools": ["tap"]}]', 'rules[0].decision is missing. Write one of: allow, ask, deny'],
    [
      '"rules": [{"decision": "deny", "tools": ["click"]}]',
      'rules[0].tools[0] cannot be "click". Write one of: snapshot',
    ],
    ['"rules": [{"decision": "allow", "apps": []}]', 'is empty'],
    ['"rules": [{"decision": "allow", "labels": ["\\u200b"]}]', 'is blank'],
    ['"rules": [{"decision": "deny", "hosts": ["https://example.com"]}]', 'no scheme, port or path'],
    ['"apps": {"block": "com.example"}', 'Write a list'],
    ['"apps": {"only": ["My Bank"]}', 'is not an app id'],
    ['"apps": {"unblock": ["*"]}', 'must name the app'],
    ['"schemes": ["myshop://"]', 'is not a URL scheme'],
    ['"limits": {"actions": "5"}', 'without quotes'],
    ['"limits": {"actions": 1.5}', 'whole number'],
    ['"limits": {"actions": 0}', '1 or more'],
    [`"rules": ${'['.repeat(50_000)}`, 'nested over 16 deep'],
  ].map(([line, fix]) => ({ line, fix })),
)('names the line, and says: $fix', ({ line, fix }) => {
  expect(() => parseProfile(withLine(line), 'mine.json')).toThrow(/^mine\.json, line 4: /);
  expect(() => parseProfile(withLine(line), 'mine.json')).toThrow(fix);
});

it('either reads a damaged file or throws its own error', () => {
  const source = withLine('"rules": [{"decision": "deny", "labels": ["a"]}] // end');
  const read = (at, cut, put) => {
    try {
      expect(parseProfile(source.slice(0, at) + put + source.slice(at + cut), 'f').version).toBe(1);
    } catch (error) {
      expect(error).toBeInstanceOf(DocumentError);
      expect(error.message).toMatch(/^f, line \d+: /);
    }
  };
  fc.assert(fc.property(fc.nat(source.length), fc.nat(source.length), fc.string({ maxLength: 3 }), read), {
    seed: 3,
    numRuns: 500,
  });
});
