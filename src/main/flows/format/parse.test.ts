import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { matchWordings } from '../../observe/wording-test';
import { patternOf } from '../../system/java-pattern';
import { loadFlow, parseFlow } from '../load';
import { $, flowText } from '../testing/flows';
import { fill, templateOf } from './template';
import { readYaml } from './yaml-file';

const matches = (pattern, text) =>
  matchWordings({ of: 'text', pattern, trimmed: false }, [{ id: '', texts: [text] }])[0];
const parse = (steps, header?) => parseFlow(flowText(steps, header), 'f');

test.each([
  ['launchApp', { kind: 'launch', stop: true, clear: false }],
  ['launchApp: {appId: a.b, stopApp: false, clearState: true}', { app: 'a.b', stop: false, clear: true }],
  ['stopApp: a.b', { kind: 'stop', app: 'a.b' }],
  ['tapOn: Send', { press: 'tap', selector: { text: 'Send' }, timeoutMs: 17_000 }],
  ['doubleTapOn: {id: like, index: -1, optional: true}', { selector: { index: -1 }, timeoutMs: 7000, optional: true }],
  ['longPressOn: {point: "50%, 9%"}', { press: 'long', point: { x: 50, y: 9, percent: true } }],
  ['inputText: 007', { text: '007' }],
  ['inputText: no', { text: 'no' }],
  ['inputText: {text: a, id: name}', { text: 'a' }],
  ['assertVisible: {text: "", childOf: Topic}', { selector: { text: '' } }],
  ['eraseText', { count: 50 }],
  ['eraseText: 0', { count: 0 }],
  ['eraseText: {optional: true}', { optional: true }],
  ['pressKey: volume up', { key: 'volume_up' }],
  ['back:', { key: 'back' }],
  ['hideKeyboard', { key: 'hide_keyboard' }],
  ['scroll', { kind: 'swipe', direction: 'up' }],
  ['swipe: {direction: LEFT, from: Row}', { direction: 'left', selector: { text: 'Row' } }],
  ['swipe: {start: "90%, 50%", end: "10, 20"}', { end: { x: 10, y: 20, percent: false } }],
  ['scrollUntilVisible: {element: End}', { direction: 'up', timeoutMs: 20_000 }],
  ['scrollUntilVisible: {element: End, direction: RIGHT}', { direction: 'left' }],
  ['openLink: https://example.com/#a', { url: 'https://example.com/#a' }],
  ['assertNotVisible: Error', { visible: false, timeoutMs: 17_000 }],
  ['extendedWaitUntil: {notVisible: Wait, timeout: 60000}', { visible: false, timeoutMs: 60_000 }],
  [
    'launchApp: {arguments: {a: 5, b: "5", c: true, d: 1.5, e: 007}}',
    { arguments: ['int', 'string', 'boolean', 'double', 'string'].map((type) => ({ type })) },
  ],
  [
    'launchApp: {arguments: {a: -2147483648, b: 2147483648, c: 9223372036854775807, d: 9223372036854775808}}',
    {
      arguments: [
        { type: 'int' },
        { type: 'long' },
        { type: 'long' },
        { type: 'string', value: '9223372036854775808' },
      ],
    },
  ],
  ['takeScreenshot: done', { name: 'done' }],
])('reads %s', (step, expected) => {
  expect(parse([step]).steps).toMatchObject([{ ...expected, line: 3 }]);
});

test.each([
  ['runScript: steal.js', 'line 4: "steal.js" cannot be used, since this flow has no folder'],
  ['runFlow: other.yaml', 'line 4: "other.yaml" cannot be used'],
  ['constructor', '"constructor" is not supported'],
  [`inputText: ${$('1 +')}`, 'line 4: "1 +" is not valid JavaScript'],
  ['assertWithAI: It looks right', 'line 4: assertWithAI needs a model'],
  ['repeat: {commands: [back]}', 'line 4: repeat would never end'],
  [
    'runFlow:\n    when: {shows: A}\n    commands:\n      - tap',
    /line 5: "shows" is not.*\n.*line 7: the command "tap"/,
  ],
  ['tapOn:\n    text: A\n    css: B', 'line 6: "css" is not supported in tapOn'],
  ['tapOn:\n  text: A', 'line 5: "text" stands beside tapOn'],
  ['tapOn', 'tapOn needs a text, an id'],
  ['tapOn: {css: B}', /^f, line 4: "css" is not supported in tapOn\.$/],
  ['tapOn: {text: A, below: {label: B}}', 'tapOn.below needs a text'],
  ['tapOn: \\X', '\\X in a pattern is not supported'],
  ['tapOn: {text: A, index: first}', 'tapOn.index must be a whole number'],
  ['tapOn: {text: A, optional: maybe}', 'must be true or false'],
  ['pressKey: Eject', 'cannot be "Eject"'],
  [`assertVisible: ${$('SECRET_PIN')}`, 'line 4: the secret SECRET_PIN can only be the whole of an inputText'],
  ['tapOn: "open', 'not valid YAML'],
  ['tapOn: !!js/function x', 'line 4: this is not valid YAML'],
])('refuses %s by name and line', (step, message) => {
  expect(() => parse(['back', step])).toThrow(message);
});

