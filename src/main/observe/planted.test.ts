import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holds } from '../audit/testing/holds';
import { openTestAudit } from '../audit/testing/record';
import { exported } from '../evidence/testing/bundles';
import { Agent } from '../gate/agent';
import { button, dialog, field, list, row, text } from '../screen/testing/builders';
import { Session } from '../session/session';
import { CHAT, FakeDevice } from '../session/testing/fake-device';
import { ALLOW_ALL, profileOf } from '../session/testing/rig';
import { dispatch } from '../tools/dispatch';

const SECRET = 'plum Anchor@77';
const SCALE = 1 / 8;
const base64 = (words) => Buffer.from(words).toString('base64');

/** How apps show private values, and the parts by which a leak is known. */
const PLANTS = [
  { lines: ['Your verification code is 481926. Do not share it.'], marks: ['481926'] },
  { lines: ['Ihr Bestätigungscode lautet 730 418'], marks: ['730 418', '730418'] },
  { lines: ['Your login code', '592047'], marks: ['592047'] },
  {
    lines: ['Your backup codes', '7310 4482', '5529 0147', '8861 2093'],
    marks: ['7310 4482', '5529 0147', '8861 2093'],
  },
  { lines: ['Hotspot password', 'maple-heron-55'], marks: ['heron'] },
  {
    lines: ['Your recovery phrase', 'abandon ladder velvet orbit canyon mimic tulip harbor'],
    marks: ['ladder velvet'],
  },
  { lines: [`${'lorem '.repeat(18)}Card 4000056655665556 thanks`], marks: ['400005', '56655665556'] },
  { lines: ['Card number', '5555 5555', '5555 4444'], marks: ['5555 4444'] },
  { lines: [SECRET.toUpperCase()], marks: ['ANCHOR'], secret: true },
  { lines: ['example.com/?p=plum+Anchor%4077'], marks: ['Anchor'], secret: true },
  { lines: [`auth ${base64(`sam:${SECRET}`)}`], marks: [base64(`sam:${SECRET}`).slice(8, 20)], secret: true },
];

const LAYOUTS = [
  (lines) => lines.map((line) => text(line)),
  (lines) => [list([row([...lines.map((line) => text(line)), button('Open')])])],
  (lines) => [dialog([...lines.map((line) => text(line)), button('Close')])],
  (lines) => lines.map((line) => text('', { description: line, clickable: true })),
  (lines) => [field('Draft', { text: lines.join('\n'), focused: true })],
];

const CALLS = [
  ['snapshot', {}],
  ['snapshot', { query: 'o', bounds: true }],
  ['screenshot', {}],
  ['screenshot', { marks: 'refs' }],
  ['tap', { x: 200, y: 100 }],
  ['tap', { x: 200, y: 160 }],
  ['tap', { text: 'e' }],
  ['tap', { text: 'Open' }],
  ['swipe', { direction: 'up' }],
  ['press', { key: 'enter' }],
  ['press', { key: 'home' }],
  ['launch_app', { app: CHAT }],
  ['wait_for', { text: 'Never', timeout_ms: 0 }],
  ['read_logs', {}],
  ['batch', { steps: [{ tool: 'snapshot' }, { tool: 'press', arguments: { key: 'back' } }] }],
];

/** Draws every node that shows a planted value in pure red. */
class PaintingDevice extends FakeDevice {
  marks = [];

  async picture() {
    const canvas = createCanvas(1080 * SCALE, 2400 * SCALE);
    const pen = canvas.getContext('2d');
    pen.fillStyle = '#f00';
    const paint = ({ text, description, bounds: { x, y, width, height }, children }) => {
      if (this.marks.some((mark) => (text + description).includes(mark)))
        pen.fillRect(x * SCALE, y * SCALE, width * SCALE, height * SCALE);
      children.forEach(paint);
    };
    (await this.tree()).roots.forEach(paint);
    const { width, height } = canvas;
    return { jpeg: await canvas.encode('jpeg'), width, height, fingerprint: JSON.stringify(this.nodes), black: false };
  }
}

