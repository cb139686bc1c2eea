import { once } from 'node:events';
import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DoubtError } from '../../devices/device';
import { field, text } from '../../screen/testing/builders';
import { BANK, CHAT } from '../../session/testing/fake-device';
import { ASK_ALL, ASK_RISKY } from '../../session/testing/rig';
import { runOwnFlow } from '../../tools/own-run';
import { FlowLibrary } from '../library';
import { loadFlow } from '../load';
import { Scripts } from '../script/scripts';
import { $, flowRig, flowText } from '../testing/flows';

const MISS = 'extendedWaitUntil: {visible: Nowhere, timeout: 0}';
const type = (inside) => `inputText: ${$(inside)}`;
const log = (code) => `evalScript: ${JSON.stringify($(`console.log(${code})`))}`;
const around = (head, ...steps) => `${head}\n    commands:\n${steps.map((step) => `      - ${step}`).join('\n')}`;
const hook = (name, step) => `${name}:\n  - ${step}\n`;

/** A flow with other files beside it, and a field to type into. */
function rigWith(steps, { files = {}, ...options } = {}) {
  const made = flowRig(steps, options);
  const write = (name, content) => {
    mkdirSync(dirname(join(made.home, 'flows', name)), { recursive: true });
    writeFileSync(join(made.home, 'flows', name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const load = () => new FlowLibrary(made.home).load('Task');
  return {
    ...made,
    write,
    load,
    own: (more = {}) => runOwnFlow(made.session, { load, parameters: new Map(), ...more }),
    sent: () => made.device.inputs.map((input) => input.text ?? input.key ?? input.kind),
    states: () => made.session.view().flow.steps.map(({ number, state }) => `${number} ${state}`),
    logged: () => made.session.view().flow.log,
  };
}

test('variables have Maestro’s scopes, in subflows and in scripts', async () => {
  const steps = [
    `runFlow: {file: parts/a.yaml, env: {A: "${$('A')}+call", B: call}}`,
    'runScript: {file: parts/s.js, env: {C: script}}',
    log('A, B, C, D || "none", URL, MAESTRO_X, MAESTRO_FILENAME, maestro.platform, output.twice(2), typeof local'),
    log('json("[1]")[0], relativePoint(0.131, 0.5)'),
    type('A'),
  ];
  const { own, logged, sent } = rigWith(steps, {
    header: `env:\n  A: top\n  MAESTRO_X: flow\n  URL: ${$('URL')}/api\n`,
    files: {
      'parts/a.yaml': flowText([log('A, B')], 'env:\n  B: own\n'),
      'parts/s.js': 'const local = 1; console.log(A, C); output.twice = (n) => 2 * n;',
    },
  });
  const parameters = new Map(Object.entries({ A: $('B'), URL: 'host', UNUSED: 'x' }));
  expect((await own({ parameters, environment: new Map([['MAESTRO_X', 'shell']]) })).status).toBe('done');
  expect([...logged(), ...sent()]).toEqual([
    `${$('B')}+call own`,
    `${$('B')} script`,
    `${$('B')} undefined undefined none host/api flow Task android 4 undefined`,
    '1 14%,50%',
    $('B'),
  ]);
});

test('a name with no value is false in a condition, and is never typed', async () => {
  const passOn = (when) => around(`runFlow:\n    env: {B: "to ${$('A')}"}${when}`, type('B'));
  const guarded = (name) => passOn(`\n    when: {true: "${$(name)}"}`);
  expect((await rigWith(['back', passOn('')]).own()).message).toBe(
    'Task, line 7: the parameter A needs a value. No step was run.',
  );
  const { own, states, sent } = rigWith([guarded('OFF'), guarded('ON'), 'back']);
  expect((await own({ parameters: new Map([['ON', '1']]) })).message).toBe(
    'Stopped at step 2.1 of 3, on line 12.\nThe parameter A needs a value.',
  );
  expect([states(), sent()]).toEqual([['1 skipped', '1.1 skipped', '2 stopped', '2.1 stopped', '3 waiting'], []]);
});

test('conditions, loops and numbers are worked out as the run goes', async () => {
  const { own, states, sent } = rigWith([
    `evalScript: ${$('output.n = 0')}`,
    around(`repeat:\n    while: {true: "${$('output.n < 2')}", visible: Ana}`, type('output.n++')),
    around(`repeat:\n    times: ${$('output.n - 1')}`, 'back'),
    around('runFlow:\n    when: {platform: iOS}', 'back'),
    around('runFlow:\n    optional: true', MISS, 'back'),
    `extendedWaitUntil: {visible: {text: Ana, index: "${$('output.n - 2')}"}, timeout: "${$('0')}"}`,
    `assertTrue: ${$('output.n == 3')}`,
  ]);
  expect((await own()).message).toContain('step 7 of 7');
  expect(sent()).toEqual(['0', '1', 'back']);
  expect(states().slice(5, 11)).toEqual([
    '4 skipped',
    '4.1 skipped',
    '5 excused',
    '5.1 excused',
    '5.2 waiting',
    '6 done',
  ]);
});

test('retry goes again only after a mismatch, and the hook follows only a failure', async () => {
  const header = hook('onFlowStart', 'inputText: start') + hook('onFlowComplete', 'inputText: end');
  const retry = (...steps) => [around('retry:\n    optional: false\n    maxRetries: 9', ...steps)];
  const missing = rigWith(retry('back', MISS), { header });
  expect((await missing.own()).message).toContain('step 1.2 of 1');
  expect(missing.sent()).toEqual(['start', 'back', 'back', 'back', 'back', 'end']);

  const denied = rigWith(retry('back', 'tapOn: Send'), { header, defaults: { ...ASK_RISKY, consequential: 'deny' } });
  expect([(await denied.own()).status, denied.sent()]).toEqual(['denied', ['start', 'back']]);

  const doubted = rigWith(retry('back'), { header });
  doubted.device.onInput = () => {
    if (doubted.sent().includes('back')) throw new DoubtError('Lost.');
  };
  expect([(await doubted.own()).status, doubted.sent()]).toEqual(['unknown', ['start', 'back']]);
});

test('Stop ends a script at once, and no hook follows', async () => {
  const { own, session, states, sent } = rigWith(['runScript: s.js'], {
    header: hook('onFlowComplete', 'back'),
    files: { 's.js': 'for (;;);' },
  });
  const running = own();
  await expect.poll(() => session.view().flow && states()[0]).toBe('1 running');
  await session.stop();
  expect([(await running).status, sent()]).toEqual(['denied', []]);
});

test('a loop that does not end is stopped', async () => {
  const { own } = rigWith(['repeat: {while: {true: yes}, commands: []}']);
  expect((await own()).message).toContain('had not ended after 1000 rounds');
});

test('a secret passes through env to be typed, and reaches no script', async () => {
  const secrets = [{ name: 'MAESTRO_PIN', value: 'correct-horse', apps: [CHAT], anyField: false }];
  const steps = [
    log('MAESTRO_COPY'),
    around(`runFlow:\n    env: {P: "${$('MAESTRO_PIN')}"}`, type('P'), log('eval("P")')),
  ];
  const { own, device, sent, logged } = rigWith(steps, { secrets });
  device.nodes = [field('Password', { password: true, focused: true }), text('Sign in')];
  const environment = new Map(['MAESTRO_PIN', 'MAESTRO_COPY'].map((name) => [name, 'correct-horse']));
  expect((await own({ environment })).quoted).toBe('P is a stored secret, which no script gets');
  expect([sent(), logged()]).toEqual([['correct-horse'], ['undefined']]);
});

test('a password from the environment serves again once typed, and the second try is of the same flow', async () => {
  const { own, device, sent, record } = rigWith([type('MAESTRO_WORD')]);
  device.nodes = [field('Password', { password: true, focused: true }), text('Sign in')];
  const environment = new Map([['MAESTRO_WORD', 'correct-horse']]);
  const happening = vi.spyOn(record, 'happening');
  await own({ environment });
  await own({ environment });
  expect(sent()).toEqual(['correct-horse', 'correct-horse']);
  expect(happening.mock.calls.flatMap(([kind, , more]) => (kind === 'flow' ? more.run.flow : []))).toEqual([1, 1]);
});

test('a parameter that is named as a password is not recorded, though no field has taken it', async () => {
  const link = `openLink: https://example.com/?a=${$('encodeURIComponent(ADMIN_PW)')}&b=${$('ADMIN_PW')}`;
  const steps = [log('JSON.stringify([ADMIN_PW])'), link, `assertNotVisible: ${$('ADMIN_PW')}`];
  const { own, record, logged } = rigWith(steps);
  expect((await own({ parameters: new Map([['ADMIN_PW', 'a/"correct"horse']]) })).status).toBe('done');
  expect(JSON.stringify([record.steps, logged()])).not.toContain('horse');
});

test('the approval covers every file, and the apps of subflows', async () => {
  const { session, home, run, answer, call, write, sent } = rigWith(['runFlow: parts/a.yaml'], {
    defaults: ASK_ALL,
    files: {
      'parts/a.yaml': flowText(['runScript: s.js', 'back']).replace(CHAT, $('APP || "com.example.clock"')),
      'parts/s.js': '',
    },
  });
  expect((await run({ parameters: ['OTHER=1'] })).message).toContain('has no parameter "OTHER". It has: APP.');
  const running = run();
  await expect.poll(() => session.cards().length, { timeout: 20_000 }).toBe(1);
  expect(session.cards()[0].details).toContainEqual({ label: 'App', value: 'com.example.clock' });
  appendFileSync(join(home, 'flows/parts/s.js'), '1');
  answer('approve');
  expect([(await running).message, sent()]).toEqual([expect.stringContaining('the approval is void'), []]);
  write('parts/a.yaml', flowText(['back']).replace(CHAT, $(`APP || "${BANK}"`)));
  expect((await call('flow', { action: 'list' })).message).toBe('There are no flows.');
});

test('a run does not go on from a step that may need a script’s output', async () => {
  const { run, sent } = rigWith([`evalScript: ${$('output.a = 1')}`, type('output.a')]);
  expect([(await run({ from_step: 2 })).message, sent()]).toEqual([expect.stringContaining('Run the whole flow'), []]);
});

test('files stay inside the workspace, and cycles and explosions are refused', () => {
  const { home, file, write, load } = rigWith(['back']);
  const refusal = (step) => {
    write('Task.yaml', flowText([step]));
    return expect(load);
  };
  write('../outside.yaml', flowText(['back']));
  symlinkSync(home, join(home, 'flows/link'), 'junction');
  for (const path of ['link/outside.yaml', 'link/absent.yaml', '../absent.yaml', join(home, 'outside.yaml')])
    refusal(`runFlow: ${path}`).toThrow('is outside the workspace');
  refusal('runFlow: ../outside.yaml').toThrow('is outside the workspace');
  expect(() => loadFlow(file)).toThrow('is outside the workspace');
  mkdirSync(join(home, '.git'));
  expect([...loadFlow(file).files.keys()]).toEqual(['Task.yaml', '../outside.yaml']);

  write('a.yaml', flowText(['back', 'retry: {file: Task.yaml}']));
  refusal('runFlow: a.yaml').toThrow('a.yaml, line 4: "Task.yaml" would run itself: Task.yaml → a.yaml → Task.yaml');
  write('s.js', '1;\nlet let;');
  refusal('runScript: s.js').toThrow('s.js, line 2: this is not valid JavaScript');
  for (let at = 0; at < 25; at++)
    write(`${at}.yaml`, flowText(Array(3).fill(at < 24 ? `runFlow: ${at + 1}.yaml` : 'back')));
  refusal('runFlow: 0.yaml').toThrow('nested over 20 deep');
  refusal('runFlow: 10.yaml').toThrow('at most 5000 steps');
});

function sandbox(allowHttp, computingMs?) {
  const scripts = new Scripts(new AbortController().signal, allowHttp, computingMs);
  onTestFinished(() => scripts.close());
  return async (source) => {
    const { value, error } = await scripts.evaluate({ source, values: [], secrets: [], platform: 'android' });
    return value ?? error;
  };
}

test('a script has limits, and nothing of the computer', async () => {
  const evaluate = sandbox([]);
  expect(await evaluate('[require, process, fetch, std, os].map((each) => typeof each).join()')).toBe(
    Array(5).fill('undefined').join(),
  );
  expect(await evaluate('(function f() { f() })()')).toContain('stack overflow');
  expect(await evaluate('const a = []; for (;;) a.push(new ArrayBuffer(2e7))')).toContain('MB of memory');
  expect(await evaluate('faker.name().firstName() + faker.number().digits(3)')).toMatch(/^[A-Z][a-z]+\d{3}$/);
  expect(await evaluate('faker.beer()')).toContain('faker.beer is not supported');
  expect(await sandbox([], 50)('for (;;) try { for (;;); } catch {}')).toBe('it ran for over 0.05 s');
});

test('promise callbacks run when their script ends, within its time', async () => {
  const host = await serve((_, response) => response.end('answer'));
  const evaluate = sandbox([host]);
  const later = `await null; output.a = http.get('http://${host}/').body; await null; output.a += '!'`;
  expect(await evaluate(`(async () => { ${later} })(); output.a`)).toBe('undefined');
  expect(await evaluate('output.a')).toBe('answer!');
  for (const endless of ['(function f() { Promise.resolve().then(f) })()', '(async () => { await null; for (;;); })()'])
    expect(await sandbox([], 50)(endless)).toBe('it ran for over 0.05 s');
});

async function serve(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

test('http reaches only the hosts that were named, also after a redirect', async () => {
  const reached = [];
  const other = await serve((request, response) => response.end(`${reached.push(request.url)}`));
  const named = await serve(async (request, response) => {
    const location = { '/near': '/echo', '/far': `http://${other}/` }[request.url];
    if (location) return response.writeHead(307, { location }).end();
    if (request.url === '/big') return response.end(Buffer.alloc(6e6));
    response.end(`${request.method} ${request.headers['x-a']} ${await request.toArray()}`);
  });
  const evaluate = sandbox([named]);
  expect(await evaluate(`http.post('http://${named}/near', {body: 'é', headers: {'X-A': 1}}).body`)).toBe('POST 1 é');
  expect(await evaluate(`[1, 2].map(() => http.get('http://${named}/').status).join()`)).toBe('200,200');
  expect(await evaluate(`http.get('http://${named}/big')`)).toContain('over 5 MB');
  for (const url of [`http://${named}/far`, `http://${other}/`, `http://${named}@${other}/`])
    expect(await evaluate(`http.get('${url}')`)).toContain(`may not reach ${other}`);
  expect(await evaluate(`(async () => http.get('http://${other}/'))(); 'went on'`)).toContain('may not reach');
  const { run } = rigWith([log(`http.get('http://${other}/')`)]);
  expect([(await run()).quoted, reached]).toEqual([expect.stringContaining('may not reach'), []]);
});

test('an input in doubt in a subflow’s hook is not hidden by the failure before it', async () => {
  const { device, own, sent } = rigWith(['runFlow: part.yaml'], {
    header: hook('onFlowComplete', 'back'),
    files: {
      'part.yaml': flowText([`repeat: {times: "${$('NONE')}", commands: [back]}`], hook('onFlowComplete', 'back')),
    },
  });
  device.onInput = () => {
    throw new DoubtError('No answer.');
  };
  expect([(await own()).status, sent()]).toEqual(['unknown', ['back']]);
});

test('a file to add that changes after the approval is not sent', async () => {
  const { device, run, write } = rigWith(['back', 'addMedia: [a.png]'], { files: { 'a.png': 'approved' } });
  device.onInput = () => write('a.png', 'other');
  expect((await run()).message).toContain('"a.png" has changed since the run began.');
});

test('a password that is written in a flow is hidden in the steps that are shown and reported', async () => {
  const secrets = [{ name: 'login', value: 'correct-horse', apps: [CHAT], anyField: false }];
  const steps = ['inputText: battery-staple', MISS, 'inputText: correct-horse', 'inputText: never-typed'];
  const { device, session, own } = rigWith(steps, { secrets });
  device.nodes = [field('Password', { password: true, focused: true })];
  expect((await own()).message).toContain('step 2');
  expect(JSON.stringify(session.view().flow)).not.toMatch(/horse|battery/);
  expect(
    session
      .view()
      .flow.steps.map(({ text }) => session.flowRuns.hide(text))
      .join(),
  ).not.toMatch(/horse|battery|never/);
});
