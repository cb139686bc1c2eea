// Four agents share one phone in the real window, with the mirror on, while the cable is pulled and clients are killed.
// npm run bench -- stress [--actions=10000]
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { connectAgent } from '../e2e/testing/agent';
import { launchApp, see } from '../e2e/window/testing/app';
import { faultsOf, latestActions, marksOf } from '../src/main/audit/testing/account';
import { idleJob } from '../src/main/audit/testing/samples';
import { verifyRecord } from '../src/main/audit/verify/verify';
import { DemoPhone } from '../src/main/simulator/phone';
import { median } from './support/figures';

const AGENTS = 4;
const SAMPLES = 40;
/** In actions. They share no factor, so that the two faults meet each other in every order. */
const UNPLUG_EVERY = 251;
const KILL_EVERY = 101;
const UNPLUGGED_MS = 500;
/** A part of the chat where a tap does nothing. */
const BLANK = { x: 100, y: 300, width: 400 };
/** What counts as flat, from the second quarter of the run to the last. */
const MOST_GROWTH = 1.1;

const { values } = parseArgs({ options: { actions: { type: 'string', default: '10000' } }, strict: false });
const total = Number(values.actions);
if (!(Number.isInteger(total) && total >= SAMPLES)) throw new Error(`--actions takes a whole number from ${SAMPLES}.`);

const phone = new DemoPhone({ serial: 'bench', model: 'Bench phone', size: { width: 576, height: 1280 } });
const ui = await launchApp({ phones: [phone], flags: ['--js-flags=--expose-gc'] });
const devTools = await ui.page.context().newCDPSession(ui.page);
const samples: Record<string, number>[] = [];
const replies: Record<string, number> = {};
const count = { begun: 0, unplugs: 0, kills: 0 };

async function sample(number: number): Promise<void> {
  const main = await ui.app.evaluate(({ app }) => {
    globalThis.gc?.();
    const megabytes = app.getAppMetrics().reduce((sum, { memory }) => sum + memory.workingSetSize, 0) / 1024;
    return { pid: process.pid, megabytes, heap: process.memoryUsage().heapUsed };
  });
  await devTools.send('HeapProfiler.collectGarbage');
  const page = { ...(await devTools.send('Runtime.getHeapUsage')), ...(await devTools.send('Memory.getDOMCounters')) };
  samples.push({
    'Memory of all processes, MB': main.megabytes,
    'Heap of the main process, MB': main.heap / 2 ** 20,
    'Heap of the page, MB': page.usedSize / 2 ** 20,
    'Nodes of the page': page.nodes,
    'Listeners of the page': page.jsEventListeners,
    ...(process.platform === 'linux' && { 'Open files and sockets': readdirSync(`/proc/${main.pid}/fd`).length }),
    'Programs running on the phone': phone.processes.length,
  });
  console.error(
    `After ${number}: ${Object.values(samples.at(-1) ?? {})
      .map(Math.round)
      .join(', ')}`,
  );
}

async function pullCable(): Promise<void> {
  count.unplugs++;
  ui.adb.unplug(phone);
  await sleep(UNPLUGGED_MS);
  ui.adb.plug(phone);
}

/** No two type the same text or tap the same point, so the phone's own log shows any that ran twice. */
function actionOf(number: number): [tool: string, args: object] {
  if (number % 5 === 0) return ['type', { text: `word${number}`, clear: true }];
  if (number % 5 === 1) return [number % 2 === 0 ? 'snapshot' : 'screenshot', {}];
  return ['tap', { x: BLANK.x + (number % BLANK.width), y: BLANK.y + Math.floor(number / BLANK.width) }];
}

async function work(name: string): Promise<void> {
  let agent = await connectAgent(ui.home, { name });
  while (count.begun < total) {
    const number = ++count.begun;
    const call = agent.call(...actionOf(number)).catch(() => ({ status: 'killed' }));
    // Spread over the time that the call waits for its turn and runs.
    const moment = (): Promise<void> => sleep((number * 37) % 600);
    if (number % UNPLUG_EVERY === 0) await moment().then(pullCable);
    if (number % KILL_EVERY === 0) {
      await moment();
      count.kills++;
      agent.kill();
      agent = await connectAgent(ui.home, { name });
    }
    const { status } = await call;
    replies[status] = (replies[status] ?? 0) + 1;
    if (status === 'failed') await sleep(UNPLUGGED_MS);
    if (number % Math.floor(total / SAMPLES) === 0) await sample(number);
  }
  await agent.close();
}

function growthFaults(): string[] {
  const quarter = Math.floor(samples.length / 4);
  return Object.keys(samples[0] ?? {}).flatMap((what) => {
    const series = samples.map((each) => each[what] ?? Number.NaN);
    const [early, late] = [median(series.slice(quarter, 2 * quarter)), median(series.slice(-quarter))];
    console.log(`${what}: ${early.toFixed(0)} in the second quarter, ${late.toFixed(0)} in the last`);
    return late > early * MOST_GROWTH + 1 ? [`${what} grew: ${series.map(Math.round).join(' ')}`] : [];
  });
}

try {
  phone.openChat('Mum');
  await ui.startSession(phone.model, 'Test device', { helper: true });
  await see(ui.button('Live video')).toBeVisible();
  const first = await connectAgent(ui.home);
  await first.call('tap', { ref: (await first.call('snapshot')).ref('"Message"') });
  await first.close();
  phone.inputs.length = 0;

  const began = performance.now();
  await Promise.all(Array.from({ length: AGENTS }, (_, index) => work(`Agent ${index + 1}`)));
  const minutes = (performance.now() - began) / 60_000;
  await see(ui.button('Live video')).toBeVisible();
  await ui.stopSession();

  const received = marksOf(phone.inputs);
  console.log(`${total} actions from ${AGENTS} agents on a simulated phone, in ${minutes.toFixed(1)} minutes`);
  console.log(
    `${count.unplugs} unplugs, ${count.kills} clients killed, ${received.length} texts and taps reached the phone`,
  );
  console.log('Replies:', replies);
  const faults = [
    ...growthFaults(),
    ...faultsOf(latestActions(ui.home), received),
    ...verifyRecord(ui.home, idleJob).problems.map((problem) => problem.message),
    ...ui.errors.map((error) => `The page logged: ${error}`),
  ];
  if ((replies.done ?? 0) < 0.9 * total) faults.push('Over a tenth of the actions were not done.');
  console.log(faults.join('\n') || 'Nothing grew, nothing ran twice, every input is in the record, and it verifies.');
  if (faults.length > 0) process.exitCode = 1;
} finally {
  await ui.close();
}
