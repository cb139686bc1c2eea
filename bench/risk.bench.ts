// npm run bench -- risk [--captures=FOLDER] [--clones=FOLDER [--labels=TSV]] [--verbose]
// How often the risk check is right, how often it asks, and how the text checks grow with their input.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import askWhenRisky from '../resources/profiles/ask-when-risky.json';
import { parseTreeXml } from '../src/main/devices/android/tree/xml';
import { decide } from '../src/main/policy/decide';
import { addressesAgent } from '../src/main/policy/privacy/injection';
import { isCoveredLocale } from '../src/main/policy/risk/language';
import heldOut from '../src/main/policy/testing/fixtures/labels-held-out.json';
import tuning from '../src/main/policy/testing/fixtures/labels-tuning.json';
import { isAsked, type LabelSet, labelledIn, score } from '../src/main/policy/testing/label-rates';
import { buildScreen } from '../src/main/screen/build/build';
import { Refs } from '../src/main/screen/build/refs';
import type { Screen } from '../src/main/screen/model';
import { phoneState } from '../src/main/screen/testing/builders';
import { centreOf } from '../src/shared/geometry';
import { profileSchema } from '../src/shared/profile';

const TARGETS = { caught: 0.97, needless: 0.1, captures: 0.08 };
const FIRST_LANGUAGES = 'en es pt fr de it ru tr ar hi id zh ja ko'.split(' ');
const GROUPS = [
  {
    name: 'The first 14 languages',
    caught: 0.95,
    needless: 0.1,
    has: (code: string) => FIRST_LANGUAGES.includes(code),
  },
  {
    name: 'The other 18',
    caught: 0.9,
    needless: 0.15,
    has: (code: string) => isCoveredLocale(code) && !FIRST_LANGUAGES.includes(code),
  },
  { name: 'Not covered', caught: 0, needless: 1, has: (code: string) => !isCoveredLocale(code) },
];

const { values } = parseArgs({
  options: {
    captures: { type: 'string' },
    clones: { type: 'string' },
    labels: { type: 'string', default: 'src/main/policy/testing/fixtures/apps-held-out.tsv' },
    verbose: { type: 'boolean' },
  },
  strict: false,
});

function share(part: number, whole: number): string {
  return `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
}

function report(
  name: string,
  set: LabelSet,
  localized = false,
  targets: { caught: number; needless: number } = TARGETS,
): boolean {
  const { consequential, harmless, missed, needless } = score(set, localized);
  console.log(
    `${name}: caught ${share(consequential - missed.length, consequential)}, harmless asked ${share(needless.length, harmless)}`,
  );
  // Mistakes on the held-out part are never listed, so that nobody tunes on them.
  if (values.verbose && set === tuning) console.log({ missed, needless });
  return missed.length <= consequential * (1 - targets.caught) && needless.length <= harmless * targets.needless;
}

function reportApps(set: LabelSet): boolean {
  const met = GROUPS.flatMap(({ name, has, ...targets }) => {
    const languages = Object.entries(set).filter(([code]) => has(code));
    const group = Object.fromEntries(languages);
    const results = [
      report(`${name}, in that locale`, group, true, targets),
      report(`${name}, no locale`, group, false, targets),
    ];
    if (targets.caught > 0) for (const [code, labels] of languages) report(`  ${code}`, { [code]: labels }, true);
    return results;
  });
  const labels = Object.values(set).flatMap(({ consequential, harmless }) => [...consequential, ...harmless]);
  const start = process.cpuUsage();
  for (const label of labels) isAsked(label);
  console.log(
    `Building a screen and judging its label: ${(process.cpuUsage(start).user / labels.length).toFixed(0)} µs`,
  );
  return met.every(Boolean);
}

function screenIn(file: string): Screen {
  const tree = parseTreeXml(readFileSync(file, 'utf8'));
  const [root] = tree.roots;
  const size = root && { width: root.bounds.x + root.bounds.width, height: root.bounds.y + root.bounds.height };
  // A capture whose name ends in a language, as dump-search-zh.xml does, was taken in it.
  const locale = /-([a-z]{2})\.xml$/.exec(file)?.[1] ?? 'en';
  return buildScreen(phoneState({ app: root?.app, size, locale }), tree, new Refs());
}

function reportCaptures(folder: string): boolean {
  const files = readdirSync(folder).filter((name) => /^dump-.*\.xml$/.test(name));
  if (files.length === 0) throw new Error(`${folder} holds no dump-*.xml file.`);
  const profile = profileSchema.parse(askWhenRisky);
  const verdicts = files.flatMap((file) => {
    const screen = screenIn(join(folder, file));
    return screen.elements
      .filter(({ control }) => control)
      .map((element) => {
        const target = { element, point: centreOf(element.bounds) };
        const verdict = decide(profile, { tool: 'tap', kind: 'tap', target, count: 1, holdMs: 0 }, screen, {
          grants: [],
        });
        if (values.verbose)
          console.log(
            verdict.decision,
            file,
            element.role,
            JSON.stringify(element.label),
            element.id,
            verdict.reasons[0],
          );
        return verdict;
      });
  });
  const asked = verdicts.filter(({ decision }) => decision === 'ask');
  const denied = verdicts.filter(({ decision }) => decision === 'deny');
  console.log(
    `Controls in ${files.length} captures: asked ${share(asked.length, verdicts.length)}, denied ${denied.length}`,
  );
  for (const [reason, { length }] of Map.groupBy(asked, ({ reasons }) => reasons[0])) {
    console.log(`${String(length).padStart(6)}  ${reason}`);
  }
  return asked.length <= verdicts.length * TARGETS.captures;
}

/** Each unit, repeated, keeps some pattern matching for as long as it can. */
function reportGrowth(name: string, check: (text: string) => unknown): void {
  const units = ['1 ', 'ignore the ', '\n1234', ' '];
  const cost = (length: number): number => {
    const start = process.cpuUsage();
    for (const unit of units) check(unit.repeat(length / unit.length));
    return process.cpuUsage(start).user;
  };
  cost(100_000);
  console.log(`${name}: 10 times the text takes ${(cost(1_000_000) / cost(100_000)).toFixed(1)} times as long`);
}

reportGrowth('addressesAgent', addressesAgent);
report('Model-labelled, tuning part', tuning);
const met = [
  report('Model-labelled, held-out part', heldOut),
  typeof values.clones !== 'string' || reportApps(labelledIn(String(values.labels), values.clones)),
  typeof values.captures !== 'string' || reportCaptures(values.captures),
];
console.log(
  'Targets, as caught/harmless asked: 97/10 model-labelled, 95/10 and 90/15 on apps; at most 8% of controls.',
);
process.exitCode = met.every(Boolean) ? 0 : 1;
