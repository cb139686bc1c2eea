// npm run bench -- privacy [--marked=FILE]... [--captures=FOLDER]... [--translations=RES_FOLDER]... [--verbose]
// How often private values are found, how often ordinary text is hidden, and what the search costs.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { findPrivate } from '../src/main/policy/privacy/find';
import { findSecrets } from '../src/main/policy/privacy/spellings';
import { isCoveredLocale } from '../src/main/policy/risk/language';
import heldOut from '../src/main/policy/testing/fixtures/private-held-out.json';
import { marked, mistakesIn, unmarked } from '../src/main/policy/testing/marked';
import { stringsIn } from '../src/main/policy/testing/translations';

const many = { type: 'string', multiple: true } as const;
const { values } = parseArgs({
  options: { marked: many, captures: many, translations: many, verbose: { type: 'boolean' } },
  strict: false,
});
const given = (name: string): string[] => [values[name] ?? []].flat().map(String);

function report(name: string, screens: string[][]): void {
  const results = screens.map((texts) => ({ texts, isPrivate: texts.join().includes('⟦'), ...mistakesIn(texts) }));
  const secret = results.filter(({ isPrivate }) => isPrivate);
  const caught = secret.filter(({ missed }) => !missed);
  const needless = results.filter((result) => result.needless);
  console.log(
    `${name}: caught ${caught.length} of ${secret.length}, false hits in ${needless.length} of ${screens.length}`,
  );
  // Mistakes on the held-out set are never listed, so that nobody tunes on them.
  if (!values.verbose || screens === heldOut) return;
  for (const { texts, missed } of results.filter((result) => result.missed || result.needless)) {
    console.log(missed ? '  missed' : '  false hit', JSON.stringify(marked(unmarked(texts))));
  }
}

/** The labels and contents in each Android or iOS tree of a folder. */
function capturesIn(folder: string): string[][] {
  const files = readdirSync(folder).filter((name) => name.endsWith('.xml'));
  if (files.length === 0) throw new Error(`${folder} holds no .xml file.`);
  return files.map((name) =>
    [...readFileSync(join(folder, name), 'utf8').matchAll(/ (?:text|content-desc|hint|label|value)="([^"]+)"/g)].map(
      ([, text = '']) => text.replaceAll('&#10;', '\n').replaceAll('&amp;', '&').replaceAll('&quot;', '"'),
    ),
  );
}

/** An app's strings in the covered languages. Each ten in a row stand for a screen. */
function translationsIn(folder: string): string[][] {
  return readdirSync(folder)
    .filter((name) => name === 'values' || isCoveredLocale(name.replace('values-', '').replace('-r', '-')))
    .flatMap((name) => {
      const strings = [...stringsIn(join(folder, name, 'strings.xml')).values()].map((text) =>
        text.replace(/%(?:\d\$)?d/g, '3').replace(/%(?:\d\$)?s/g, 'Sam'),
      );
      return strings.flatMap((_, index) => (index % 10 === 0 ? [strings.slice(index, index + 10)] : []));
    });
}

function microseconds(work: () => unknown, runs: number): number {
  const start = process.cpuUsage();
  for (let run = 0; run < runs; run++) work();
  return process.cpuUsage(start).user / runs;
}

function reportCost(name: string, labels: string[]): void {
  const texts = Array.from({ length: 40 }, (_, index) => labels[index % labels.length] ?? '');
  microseconds(() => findPrivate(texts), 5000);
  console.log(`40 labels, ${name}: ${microseconds(() => findPrivate(texts), 5000).toFixed(0)} µs`);
}

/** Each unit, repeated, keeps some pattern matching for as long as it can. */
function reportGrowth(name: string, check: (text: string) => unknown, units: string[]): void {
  const costs = units.map((unit) => {
    const cost = (length: number): number => microseconds(() => check(unit.repeat(length / unit.length)), 1);
    cost(20_000);
    return { unit, small: cost(20_000), large: cost(200_000) };
  });
  for (const { unit, small, large } of costs.sort((a, b) => b.large - a.large).slice(0, 3)) {
    const [short, long] = [small, large].map((cost) => (cost / 1000).toFixed(0));
    console.log(`${name}, ${JSON.stringify(unit)} repeated: ${short} ms for 20,000 characters, ${long} ms for 200,000`);
  }
}

report('Model-labelled, held out', heldOut);
for (const file of given('marked')) report(file, JSON.parse(readFileSync(file, 'utf8')));
for (const folder of given('captures')) report(folder, capturesIn(folder));
for (const folder of given('translations')) report(folder, translationsIn(folder));

reportCost('settings', ['Network & internet', 'Mobile, Wi-Fi, hotspot', 'Battery', '82% until 10:45 PM', 'Storage']);
reportCost('a shop', ['Order 482913', 'Trail shoes, size 42', '$89.00', 'Arrives: Tuesday · 2026', 'Add to cart']);
reportCost('in Chinese', ['网络和互联网', '已连接的设备', '电池 82%', '通知历史记录、对话', '搜索设置']);
reportCost('with codes', ['Alice', 'See you at 10:30', 'Acme', 'Your code is 481926', 'Yesterday']);
reportGrowth('findPrivate', (text) => findPrivate([text]), [
  ...[
    '1 ',
    '4111 ',
    '1\n',
    '1',
    'a',
    'a-',
    ' ',
    '\n',
    'code 1234 ',
    'code\n',
    'otp ',
    'password a1b2c3 ',
    'password\n',
  ],
  ...['token="', 'eyJ', '://a:', 'cookie:', '@a.', 'backup codes a1b2c3d4 ', 'seed phrase zoo ', 'zoo ', 'cvv ', '码'],
]);
reportGrowth('findSecrets', (text) => findSecrets(text, ['plum Anchor@77', 'aaaa\\+b']), [
  'plum ',
  'a',
  '%25',
  '\\',
  'a+',
]);
