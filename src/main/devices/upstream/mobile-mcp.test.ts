import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import askWhenRisky from '../../../../resources/profiles/ask-when-risky.json';
import { centreOf } from '../../../shared/geometry';
import { decide } from '../../policy/decide';
import { buildScreen } from '../../screen/build/build';
import { Refs } from '../../screen/build/refs';
import { resolveTarget } from '../../screen/query/target';
import { hasAdb } from '../android/testing/real-adb';
import { demoPhone, signal } from '../android/testing/rig';
import { DeviceError } from '../device';
import { expectFailure } from '../testing/failure';
import { draftMap } from './draft';
import { loadMap, parseMap } from './maps';
import { MOBILE_MCP, mobileMcp, opened, temporaryFolder } from './testing/rig';
import { reviewOf } from './tools';

test.skipIf(!hasAdb)('drives the demo phone through the real Mobile MCP and the real adb', async () => {
  const phone = demoPhone({ serial: 'TEST0001', size: { width: 360, height: 800 } });
  const { device, tools } = await opened(await mobileMcp(phone));
  const { changes, misfits } = reviewOf(loadMap('mobile-mcp'), [], tools);
  expect(misfits).toEqual([]);
  const renting = changes.filter(({ name }) => /remote|cloud|batch|install/.test(name));
  expect(renting.map(({ used }) => used)).toEqual(Array(7).fill(false));
  const nodes = async () => (await device.tree(signal)).roots[0].children;
  const tap = async (label) => {
    const { bounds } = (await nodes()).find(({ text, description }) => text === label || description === label);
    await device.input({ kind: 'tap', point: centreOf(bounds), count: 1, holdMs: 0 }, signal);
  };
  const type = (text) => device.input({ kind: 'text', text, secret: false }, signal);

  expect(await device.state(signal)).toMatchObject({ app: undefined, size: { width: 360, height: 800 } });
  expect((await device.apps(signal)).map(({ id }) => id)).toContain('com.example.messages');
  await device.launchApp('com.example.messages', undefined, signal);
  await tap('Mum');
  await tap('Message');
  const text = `It's "7"; $(id) & \`id\` | a>b \\ 100% #1`;
  await type(text);
  for (const lost of ['#1', '50%s', '--device=other', 'a\nb', 'héllo'])
    await expectFailure(type(lost), DeviceError, /./);
  await tap('Send');
  expect(phone.messages.sent).toEqual([{ to: 'Mum', text }]);

  await expectFailure(device.openUrl('https://example.com/?a;id', signal), DeviceError, 'Nothing was sent');
  await device.openUrl('https://example.com/a?b=c', signal);
  expect(phone.browser.visited).toContain('https://example.com/a?b=c');
  const swipe = (x) => device.input({ kind: 'swipe', from: { x: 50, y: 500 }, to: { x, y: 250 }, holdMs: 0 }, signal);
  await expectFailure(swipe(300), DeviceError, 'only straight');
  await swipe(50);
  expect(phone.commands).toContain('input swipe 50 500 50 250 1000');

  phone.open('com.example.bank');
  expect((await device.tree(signal)).roots[0].app).toBe('com.example.bank');

  const draft = parseMap(draftMap('Draft', tools), 'draft');
  expect(draft.verbs.tap).toEqual({
    tool: 'mobile_click_on_screen_at_coordinates',
    arguments: { device: '{device}', x: '{x}', y: '{y}' },
  });
  expect(Object.keys(draft.verbs)).toHaveLength(13);
});

/** Stands in for the program that Mobile MCP runs by default, which would look for this computer's own devices. */
const MOBILECLI = `#!/bin/sh
case "$1 $2" in
  --version*) echo 'mobilecli version 1.0.9' ;;
  devices*) echo '{"status":"ok","data":{"devices":[{"id":"00008110-000A","platform":"ios","type":"real"}]}}' ;;
  'device info') echo '{"data":{"device":{"screenSize":{"width":410,"height":898,"scale":2}}}}' ;;
  'apps foreground') echo '{"data":{"appName":"Shop","packageName":"com.example.shop"}}' ;;
  'dump ui') echo '{"data":{"elements":[
    {"type":"Button","label":"Next","rect":{"x":10,"y":100,"width":100,"height":40}},
    {"type":"StaticText","label":"Delete account","rect":{"x":10,"y":200,"width":200,"height":40}}]}}' ;;
  screenshot*) cat "$FOLDER/screen.png" ;;
  'io button') echo "failed to press button on device $5: unsupported button: $3" >&2; exit 1 ;;
  *) echo "$@" >> "$FOLDER/calls" ;;
esac
`;

test.skipIf(process.platform === 'win32')(
  'where Mobile MCP names the app, profiles judge as on any phone',
  async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'mobilecli'), MOBILECLI, { mode: 0o755 });
    writeFileSync(join(folder, 'screen.png'), createCanvas(205, 449).toBuffer('image/png'));
    const environment = { ELECTRON_RUN_AS_NODE: '1', MOBILECLI_PATH: join(folder, 'mobilecli'), FOLDER: folder };
    const { device } = await opened({ ...MOBILE_MCP, device: '00008110-000A', environment });
    const screen = buildScreen(await device.state(signal), await device.tree(signal), new Refs());
    const verdictOn = (selector, profile = askWhenRisky) =>
      decide(
        profile,
        { tool: 'tap', kind: 'tap', target: resolveTarget(screen, selector), count: 1, holdMs: 0 },
        screen,
        { grants: [] },
      ).decision;
    expect([{ text: 'Next' }, { text: 'Delete account' }, { x: 100, y: 300 }].map((each) => verdictOn(each))).toEqual([
      'allow',
      'ask',
      'ask',
    ]);
    expect(verdictOn({ text: 'Next' }, { ...askWhenRisky, apps: { block: ['com.example.shop'] } })).toBe('deny');

    await device.input(
      { kind: 'tap', point: resolveTarget(screen, { text: 'Next' }).point, count: 1, holdMs: 0 },
      signal,
    );
    expect(readFileSync(join(folder, 'calls'), 'utf8')).toBe('io tap 60,120 --device 00008110-000A\n');
    await expectFailure(device.input({ kind: 'key', key: 'back' }, signal), DeviceError, 'unsupported button');
  },
);
