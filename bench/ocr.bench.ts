// npm run bench -- ocr --captures=FOLDER [--hidden=FILE] [--verbose]
// Reads each NAME.jpg under FOLDER, and compares it with the texts of the tree NAME.xml. FILE is JSON that lists, by
// NAME, the nodes whose text the screenshot does not show, each by its `bounds` as the XML has them.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadImage } from '@napi-rs/canvas';
import { parseTreeXml } from '../src/main/devices/android/tree/xml';
import { pictureFrom } from '../src/main/devices/picture';
import { Ocr } from '../src/main/observe/ocr/ocr';
import type { TextLine } from '../src/main/observe/ocr/text-reader';
import type { UiNode } from '../src/main/screen/tree';
import { bracketed } from '../src/main/simulator/system/tree-xml';
import { type Area, areaOf, intersection } from '../src/shared/geometry';
import { reportRatio, timeOf } from './support/figures';

const TARGETS = { read: 0.9, oneTarget: 0.25 };
const TARGETS_TIMED = 3;
const WHOLE: Area = { x: 0, y: 0, width: 1, height: 1 };
const { signal } = new AbortController();

interface Text {
  text: string;
  area: Area;
}

const { values } = parseArgs({
  options: { captures: { type: 'string' }, hidden: { type: 'string' }, verbose: { type: 'boolean' } },
  strict: false,
});

/** Only letters and digits are compared, in either case. A word that is split or joined to the next is a miss. */
function wordsOf(text: string): string {
  const words = text
    .normalize('NFKC')
    .toLowerCase()
    .match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu);
  return words ? ` ${words.join(' ')} ` : '';
}

const nodesIn = (node: UiNode): UiNode[] => [node, ...node.children.flatMap(nodesIn)];

async function textsOf(screenshot: Buffer, xml: string, hidden: string[]): Promise<Text[]> {
  const size = await loadImage(screenshot);
  return parseTreeXml(xml)
    .roots.flatMap(nodesIn)
    .filter(({ bounds }) => !hidden.includes(bracketed(bounds)))
    .map(({ text, bounds }) => ({ text, area: areaOf(bounds, size) }))
    .filter(({ text, area }) => wordsOf(text) && intersection(area, WHOLE));
}

const readAt = (area: Area, lines: TextLine[]): string =>
  lines.flatMap((line) => (intersection(area, line.area) ? line.text : [])).join(' ');

const isRead = ({ text, area }: Text, lines: TextLine[]): boolean =>
  wordsOf(readAt(area, lines)).includes(wordsOf(text));

async function bench(folder: string, hidden: Record<string, string[]>): Promise<void> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file));
  const ocr = new Ocr();
  const total = { texts: 0, read: 0, screens: 0, screenMs: 0, targets: 0, targetsRead: 0, targetMs: 0 };
  let copies = 0;
  const timedRead = async (jpeg: Buffer, area: Area): Promise<{ lines: TextLine[]; ms: number }> => {
    // Bytes after the end of a JPEG make it a new picture, of which nothing is remembered.
    const copy = Buffer.concat([jpeg, Buffer.alloc(++copies)]);
    const ms = await timeOf(() => ocr.read(copy, [area], signal));
    return { lines: await ocr.read(copy, [area], signal), ms };
  };

  for (const file of files.filter((each) => each.endsWith('.jpg'))) {
    const name = basename(file, '.jpg');
    const tree = files.find((each) => basename(each) === `${name}.xml`);
    if (!tree) throw new Error(`${name}.jpg has no tree.`);
    const screenshot = readFileSync(file);
    const texts = await textsOf(screenshot, readFileSync(tree, 'utf8'), hidden[name] ?? []);
    const { jpeg } = await pictureFrom(screenshot);
    if (copies === 0) {
      const { ms } = await timedRead(jpeg, texts[0]?.area ?? WHOLE);
      console.log(`First target, with the worker's start: ${ms.toFixed(0)} ms`);
    }

    const whole = await timedRead(jpeg, WHOLE);
    const missed = texts.filter((text) => !isRead(text, whole.lines));
    const targets = texts.filter((_, at) => at % Math.ceil(texts.length / TARGETS_TIMED) === 0);
    let targetMs = 0;
    for (const target of targets) {
      const { lines, ms } = await timedRead(jpeg, target.area);
      targetMs += ms / targets.length;
      if (isRead(target, lines)) total.targetsRead += 1;
    }
    const times = `screen ${whole.ms.toFixed(0)} ms, target ${targetMs.toFixed(0)} ms, ${(targetMs / whole.ms).toFixed(2)}x`;
    console.log(`${name}: ${texts.length - missed.length} of ${texts.length} read, ${times}`);
    for (const { text, area } of values.verbose ? missed : []) {
      console.log(`  ${JSON.stringify(text)} was read as ${JSON.stringify(readAt(area, whole.lines))}`);
    }
    total.texts += texts.length;
    total.read += texts.length - missed.length;
    total.screens += 1;
    total.screenMs += whole.ms;
    total.targets += targets.length;
    total.targetMs += targetMs;
  }
  await ocr.close();

  const share = total.read / total.texts;
  const verdict = `target ${TARGETS.read * 100}%${share >= TARGETS.read ? '' : ': MISSED'}`;
  console.log(`Texts read: ${total.read} of ${total.texts}, ${(share * 100).toFixed(1)}% (${verdict})`);
  console.log(`Targets read alone: ${total.targetsRead} of ${total.targets}`);
  if (!(share >= TARGETS.read)) process.exitCode = 1;
  const [targetMs, screenMs] = [total.targetMs / total.screens, total.screenMs / total.screens];
  reportRatio('One target against its whole screen', targetMs, screenMs, TARGETS.oneTarget);
}

if (typeof values.captures === 'string') {
  await bench(
    values.captures,
    typeof values.hidden === 'string' ? JSON.parse(readFileSync(values.hidden, 'utf8')) : {},
  );
} else {
  console.log('Skipped: give --captures=FOLDER, a folder with screenshots NAME.jpg and their trees NAME.xml.');
}