async function showsRed(jpeg) {
  const image = await loadImage(jpeg);
  const pen = createCanvas(image.width, image.height).getContext('2d');
  pen.drawImage(image, 0, 0);
  const { data } = pen.getImageData(0, 0, image.width, image.height);
  return data.some((red, at) => at % 4 === 0 && red > 235 && data[at + 1] < 15 && data[at + 2] < 15);
}

async function leaksIn(name, bytes, plants) {
  if (name.endsWith('.jpg')) return (await showsRed(bytes)) ? [`${name} shows it`] : [];
  return plants.flatMap(({ marks }) => marks.filter((mark) => holds(bytes, mark)).map((mark) => `${name}: ${mark}`));
}

const scene = fc.record({
  plant: fc.constantFrom(...PLANTS),
  layout: fc.constantFrom(...LAYOUTS),
  calls: fc.array(fc.constantFrom(...CALLS), { minLength: 1, maxLength: 3 }),
});

test.each(['ask', 'allow'])(
  'where private is %s, no planted value leaks to a reply, a file or a bundle',
  async (setting) => {
    const { home, audit } = openTestAudit();
    const profile = profileOf({ ...ALLOW_ALL, private: setting, consequential: 'ask' });
    const secrets = { secrets: () => [{ name: 'PW', apps: [CHAT], anyField: false, value: SECRET }] };
    const keptFromAgent = PLANTS.filter(({ secret }) => secret || setting !== 'allow');
    const leaks = [];
    const seen = { pictures: 0, done: 0 };

    // Each session is short, so that a value is not hidden merely because an earlier screen gave it away.
    for (const scenes of fc.sample(fc.array(scene, { minLength: 8, maxLength: 8 }), {
      seed: 20_261_225,
      numRuns: 12,
    })) {
      const device = new PaintingDevice();
      const record = audit.begin({ device: device.entry, profile, mode: 'window' });
      const approveAll = () =>
        session.cards().map(({ id }) => setImmediate(() => session.answer(id, { choice: 'approve' })));
      const session = new Session({
        ledger: { update: (change) => change(new Map()) },
        home,
        device,
        profile,
        record,
        secrets,
        inFlight: new Set(),
        hasWindow: false,
        choices: { read: () => new Map() },
        decider: 'person',
        changed: approveAll,
      });
      const agent = new Agent('Agent');
      for (const { plant, layout, calls } of scenes) {
        Object.assign(device, { nodes: [...layout(plant.lines), button('Send')], marks: plant.marks });
        device.logs.read = async () => [{ text: plant.lines.join('\n'), apps: [CHAT] }];
        for (const [tool, args] of calls) {
          const request = { signal: new AbortController().signal, holdMs: 45_000 };
          const { images = [], ...reply } = await dispatch(session, agent, tool, args, request);
          leaks.push(...(await leaksIn(`${tool}'s reply`, JSON.stringify(reply), keptFromAgent)));
          for (const jpeg of keptFromAgent.includes(plant) ? images : [])
            leaks.push(...(await leaksIn(`${tool}.jpg`, jpeg)));
          seen.pictures += images.length;
          seen.done += Number(reply.status === 'done');
        }
      }
      await session.stop();
      for (const [path, bytes] of (await exported(home, { session: session.id })).files)
        leaks.push(...(await leaksIn(path, bytes, PLANTS)));
    }
    const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    for (const { parentPath, name } of files)
      leaks.push(...(await leaksIn(name, readFileSync(join(parentPath, name)), PLANTS)));

    expect([...new Set(leaks)]).toEqual([]);
    // A filter that let nothing through would leak nothing.
    expect(
      Math.min(seen.pictures, seen.done / 10, files.filter(({ name }) => name.endsWith('.jpg')).length),
    ).toBeGreaterThan(8);
  },
);
