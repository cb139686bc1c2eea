// npm run bench -- tree [--rounds=N]   a tree of 5,000 nodes against one of 500, through parse, build, render and diff.
import { parseArgs } from 'node:util';
import { parseTreeXml } from '../src/main/devices/android/tree/xml';
import { TREE_LIMITS } from '../src/main/devices/tree-guards';
import { buildScreen } from '../src/main/screen/build/build';
import { Refs } from '../src/main/screen/build/refs';
import { renderChange } from '../src/main/screen/render/diff';
import { renderSnapshot } from '../src/main/screen/render/text';
import { phoneState } from '../src/main/screen/testing/builders';

const TARGET = 12;
const ROW_NODES = 5;

/** Rows with texts of their own, and rows that are all alike, which are the most work to tell apart. */
const SHAPES: Record<string, (row: number) => string> = {
  'distinct rows': (row) => `Contact ${row}`,
  'identical rows': () => 'Contact',
};

function node(type: string, bounds: string, text = '', clickable = false, inner = ''): string {
  return (
    `<node index="0" text="${text}" resource-id="" class="android.widget.${type}" package="com.example.app" ` +
    `content-desc="" checkable="false" checked="false" clickable="${clickable}" enabled="true" focusable="false" ` +
    `focused="false" scrollable="${type === 'ListView'}" long-clickable="false" password="false" selected="false" ` +
    `bounds="${bounds}">${inner}</node>`
  );
}

function dump(nodes: number, name: (row: number) => string, first = 0): string {
  const rows = Array.from({ length: nodes / ROW_NODES }, (_, row) => {
    const at = (left: number, right: number): string => `[${left},${row * 100}][${right},${row * 100 + 100}]`;
    const cells = [
      node('ImageView', at(0, 100)),
      node('TextView', at(100, 500), name(first + row)),
      node('TextView', at(500, 900), 'Seen at 10:42 &amp; since'),
      node('Button', at(900, 1080), 'Delete', true),
    ];
    return node('LinearLayout', at(0, 1080), '', true, cells.join(''));
  });
  return `<hierarchy>${node('ListView', `[0,0][1080,${rows.length * 100}]`, '', false, rows.join(''))}</hierarchy>`;
}

/** One step of a session: the screen is read again after its list has moved on by a row. */
function stepOn(nodes: number, name: (row: number) => string): () => void {
  const [state, refs, xml] = [phoneState(), new Refs(), dump(nodes, name, 1)];
  const before = buildScreen(state, parseTreeXml(dump(nodes, name)), refs);
  return () => {
    const after = buildScreen(state, parseTreeXml(xml), refs);
    renderSnapshot(after);
    renderChange(before, after);
  };
}

/** Processor time, which other work on the machine does not add to. */
function millisecondsOf(work: () => void, times: number): number {
  const start = process.cpuUsage();
  for (let done = 0; done < times; done++) work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / times;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

function refusal(xml: string): string {
  const start = performance.now();
  try {
    parseTreeXml(xml);
  } catch {
    return `refused in ${(performance.now() - start).toFixed(0)} ms`;
  }
  process.exitCode = 1;
  return 'NOT refused';
}

const rounds = Number(parseArgs({ options: { rounds: { type: 'string' } }, strict: false }).values.rounds ?? 15);
for (const [shape, name] of Object.entries(SHAPES)) {
  const [small, large] = [stepOn(500, name), stepOn(5000, name)];
  const round = (): [number, number] => [millisecondsOf(small, 20), millisecondsOf(large, 2)];
  round();
  const times = Array.from({ length: rounds }, round);
  const [few, many] = [median(times.map(([time]) => time)), median(times.map(([, time]) => time))];
  const ratio = many / few;
  console.log(
    `${shape}: 500 nodes ${few.toFixed(1)} ms, 5,000 nodes ${many.toFixed(1)} ms: ${ratio.toFixed(1)}x (target ${TARGET}x)`,
  );
  if (ratio > TARGET) process.exitCode = 1;
}
console.log(`over ${TREE_LIMITS.nodes} nodes: ${refusal(dump(TREE_LIMITS.nodes * 2, String))}`);
console.log(`over ${TREE_LIMITS.depth} levels: ${refusal(`<hierarchy>${'<node>'.repeat(1_000_000)}</hierarchy>`)}`);
console.log(`over ${TREE_LIMITS.characters} characters: ${refusal(' '.repeat(TREE_LIMITS.characters + 1))}`);
