import { hash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import manifest from '../../../package.json';
import { recordErasure } from '../audit/retention/erasure';
import { chainsOf, find, openTestAudit } from '../audit/testing/record';
import { idleJob, start } from '../audit/testing/samples';
import { DeviceError } from '../devices/device';
import { loadFlow } from '../flows/load';
import { $, flowRig, flowText } from '../flows/testing/flows';
import { button } from '../screen/testing/builders';
import { CHAT } from '../session/testing/fake-device';
import { runOwnFlow } from '../tools/own-run';
import { check, exported } from './testing/bundles';
import { verdictLines, verdictOf } from './verdict';
import { recordedReceipt } from './write-bundle';

const missing = (text, rest = '') => `extendedWaitUntil: {visible: ${text}, timeout: 1${rest}}`;
const FAILING = ['launchApp', missing('Offer', ', optional: true'), missing('Receipt'), 'back'];

function recordedFlow(steps, options = {}) {
  const { home, audit } = openTestAudit();
  const record = audit.begin({ ...start, mode: 'flow' });
  const rig = flowRig(steps, { ...options, record });
  async function bundle(order = {}) {
    const { file, facts, files } = await exported(home, order);
    expect(await check(file)).toEqual(facts);
    const report = files.get('data/report.html').toString();
    return { facts, report, lines: verdictLines(facts), all: [...files.values()].join('') };
  }
  return { ...rig, recordHome: home, id: record.id, bundle };
}

const lead = (page) => /class="panel verdict (\w+)"/.exec(page)?.[1];

test('a failed flow reads as failed everywhere, with its excused, fatal and unrun steps and what was tested', async () => {
  const commit = '4f2a9c81d07be35566a1f0c2d9e8b7a6c5d4e3f2';
  const variables = { GITHUB_ACTIONS: 'true', GITHUB_SHA: commit, GITHUB_RUN_ID: '4111111111111111' };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { run, session, device, bundle, file, recordHome } = recordedFlow(FAILING);
  device.appVersion = async () => '2.1 (34)';
  await run();
  await session.stop();
  const { facts, report, lines } = await bundle();
  const text = readFileSync(file, 'utf8');
  expect(facts.flows).toMatchObject([
    {
      verdict: 'failed',
      stoppedAt: '3',
      steps: ['done', 'excused', 'failed', 'not run'].map((state) => ({ state })),
      files: [{ text, hash: hash('sha256', text) }],
      apps: [{ id: CHAT, version: '2.1 (34)' }],
      chaperone: manifest.version,
      ci: { commit, run: variables.GITHUB_RUN_ID },
    },
  ]);
  expect(lines[0]).toBe('Failed: the flow "Task" failed at step 3.');
  expect([lead(report), lead(await recordedReceipt({ home: recordHome }, idleJob))]).toEqual(['failed', 'failed']);
  const badgeOf = (title) => report.split('<article').find((part) => part.includes(`<h3><bdi>${title}`));
  expect(badgeOf('Run the flow')).toContain('badge failed');
  expect(report).toContain('1 step excused');
  expect(badgeOf('Check that &#34;Offer')).toContain('badge excused');
});

test('neither withholding nor erasure changes the verdict, and a withheld action takes the flow’s text along', async () => {
  const { run, session, bundle, recordHome: home, id } = recordedFlow(FAILING);
  await run();
  await session.stop();
  const ids = find(home).map((entry) => entry.id);
  const fatal = find(home, { status: 'failed' })[0].id;
  const results = [await bundle({ withhold: { steps: [fatal] } }), await bundle({ withhold: { steps: ids } })];
  const chains = chainsOf(home);
  chains.store.write(() => recordErasure(chains, id, 'person'));
  for (const { facts, report, all } of [...results, await bundle()]) {
    expect([verdictOf(facts), lead(report)]).toEqual(['failed', 'failed']);
    expect(all).not.toMatch(/visible: Receipt|Receipt\S* shows/);
  }
});

test('a run with no verdict, or a command that has not ended, is unfinished', async () => {
  const { run, device, bundle } = recordedFlow(['launchApp']);
  const [asked, answer] = [Promise.withResolvers(), Promise.withResolvers()];
  device.appVersion = () => {
    asked.resolve();
    return answer.promise;
  };
  const running = run();
  await asked.promise;
  expect((await bundle()).lines[0]).toBe('Unfinished: the flow "Task" began, and has no verdict.');
  answer.reject(new Error('The phone does not say.'));
  await running;
  expect((await bundle()).lines[0]).toMatch(/^Unfinished: the session did not reach its end/);
});

test('a suite does not pass if one of its flows never ran', async () => {
  const { run, session, bundle, recordHome } = recordedFlow(['launchApp']);
  await run();
  session.recordOtherFlows([{ name: 'Broken' }]);
  await session.stop();
  expect((await bundle()).lines.slice(0, 3)).toEqual([
    'Failed: 1 of 2 flows passed, 1 failed.',
    '- the flow "Task" passed.',
    '- the flow "Broken" did not run.',
  ]);
  expect(lead(await recordedReceipt({ home: recordHome }, idleJob))).toBe('failed');
});

test.each([
  ['the same flow', {}, 'Passed: the flow "Task" passed on try 2.'],
  ['other values', { parameters: ['WHO=Bob'] }, 'Failed: 1 of 2 flows passed, 1 failed.'],
  ['a later step', { from_step: 2 }, 'Failed: 1 of 2 flows passed, 1 failed.'],
])('a failure followed by a pass with %s', async (_, second, expected) => {
  const steps = ['launchApp', `assertNotVisible: ${$('WHO')}`];
  const { run, device, session, bundle } = recordedFlow(steps, { header: 'env: {WHO: Nobody}\n' });
  vi.spyOn(device, 'launchApp').mockRejectedValueOnce(new DeviceError('No.'));
  await run();
  await run(second);
  await session.stop();
  expect((await bundle()).lines[0]).toBe(expected);
});

test('subflows and scripts are held, without what could be a password, also in steps that never ran', async () => {
  const steps = ['launchApp', missing('Receipt'), `inputText: ${$('GIVEN')}`, 'runFlow: in.yaml', 'runScript: a.js'];
  const header = 'env:\n  WORD: &word opensesame # was Tr0ub4dor!\n';
  const { run, session, bundle, home } = recordedFlow(steps, { header });
  const inner = ['inputText: letmein', 'inputText: {text: "it\'s \\"mine\\""}', 'inputText: 739', 'tapOn: Go on'];
  writeFileSync(join(home, 'flows/in.yaml'), flowText(inner).replaceAll('\n', '\r\n'));
  writeFileSync(join(home, 'flows/a.js'), "output.password = 'swordfish'; output.a = 'Xk29fjqp'; output.n = 'Ann';");
  await run({ parameters: ['GIVEN=marzipan'] });
  await session.stop();
  const { facts, all } = await bundle();
  expect(facts.flows[0].files.map(({ text }) => text)).toEqual([
    expect.stringContaining(`inputText: ${$('GIVEN')}`),
    expect.stringContaining('tapOn: Go on'),
    expect.stringContaining("output.n = 'Ann'"),
  ]);
  expect(all).not.toMatch(/opensesame|Tr0ub4dor|letmein|mine\\|[" ]739["\\]|swordfish|Xk29fjqp|marzipan/);
});

test.each(['light/look.yaml', 'dark/copy.yaml'])(
  '%s is no later try of dark/look.yaml, with its text and title',
  async (copy) => {
    const { session, device, home, bundle } = recordedFlow(['back']);
    for (const path of ['dark/look.yaml', copy]) {
      const file = join(home, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, flowText([missing('Receipt')]));
      await runOwnFlow(session, { load: () => loadFlow(file), parameters: new Map(), title: 'Look' });
      device.nodes = [button('Receipt')];
    }
    await session.stop();
    expect((await bundle()).lines[0]).toBe('Failed: 1 of 2 flows passed, 1 failed.');
  },
);
