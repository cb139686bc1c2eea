import { isoCBOR } from '@simplewebauthn/server/helpers';
import { expect, test, vi } from 'vitest';
import { passkeyLines } from '../../shared/approver-words';
import { canonical, parseEvent, sha256 } from '../audit/chain/event';
import { buildEntry } from '../audit/entry';
import { AuditReader } from '../audit/reader';
import { finishErasures, recordErasure } from '../audit/retention/erasure';
import { csvLines } from '../audit/search/csv';
import { receiptOf } from '../audit/tasks/receipt';
import { chainsOf, find, openTestAudit, read } from '../audit/testing/record';
import { idleJob, start } from '../audit/testing/samples';
import { AnswerCheck } from '../audit/verify/answer-check';
import { Authenticator } from '../companion/testing/authenticator';
import { check, exported } from '../evidence/testing/bundles';
import { ASK_ALL, profileOf, rig } from './testing/rig';

const ORIGIN = 'https://desk.example';
const NAME = '=Sam <b>"x"';
const YES = { choice: 'approve' };

function keyOf({ keys }) {
  const { x, y } = keys.publicKey.export({ format: 'jwk' });
  const point = [x, y].map((part, index) => [-2 - index, Buffer.from(part, 'base64url')]);
  return Buffer.from(isoCBOR.encode(new Map([[1, 2], [3, -7], [-1, 1], ...point]))).toString('base64url');
}

function attended(options = {}) {
  const phone = rig(profileOf(ASK_ALL), options);
  const authenticator = new Authenticator(ORIGIN);
  const waiting = () =>
    vi.waitUntil(() => phone.session.cards().find(({ state }) => state === 'waiting'), {
      interval: 2,
      timeout: 20_000,
    });
  const signed = (id, answer, faults = {}) => {
    const challenge = phone.session.challenge(id, answer, NAME).toString('base64url');
    const response = authenticator.get({ challenge, rpId: 'desk.example' }, faults);
    return { name: NAME, passkey: { publicKey: keyOf(authenticator), origin: ORIGIN, response } };
  };
  const sign = async (answer) => {
    const { id } = await waiting();
    return phone.session.answer(id, answer, signed(id, answer));
  };
  const run = async (tool, args, ...answers) => {
    const result = phone.call(tool, args);
    for (const answer of answers) await sign(answer);
    return (await result).status;
  };
  return { ...phone, waiting, signed, run };
}

/** Five signed approvals: an app, a send, two corrections and the second card of the private one. Then a plain denial. */
async function errand() {
  const { home, audit } = openTestAudit();
  const record = audit.begin(start);
  const phone = attended({ record, hasWindow: true });
  expect(await phone.run('tap', { text: 'Send' }, YES, YES)).toBe('done');
  expect(await phone.run('type', { text: 'at five', clear: true }, { ...YES, text: 'at six' })).toBe('done');
  const secret = { ...YES, text: 'card 4111 1111 1111 1111' };
  expect(await phone.run('type', { text: 'at five', clear: true }, secret, YES)).toBe('done');
  const denied = phone.call('tap', { text: 'Send' });
  phone.session.answer((await phone.waiting()).id, { choice: 'deny' }, { name: 'Kim' });
  await denied;
  phone.session.pause('Kim');
  await phone.session.stop(undefined, 'Kim');
  return { home, id: record.id, events: read(home, (store) => [...store.events(record.id)]) };
}

function verified(home) {
  const reader = new AuditReader(home);
  return reader.verify().finally(() => reader.close());
}