test('refuses a header that would run or hold what it must not', () => {
  expect(() => parse(['back'], 'url: https://a.example\n')).toThrow('line 2: url makes this a flow for a web browser');
  expect(() => parse(['back'], 'env:\n  SECRET_PIN: 1234\n')).toThrow('line 3: env.SECRET_PIN cannot be set here');
  expect(() => parseFlow('- back\n', 'f')).toThrow('a flow is a header with appId');
  expect(() => parseFlow('', 'f')).toThrow('line 1');
});

test.each([
  ['a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ['no-break spaces', (text) => text.replace(/(?<=^-|^ +-|appId:|tapOn:|id:) /gm, '\u00a0')],
  ['tabs', (text) => text.replace(/^ {4}(?=commands| +- | +id)/gm, '\t').replace('\t    id', '\t\tid')],
])('%s change neither steps nor lines', (_, save) => {
  const typed = 'inputText: |-\n    one:\u00a0a\n    \ttwo';
  const clean = flowText([typed, 'tapOn: Send', 'runFlow:\n    commands:\n      - tapOn:\n          id: a']);
  const folder = mkdtempSync(join(tmpdir(), 'chaperone-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'f'), save(clean));
  const { steps } = loadFlow(join(folder, 'f'));
  expect([steps, steps[0].text]).toEqual([parseFlow(clean, 'f').steps, 'one:\u00a0a\n\ttwo']);
});

test('follows a few aliases, and refuses what is too long, deep or self-multiplying', () => {
  expect(parse(['tapOn: &send {id: send}', 'assertVisible: *send']).steps[1]).toMatchObject({
    selector: { id: 'send' },
  });
  const bomb = Array.from({ length: 12 }, (_, at) => `&a${at + 1} [${`*a${at},`.repeat(9)}]`);
  expect(() => parse(['&a0 back', ...bomb])).toThrow('aliases');
  expect(() => parse(['tapOn: &loop {text: *loop}'])).toThrow('line 3');
  expect(() => parse(Array(501).fill('back'))).toThrow('line 503: a flow has at most 500 steps');
  expect(() => parse([`inputText: ${'a'.repeat(110_000)}`])).toThrow('over 100 KB');
  expect(() => readYaml('```yaml\nappId: a\n---\n- back\n```', 'a.yaml')).toThrow('Markdown fence');
  expect(() => parse(['['.repeat(5000)])).toThrow('not valid YAML');
});

test.each([
  ['pay', 'PAY', true],
  ['Pay', 'Pay now', false],
  ['Pay|Send', 'Pay now', false],
  ['Pay.*', 'Pay\nnow', true],
  ['Pay now', 'Pay\nnow', true],
  ['Pay\u00a0now', 'Pay now', true],
  ['9:30 am', '9:30\u202fAM', true],
  ['Cafe\u0301', 'Caf\u00e9', true],
  ['$5 (net)', '$5 (net)', true],
  ['[unclosed', '[UNCLOSED', true],
  ['\\Qa.b\\E', 'axb', false],
  ['(a+)+b', 'a'.repeat(200), false],
])('the pattern %j against %j', (pattern, text, expected) => {
  expect(matches(pattern, text)).toBe(expected);
});

test('a value stays text in what is typed, and a recorded text in a selector', () => {
  const signs = fc.string({ unit: fc.constantFrom(...'ab.*\\{}$()[]|^+? '), minLength: 1 });
  const check = (value) => {
    expect(matches(patternOf(value), value.toUpperCase())).toBe(true);
    expect(fill(templateOf(value), () => 'filled')).toBe(value);
    expect(fill($('A'), () => value)).toBe(value);
  };
  fc.assert(fc.property(signs, check), { seed: 1, numRuns: 300 });
});

test('an assertion that would be taken as text, and so always pass, is refused', () => {
  expect(() => parse([`assertTrue: ${$('/^a$/.test("b")')}`])).toThrow('always pass');
  expect(() => parse([`assertTrue: ${$('/^a/.test("b")')}`])).not.toThrow();
});
