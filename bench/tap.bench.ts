// An allowed tap that returns the new screen and is recorded with pictures, against the peer's click plus list.

import { connectAgent } from '../e2e/testing/agent';
import { workplace } from '../e2e/testing/serve';
import { launchApp } from '../e2e/window/testing/app';
import type { Device } from '../src/main/devices/device';
import { PrivacyFilter } from '../src/main/observe/filter';
import { Observer } from '../src/main/observe/observer';
import { ProfileStore } from '../src/main/policy/profiles/profile-store';
import { startAdbServer } from '../src/main/simulator/adb-server';
import { DemoBackend } from '../src/main/simulator/backend';
import { DemoPhone } from '../src/main/simulator/phone';
import { medianMs, reportRatio } from './support/figures';
import { LATENCIES } from './support/latencies';
import { PEER, startPeer } from './support/peer';

const ROUNDS = 9;

type Call = (tool: string, args?: object) => Promise<{ status: string; text: string }>;

/** Goes into a chat and out again, so that every tap changes the whole screen. */
async function backAndForth(phone: DemoPhone, call: Call): Promise<number> {
  phone.open('com.example.messages');
  await call('snapshot');
  let taps = 0;
  return medianMs(ROUNDS, async () => {
    const [text, shows] = taps++ % 2 === 0 ? ['Mum', '"Send"'] : ['Navigate up', 'Book club'];
    const reply = await call('tap', { text });
    if (reply.status !== 'done' || !reply.text.includes(shows)) throw new Error(reply.text);
  });
}

async function peerTap(): Promise<number> {
  const phone = new DemoPhone({ serial: 'BENCH', latencies: LATENCIES, scrcpy: false });
  const adb = await startAdbServer([phone]);
  const peer = await startPeer({ adbPort: adb.port });
  phone.openChat('Mum');
  const ms = await medianMs(ROUNDS, async () => {
    await peer.call('mobile_click_on_screen_at_coordinates', { device: phone.serial, x: 540, y: 1200 });
    const listed = await peer.call('mobile_list_elements_on_screen', { device: phone.serial });
    if (!listed.includes('Send')) throw new Error(listed);
  });
  await Promise.all([peer.close(), adb.close()]);
  phone.close();
  return ms;
}

async function fastTap(): Promise<number> {
  const phone = new DemoPhone({ serial: 'BENCH', model: 'Bench phone', latencies: LATENCIES });
  const window = await launchApp({ phones: [phone] });
  await window.startSession(phone.model, 'Test device', { helper: true });
  const agent = await connectAgent(window.home);
  await window.page.waitForTimeout(3000);
  const ms = await backAndForth(phone, agent.call);
  await agent.close();
  await window.close();
  return ms;
}

async function stockTaps(): Promise<{ still: number; ticking: number; blinking: number }> {
  const place = await workplace({ latencies: LATENCIES });
  await place.serve('test-device');
  const { call } = await place.agent();
  const still = await backAndForth(place.phone, call);
  place.phone.fault('ticking-status-bar');
  const ticking = await backAndForth(place.phone, call);
  place.phone.fault('ticking-status-bar', false);
  place.phone.openChat('Mum');
  place.phone.fault('blinking-cursor');
  const ref = (await call('snapshot')).ref('field');
  const blinking = await medianMs(ROUNDS, () => call('tap', { ref }));
  await place.close();
  return { still, ticking, blinking };
}

/** Blocking, building, masking and covering a screen that shows a one-time code, with the phone's own time left out. */
async function filtering(): Promise<number> {
  const backend = new DemoBackend();
  const device = await backend.open('demo');
  const { signal } = new AbortController();
  await device.launchApp('com.example.messages', undefined, signal);
  const [state, tree, picture] = [await device.state(signal), await device.tree(signal), await device.picture(signal)];
  await device.close().then(() => backend.close());
  let looks = 0;
  const still = {
    state: async () => state,
    tree: async () => structuredClone(tree),
    picture: async () => ({ ...picture, fingerprint: String(looks) }),
  };
  const { profile } = new ProfileStore('no-such-home').load('ask-when-risky');
  const observer = Observer.of(still as Device, () => profile, new PrivacyFilter({ secrets: () => [] }, String));
  return medianMs(ROUNDS, async () => {
    looks++;
    const { hasCovers, stored } = await observer.look('fresh', signal);
    if (!hasCovers || !stored.picture) throw new Error('The code was not covered.');
  });
}

const peer = await peerTap();
console.log(`Against ${PEER}, on simulated phones, median of ${ROUNDS}`);
const fast = await fastTap();
reportRatio('Fast path, in the window', fast, peer, 0.2);
reportRatio('The privacy filter on a screen with a code, against that tap', await filtering(), fast, 0.1);
const { still, ticking, blinking } = await stockTaps();
reportRatio('Stock adb, still screen', still, peer, 1.3);
reportRatio('Stock adb, ticking status bar', ticking, peer, 1.5);
reportRatio('Stock adb, blinking cursor', blinking, peer, 1.5);
