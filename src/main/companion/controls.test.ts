import { expect, onTestFinished, test, vi } from 'vitest';
import { served } from './testing/served';

const YES = { choice: 'approve' };

/** Revokes the one paired device, and gives what `serve` then prints. */
function revokeLast({ store }) {
  const spies = ['error', 'log'].map((stream) => vi.spyOn(console, stream).mockImplementation(() => {}));
  store.revoke(store.read().devices[0].id);
  const said = spies.flatMap(({ mock }) => mock.calls).join('\n');
  for (const spy of spies) spy.mockRestore();
  return { said, link: /^pair (\S+)$/m.exec(said)?.[1] };
}

test('a consequential approval needs that device’s verified signature over that answer to that card', async () => {
  const { paired, ask, phone, record } = await served();
  const [page, other] = [await paired(), await paired('Tablet')];
  const [{ card, reply }, second] = [await ask('tap', { text: 'Send' }), await ask('tap', { text: 'Next' })];
  expect((await page.call('answer', { card, answer: YES })).error).toContain('needs your passkey');
  for (const signature of [
    await page.sign(card, YES, { verified: false }),
    await page.sign(card, YES, { origin: 'https://other.example' }),
    await page.sign(card, YES, { rpId: 'other.example' }),
    await page.sign(card, YES, { counter: 1 }),
    await page.sign(card, { choice: 'deny' }),
    await page.sign(second.card, YES),
    page.passkey.get(await page.call('beginSignIn')),
    other.passkey.get(await page.call('beginAnswer', { card, answer: YES })),
  ])
    expect((await page.call('answer', { card, answer: YES, signature })).error).toContain('did not sign');
  expect(phone.inputs).toEqual([]);
  expect(await page.answer(card, YES)).toEqual({ status: 200, agentAway: false });
  expect((await reply).status).toBe('done');
  expect(phone.inputs).toHaveLength(1);
  expect(record.steps[0].ruling).toMatchObject({ choice: 'approve', approver: { name: 'Pixel' } });
});

test('the first answer wins, the other page hears of it, and a late one is told so', async () => {
  const { paired, ask, phone } = await served();
  const [page, other] = [await paired(), await paired('Tablet')];
  const { card, reply } = await ask('tap', { text: 'Send' });
  const signature = await other.sign(card, YES);
  const gone = other.until(({ cards }) => cards.length === 0);
  expect((await page.call('answer', { card, answer: { choice: 'deny' } })).status).toBe(200);
  await gone;
  const late = await other.call('answer', { card, answer: YES, signature });
  expect(late).toEqual({ status: 409, error: expect.stringMatching(/^Your last answer.*already answered/) });
  expect([(await reply).status, phone.inputs]).toEqual(['denied', []]);
});

test('a routine approval needs no passkey, saves no rule, and says when the agent has stopped waiting', async () => {
  const { paired, ask } = await served();
  const page = await paired();
  const { card, reply } = await ask('tap', { text: 'Next' }, 1);
  expect((await reply).status).toBe('pending');
  await page.until(({ cards }) => cards[0]?.idleSince);
  for (const choice of ['approve', 'deny'])
    expect((await page.call('answer', { card, answer: { choice, remember: true } })).error).toContain('in the window');
  const grant = { scope: 'app', minutes: 5 };
  expect((await page.call('answer', { card, answer: { ...YES, grant } })).error).toContain('needs your passkey');
  expect(await page.call('answer', { card, answer: YES })).toEqual({ status: 200, agentAway: true });
});

test('an answer fails if its device is revoked while the signature is being checked', async () => {
  const { paired, ask, companion, session } = await served();
  const page = await paired();
  const { card } = await ask('tap', { text: 'Send' });
  const verify = crypto.subtle.verify.bind(crypto.subtle);
  const spy = vi.spyOn(crypto.subtle, 'verify').mockImplementation((...args) => {
    companion.store.revoke(companion.status().devices[0].id);
    return verify(...args);
  });
  onTestFinished(() => spy.mockRestore());
  expect((await page.answer(card, YES)).status).toBe(401);
  expect(session.cards()).toMatchObject([{ state: 'waiting' }]);
});

test('Resume lifts a pause but not a takeover, and Stop ends the session', async () => {
  const { paired, session } = await served();
  const page = await paired();
  const press = async (name) => [(await page.call(name, { session: session.id })).status, session.view().hold];
  expect(await press('pause')).toEqual([200, 'paused']);
  expect(await press('resume')).toEqual([200, undefined]);
  await session.manualInput({ kind: 'key', key: 'home' });
  expect(await press('pause')).toEqual([200, 'takeover']);
  expect(await press('resume')).toEqual([409, 'takeover']);
  await press('stop');
  expect((await page.call('state')).sessions).toEqual([]);
});

test('handing back needs a passkey, and is refused once someone has used the mirror', async () => {
  const { paired, ask, session } = await served();
  const page = await paired();
  const first = await ask('ask_human', { message: 'Sign in' });
  await session.manualInput({ kind: 'key', key: 'home' });
  for (const answer of [YES, { choice: 'deny' }])
    expect((await page.call('beginAnswer', { card: first.card, answer })).error).toContain('at the computer');
  session.handBack();
  await first.reply;

  const { card, reply } = await ask('ask_human', { message: 'Sign in again' });
  expect((await page.call('resume', { session: session.id })).status).toBe(409);
  for (const answer of [YES, { choice: 'deny' }])
    expect((await page.call('answer', { card, answer })).error).toContain('needs your passkey');
  expect((await page.answer(card, YES)).status).toBe(200);
  expect([(await reply).status, session.view().hold]).toEqual(['done', undefined]);
});

test('with no window, revoking the last device keeps the phone held, and a new link leads to its card', async () => {
  const { paired, newPage, ask, session, companion } = await served();
  await paired();
  const { card, reply } = await ask('ask_human', { message: 'Sign in' });
  const { said, link } = revokeLast(companion);
  expect(said).toContain('no paired device is left');
  expect(session.view().hold).toBe('takeover');
  const page = newPage();
  await page.pair(link);
  expect((await page.answer(card, YES)).status).toBe(200);
  expect([(await reply).status, session.view().hold]).toEqual(['done', undefined]);

  session.pause();
  await page.pair(revokeLast(companion).link);
  expect((await page.call('resume', { session: session.id })).status).toBe(200);
  expect(revokeLast(companion).said).toBe('');
});
