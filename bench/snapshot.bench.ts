// npm run bench -- snapshot --captures=FOLDER   tokens for the dump-*.xml trees in FOLDER, beside the peer's.
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { nameOf } from '../src/main/devices/android/apps/names';
import { parseTreeXml } from '../src/main/devices/android/tree/xml';
import { catalog } from '../src/main/mcp/catalog';
import { buildScreen } from '../src/main/screen/build/build';
import { Refs } from '../src/main/screen/build/refs';
import { phoneState } from '../src/main/screen/testing/builders';
import { lostFrom, wholeSnapshot } from '../src/main/screen/testing/losses';
import { headingOf, toReply } from '../src/main/tools/present';
import { PEER, startPeer } from './support/peer';
import { tokensOf } from './support/tokens';

const TARGET = 0.4;
const SERIAL = 'capture';
const STAND_IN_ADB = `#!/bin/sh
case "$*" in
  devices) printf 'List of devices attached\\n${SERIAL}\\tdevice\\n' ;;
  *uiautomator*) cat "$ANDROID_HOME/tree.xml" ;;
esac
`;

/** The whole reply is counted. One session reads them all, so refs grow as they would in use. */
function ours(xml: string, refs: Refs): { tokens: number; lost: string[] } {
  const tree = parseTreeXml(xml);
  const corners = tree.roots.map(({ bounds }) => ({
    width: bounds.x + bounds.width,
    height: bounds.y + bounds.height,
  }));
  const screen = buildScreen(phoneState({ size: corners[0], app: tree.roots[0]?.app }), tree, refs);
  const quoted = `${headingOf(screen, { appName: (app) => nameOf(app, new Map()) })}\n${wholeSnapshot(screen)}`;
  const [reply] = toReply({ status: 'done', message: '', quoted }).content;
  return { tokens: tokensOf(reply.text), lost: lostFrom(tree, screen) };
}

async function compare(folder: string, androidHome: string): Promise<boolean> {
  const files = readdirSync(folder).filter((name) => /^dump-.*\.xml$/.test(name));
  if (files.length === 0) throw new Error(`${folder} holds no dump-*.xml file.`);
  mkdirSync(join(androidHome, 'platform-tools'));
  writeFileSync(join(androidHome, 'platform-tools', 'adb'), STAND_IN_ADB, { mode: 0o755 });
  const peer = await startPeer({ androidHome });
  const refs = new Refs();
  const total = { ours: 0, peer: 0, lost: 0 };
  try {
    const [ourList, theirList] = [catalog.tools, await peer.tools()].map((tools) => tokensOf(JSON.stringify(tools)));
    console.log(`Tool list: Chaperone ${ourList} tokens, ${PEER} ${theirList}`);
    for (const file of files) {
      copyFileSync(join(folder, file), join(androidHome, 'tree.xml'));
      const theirs = tokensOf(await peer.call('mobile_list_elements_on_screen', { device: SERIAL }));
      const { tokens, lost } = ours(readFileSync(join(folder, file), 'utf8'), refs);
      console.log(`${file.padEnd(44)}${String(tokens).padStart(6)}${String(theirs).padStart(7)}`);
      for (const loss of lost) console.log(`  lost: ${loss}`);
      total.ours += tokens;
      total.peer += theirs;
      total.lost += lost.length;
    }
  } finally {
    await peer.close();
  }
  const ratio = total.ours / total.peer;
  console.log(`${files.length} trees: Chaperone ${total.ours} tokens, ${PEER} ${total.peer} (o200k_base)`);
  console.log(`${ratio.toFixed(3)}x the peer (target ${TARGET}x), with ${total.lost} texts or controls lost`);
  return ratio <= TARGET && total.lost === 0;
}

async function main(): Promise<void> {
  const { captures } = parseArgs({ options: { captures: { type: 'string' } }, strict: false }).values;
  if (typeof captures !== 'string') {
    console.log('Skipped: give --captures=FOLDER, a folder of uiautomator dumps named dump-*.xml.');
    return;
  }
  const androidHome = mkdtempSync(join(tmpdir(), 'chaperone-sdk-'));
  try {
    if (!(await compare(captures, androidHome))) process.exitCode = 1;
  } finally {
    rmSync(androidHome, { recursive: true, force: true });
  }
}

await main();