test('the approver is named, and the signatures hold in the record and in bundles, whatever is left out', async () => {
  const { home, id, events } = await errand();
  const passkeys = [{ name: NAME, key: expect.stringMatching(/^[\da-f]{64}$/), approvals: 5 }];
  expect(await verified(home)).toMatchObject({ ok: true, passkeys });
  expect(JSON.stringify(events)).not.toContain('4111 1111');

  const actions = find(home, { actionsOnly: true });
  expect(actions.map(({ approver }) => approver)).toEqual(['Kim', NAME, NAME, NAME, NAME, NAME]);
  expect(find(home, { text: 'kim' }).map(({ kind }) => kind)).toEqual(['end', 'pause', 'action']);
  const entries = read(home, (store) => [...store.entries(id)].map((rows) => buildEntry(rows)));
  expect([...csvLines(entries)].join('')).toContain(`,"'=Sam <b>""x"""\r\n`);
  const receipt = receiptOf(entries.filter(({ kind }) => kind === 'action'));
  expect(receipt[0].text).toMatch(/“Hello” · Approved by "=Sam <b>'x'" with a passkey$/);
  expect(receipt.at(-1).text).toMatch(/ · Denied by "Kim"$/);

  const { file, files } = await exported(home);
  const report = files.get([...files.keys()].find((path) => path.endsWith('report.html'))).toString();
  expect(report).toMatch(/Approved by \S+Sam &#60;b&#62;/);
  expect(passkeyLines((await check(file)).passkeys)[0]).toMatch(/^Checked 5 passkey approvals: 5 by "=Sam/);
  for (const half of [0, 1]) {
    const steps = actions.filter((_, at) => at % 2 === half).map((action) => action.id);
    const bundle = await exported(home, { withhold: { pictures: true, screenText: true, steps } });
    expect((await check(bundle.file)).passkeys).toEqual(passkeys);
  }

  const chains = chainsOf(home);
  recordErasure(chains, id, 'person');
  await finishErasures(chains, idleJob);
  expect(await verified(home)).toMatchObject({ ok: true, passkeys });
  expect((await check((await exported(home)).file)).passkeys).toEqual(passkeys);
});

test('whoever signs the chain anew cannot change what a passkey signed', async () => {
  const stored = (await errand()).events;
  /** Checks the answers alone, so it is as if every hash and the checkpoint had been made to fit. */
  async function forged(change) {
    const events = stored.map(parseEvent);
    const answers = events.filter(({ link }) => link.meta.approver);
    const [app, send, correction, carried, , last, denial] = answers;
    const intentOf = ({ link }) => events[link.step - 1];
    change({ events, app, send, correction, carried, last, denial, intentOf });
    const answerCheck = new AnswerCheck();
    for (const { link, content } of events) answerCheck.next(link, sha256(canonical(link)), () => content);
    return answerCheck.finish();
  }
  const set = Object.assign;
  const approver = ({ link }) => link.meta.approver;
  const unverified = (data) => Buffer.from(data, 'base64url').fill(1, 32, 33).toString('base64url');
  expect(await forged(() => {})).toHaveLength(1);
  for (const change of [
    ({ send, denial }) => set(denial.link.meta, send.link.meta),
    ({ send, last }) => set(last.link.meta, send.link.meta),
    ({ carried, denial }) => set(denial.link.meta, carried.link.meta),
    ({ events }) => events.map(({ link }) => set(link, { chain: 'another' })),
    ({ send, intentOf }) => set(intentOf(send).link.digests, { content: sha256('another action') }),
    ({ send }) => set(send.link.meta, { choice: 'deny' }),
    ({ send }) => set(approver(send), { name: 'Kim' }),
    ({ send }) => set(approver(send), { terms: { grant: { scope: 'app', minutes: 240 } } }),
    ({ send }) => set(approver(send).passkey, { publicKey: keyOf(new Authenticator(ORIGIN)) }),
    ({ send }) => set(approver(send).passkey, { origin: 'https://other.example' }),
    ({ send }) => set(approver(send).passkey, { signature: '!' }),
    ({ send }) =>
      set(approver(send).passkey, { authenticatorData: unverified(approver(send).passkey.authenticatorData) }),
    ({ send }) => delete approver(send).passkey,
    ({ app }) => delete approver(app).passkey,
    ({ app }) => set(app.content, { app: 'com.example.bank' }),
    ({ correction }) => delete approver(correction).passkey,
    ({ correction }) => set(correction.link.meta, { choice: 'approve' }),
    ({ carried }) => set(approver(carried), { name: 'Kim' }),
    ({ carried, intentOf }) => set(intentOf(carried).content.arguments, { text: 'at ten' }),
    ({ carried, intentOf }) => set(intentOf(carried).content, { app: 'com.example.bank' }),
    ({ denial }) => set(denial.link.meta, { choice: 'approve' }),
  ])
    await expect(forged(change), String(change)).rejects.toThrow(/passkey/);
});

test('a signature that another key made fails the record and its bundle', async () => {
  const { home, audit } = openTestAudit();
  const phone = attended({ record: audit.begin(start) });
  const result = phone.call('tap', { text: 'Send' });
  const { id } = await phone.waiting();
  const approver = phone.signed(id, YES);
  approver.passkey.publicKey = keyOf(new Authenticator(ORIGIN));
  phone.session.answer(id, YES, approver);
  await result;
  await phone.session.stop();
  expect(await verified(home)).toMatchObject({ ok: false, problems: [{ message: expect.stringMatching(/passkey/) }] });
  await expect(check((await exported(home)).file)).rejects.toThrow('passkey signature');
});

test('the gate takes a yes only with a passkey that signed this card, answer and name', async () => {
  const { session, call, waiting, signed, device, run } = attended();
  const send = call('tap', { text: 'Send' });
  const { id } = await waiting();
  for (const approver of [
    { name: NAME },
    { ...signed(id, YES), name: 'Kim' },
    signed(id, { choice: 'deny' }),
    signed(id, YES, { verified: false }),
  ])
    expect(() => session.answer(id, YES, approver)).toThrow('passkey');
  expect(() => session.challenge(id, { ...YES, text: 'x' }, NAME)).toThrow('in that way');

  const old = signed(id, YES);
  device.nodes = [{ ...device.nodes[0] }, { ...device.nodes[1], text: 'Goodbye' }, ...device.nodes.slice(2)];
  expect(session.answer(id, YES, old)).toMatchObject({ id });
  expect(session.answer(id, YES, old)).toBeUndefined();
  const again = await waiting();
  expect(() => session.answer(again.id, YES, old)).toThrow('did not sign');
  session.interrupt('Enough.');
  await send;
  expect(device.inputs).toEqual([]);

  expect(await run('propose_plan', { goal: 'Reply', apps: ['chat'], actions: 2, minutes: 5 }, YES)).toBe('done');
  void call('ask_human', { message: 'Sign in' });
  await waiting();
  expect(() => session.handBack(undefined, NAME)).toThrow('needs your passkey');
  expect(session.view().hold).toBe('takeover');
  await session.stop();
});

test('a session with no window asks while a device is paired, and denies what waits when none is left', async () => {
  let paired = false;
  const { call, run, waiting, session, record } = attended({ decider: 'nobody', canAskCompanion: () => paired });
  expect((await call('tap', { text: 'Send' })).message).toContain('nobody to ask');
  paired = true;
  expect(await run('tap', { text: 'Send' }, YES)).toBe('done');
  const result = call('tap', { text: 'Send' });
  await waiting();
  paired = false;
  expect(await result).toMatchObject({ status: 'denied', message: expect.stringContaining('nobody to ask') });
  expect(record.steps.map(({ ruling }) => ruling.by)).toEqual(['nobody', 'person', 'nobody']);
  await session.stop();
});

test('after a request for help is withdrawn, the phone stays with the person until a passkey hands it back', async () => {
  const { home, audit } = openTestAudit();
  const options = { record: audit.begin(start), decider: 'nobody', canAskCompanion: () => true };
  const { session, call, waiting, signed } = attended(options);
  const cancel = new AbortController();
  const asked = call('ask_human', { message: 'Sign in' }, { signal: cancel.signal });
  await waiting();
  cancel.abort();
  await asked;
  await expect.poll(() => session.cards()).toMatchObject([{ kind: 'help', summary: 'The phone is still yours' }]);
  const [{ id }, answer] = [await waiting(), { ...YES, message: 'Signed in' }];
  expect(() => session.answer(id, answer, { name: NAME })).toThrow('needs your passkey');
  expect(session.view().hold).toBe('takeover');
  session.answer(id, answer, signed(id, answer));
  expect([session.view().hold, session.cards()]).toEqual([undefined, []]);
  expect((await call('snapshot')).message).toContain('The person says: Signed in');
  await session.stop();
  expect(await verified(home)).toMatchObject({ ok: true, passkeys: [{ name: NAME, approvals: 1 }] });
});

test('"I did it myself", which needs no passkey, ends no takeover from a paired device', async () => {
  const { session, call, waiting } = attended();
  void call('tap', { text: 'Send' });
  const { id } = await waiting();
  await session.manualInput({ kind: 'key', key: 'home' });
  expect(session.answer(id, { choice: 'self' }, { name: NAME })).toMatchObject({ id });
  expect(session.view().hold).toBe('takeover');
  await session.stop();
});

test('a request for help outlasts the last paired device, and so does the way to hand the phone back', async () => {
  let paired = true;
  const { session, call, waiting, signed } = attended({ decider: 'nobody', canAskCompanion: () => paired });
  const cancel = new AbortController();
  const tapped = call('tap', { text: 'Send' });
  await waiting();
  const asked = call('ask_human', { message: 'Sign in' }, { signal: cancel.signal });
  await vi.waitUntil(() => session.cards().length === 2, { timeout: 20_000 });
  paired = false;
  expect((await tapped).status).toBe('denied');
  expect(session.cards()).toMatchObject([{ kind: 'help', state: 'waiting' }]);
  cancel.abort();
  await asked;
  await expect.poll(() => session.cards()).toMatchObject([{ summary: 'The phone is still yours' }]);
  expect(session.view().hold).toBe('takeover');
  paired = true;
  const { id } = await waiting();
  session.answer(id, YES, signed(id, YES));
  expect(session.view().hold).toBeUndefined();
  await session.stop();
});
