// npm run bench -- errand [--transcript]   a reply, a purchase and a sign-in by script, through Chaperone and two peers.
//
// The method:
// - Each side has its own simulated phone, with the latencies of `tap`. Each errand starts on the home screen.
// - A script knows the apps: their names and ids, their labels, the order of their pages, and what Enter does in each
//   field. It is given the phone's id. It may use no ref or coordinate that a reply has not shown it for that target.
// - It makes the fewest calls that this allows, with every shortcut that the tool list describes: batches, a list at the
//   end of a batch, and Enter with the text. It sends no optional argument that it can do without, and never sleeps.
// - The last reply must show the outcome, and the phone's own state must hold the message, the order or the sign-in, once.
//   The text of agent-device's batch shows no screen, so a last step that waits for the outcome counts as seeing it.
// - Chaperone runs in its window, recording, under the profile that a new user gets, with no app allowed beforehand. So
//   each errand proposes a plan. The script approves every card as it is posted: no person's or model's time is counted.
// - Tokens are o200k_base, of each call's name and arguments as JSON and of each reply's text, counted once. A `resume`
//   is a call. The target is on those. The tool list with the server's instructions is added once in a row of its own.
// - Time runs from an errand's first call to its last reply. The peers and the fast route do three rounds in one session,
//   and each figure is the median. Stock adb does one round, in a new session, which makes it the slowest case.
//
// What it does not show: an agent that has never seen the app needs a call for each page with any tool. And neither peer
// is on its fastest path, which needs code on the phone that the simulator does not have: Mobile MCP uses adb directly,
// and agent-device starts its snapshot helper anew for each read, as Chaperone always does.

import { parseArgs } from 'node:util';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { connectAgent } from '../e2e/testing/agent';
import { launchApp } from '../e2e/window/testing/app';
import { ProfileStore } from '../src/main/policy/profiles/profile-store';
import { startAdbServer } from '../src/main/simulator/adb-server';
import { DemoPhone } from '../src/main/simulator/phone';
import { DEFAULT_PROFILE } from '../src/shared/profile';
import { type Call, ERRANDS, type Errand } from './support/errands';
import { median, reportRatio } from './support/figures';
import { LATENCIES } from './support/latencies';
import { AGENT_DEVICE, PEER, startAgentDevice, startPeer } from './support/peer';
import { tokensOf } from './support/tokens';

const ROUNDS = 3;
const TARGETS = { tokens: 0.25, calls: 0.3, ms: 0.25 };
const TREE_READ = /uiautomator|am instrument/;
const MEASURES = ['calls', 'tokens', 'ms', 'cards', 'reads'] as const;

const { transcript } = parseArgs({ options: { transcript: { type: 'boolean' } }, strict: false }).values;

type Cost = Record<(typeof MEASURES)[number], number>;

interface Side {
  name: string;
  phone: DemoPhone;
  script: 'chaperone' | 'peer' | 'agentDevice';
  /** What a client is told before its first call. */
  listing: string;
  call: Call;
  /** How many cards have been answered so far. */
  cards(): Promise<number>;
  close(): Promise<unknown>;
}

function costOf(measure: (name: keyof Cost) => number): Cost {
  return Object.fromEntries(MEASURES.map((name) => [name, measure(name)])) as Cost;
}

function sumOf(costs: Cost[]): Cost {
  return costOf((name) => costs.reduce((sum, cost) => sum + cost[name], 0));
}

/** A model is not shown the schemas of results. */
function listingOf(tools: Tool[], instructions = ''): string {
  return JSON.stringify(tools.map(({ outputSchema: _, ...tool }) => tool)) + instructions;
}

async function throughPeer(script: 'peer' | 'agentDevice'): Promise<Side> {
  const phone = new DemoPhone({ serial: 'BENCH', latencies: LATENCIES, scrcpy: false });
  const adb = await startAdbServer([phone]);
  const peer = await (script === 'peer' ? startPeer({ adbPort: adb.port }) : startAgentDevice(adb.port));
  return {
    name: script === 'peer' ? PEER : AGENT_DEVICE,
    phone,
    script,
    listing: listingOf(await peer.tools(), peer.instructions),
    call: peer.call,
    cards: async () => 0,
    close: () =>
      peer
        .close()
        .then(adb.close)
        .then(() => phone.close()),
  };
}

async function throughChaperone(route: 'fast route' | 'stock adb'): Promise<Side> {
  const fast = route === 'fast route';
  const phone = new DemoPhone({ serial: 'BENCH', model: 'Bench phone', latencies: LATENCIES, scrcpy: fast });
  const window = await launchApp({ phones: [phone], allowApps: false });
  const { profile } = new ProfileStore(window.home).load(DEFAULT_PROFILE);
  await window.startSession(phone.model, profile.name, { helper: fast });
  // By the request that Approve sends, since the button ignores a click in its first half second.
  await window.page.evaluate(() => {
    const answered = new Set();
    Object.assign(globalThis, { answered });
    globalThis.chaperone.onOverview(({ cards }) => {
      for (const { id } of cards.filter((card) => !answered.has(card.id))) {
        answered.add(id);
        globalThis.chaperone.answerCard({ card: id, answer: { choice: 'approve' } });
      }
    });
  });
  const agent = await connectAgent(window.home);
  await window.page.waitForTimeout(3000);
  return {
    name: `Chaperone, ${route}`,
    phone,
    script: 'chaperone',
    listing: listingOf((await agent.client.listTools()).tools, agent.client.getInstructions()),
    call: async (tool, args) => (await agent.call(tool, args)).text,
    cards: () => window.page.evaluate(() => globalThis.answered.size),
    close: () => agent.close().then(window.close),
  };
}

async function run(side: Side, errand: Errand): Promise<Cost> {
  const { phone } = side;
  const app = phone.android.windowManager.app(errand.app);
  phone.change(() => {
    app.clearData();
    phone.android.windowManager.stop(app);
    phone.android.windowManager.home();
  });
  const exchanges: [call: string, reply: string][] = [];
  const call: Call = async (name, args) => {
    const reply = await side.call(name, args);
    exchanges.push([JSON.stringify({ name, arguments: args }), reply]);
    return reply;
  };
  const [cardsBefore, commandsBefore] = [await side.cards(), phone.commands.length];
  const started = performance.now();
  const last = await errand[side.script](call, phone.serial);
  const ms = performance.now() - started;
  if (transcript) console.log(exchanges.flat().join('\n'));
  if ((last !== undefined && !errand.outcome.test(last)) || !errand.happened(phone))
    throw new Error(`${side.name} did not finish the errand "${errand.name}":\n${last}`);
  const tokens = exchanges.flat().reduce((sum, text) => sum + tokensOf(text), 0);
  const reads = phone.commands.slice(commandsBefore).filter((line) => TREE_READ.test(line)).length;
  return { calls: exchanges.length, tokens, ms, reads, cards: (await side.cards()) - cardsBefore };
}

function printRow(name: string, cells: (string | number)[]): void {
  console.log(name.padEnd(34) + cells.map((cell) => String(cell).padStart(9)).join(''));
}

async function measure(side: Side, count: number): Promise<Cost & { withList: number }> {
  const rounds: Cost[][] = [];
  try {
    while (rounds.length < count) {
      const round: Cost[] = [];
      for (const errand of ERRANDS) round.push(await run(side, errand));
      rounds.push(round);
    }
  } finally {
    await side.close();
  }
  const print = (name: string, { calls, tokens, ms, cards, reads }: Cost): void =>
    printRow(`  ${name}`, [calls, tokens, (ms / 1000).toFixed(1), cards, reads]);
  const medians = ERRANDS.map((_, at) => costOf((name) => median(rounds.map((round) => round[at][name]))));
  const total = sumOf(medians);
  const withList = total.tokens + tokensOf(side.listing);
  printRow(side.name, ['calls', 'tokens', 'seconds', 'cards', 'reads']);
  for (const [at, { name }] of ERRANDS.entries()) print(name, medians[at]);
  print('All three', total);
  printRow('  With the tool list', ['', withList]);
  if (count > 1) print('The first round alone', sumOf(rounds[0]));
  return { ...total, withList };
}

const peer = await measure(await throughPeer('peer'), ROUNDS);
const agentDevice = await measure(await throughPeer('agentDevice'), ROUNDS);
const fast = await measure(await throughChaperone('fast route'), ROUNDS);
const stock = await measure(await throughChaperone('stock adb'), 1);
for (const [route, ours, theirs, targets] of [
  [`Fast route against ${PEER}`, fast, peer, TARGETS],
  [`Stock adb against ${PEER}`, stock, peer, undefined],
  [`Fast route against ${AGENT_DEVICE}`, fast, agentDevice, undefined],
] as const) {
  reportRatio(`${route}, calls`, ours.calls, theirs.calls, targets?.calls, 'calls');
  reportRatio(`${route}, calls and replies`, ours.tokens, theirs.tokens, targets?.tokens, 'tokens');
  reportRatio(`${route}, with the tool list`, ours.withList, theirs.withList, undefined, 'tokens');
  reportRatio(`${route}, time`, ours.ms, theirs.ms, targets?.ms);
}
