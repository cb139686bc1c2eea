import { setTimeout as pause } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CompanionStore } from '../../src/main/companion/store';
import { Page } from '../../src/main/companion/testing/page';
import { ALLOW_ALL, workplace } from '../testing/serve';

test('serve --companion asks a paired device what it would deny, until that is revoked', async () => {
  const place = await workplace();
  onTestFinished(place.close);
  const { said } = await place.serve({ defaults: { ...ALLOW_ALL, consequential: 'ask' } }, { args: ['--companion'] });
  place.phone.openChat('Mum');

  const [, link, origin, secret] = /^pair ((http:\/\/localhost:\d+)\/#pair=(\S+))$/m.exec(said);
  const page = new Page(origin);
  expect(await page.pair(link)).toEqual({ status: 200, token: expect.any(String) });

  const agent = await place.agent();
  expect((await agent.call('type', { field: 'Message', text: 'On my way' })).status).toBe('done');
  const sent = agent.call('tap', { text: 'Send' });
  const card = await page.until(({ cards }) => cards[0]);
  expect(Buffer.from((await page.call('picture', { card: card.id })).jpeg, 'base64').toString('hex', 0, 2)).toBe(
    'ffd8',
  );
  expect((await page.answer(card.id, { choice: 'approve' })).status).toBe(200);
  expect((await sent).status).toBe('done');
  await page.until(({ receipts }) => receipts[0]?.receipt.some(({ text }) => text.includes('On my way')));

  await agent.call('type', { field: 'Message', text: 'Again' });
  const listed = (await place.run('companion')).stdout;
  expect(listed).toMatch(new RegExp(`^\\w{8} +serve +${origin} +Pixel\n$`));
  expect((await place.run('companion', '--revoke', listed.slice(0, 8))).stdout).toBe('No device is paired.\n');
  expect((await page.call('state')).status).toBe(401);
  expect((await agent.call('tap', { text: 'Send' })).status).toBe('denied');
  expect([secret, page.token].flatMap(place.filesHolding)).toEqual([]);
});

test('a revocation is not lost to the writes of another process', async () => {
  const place = await workplace();
  onTestFinished(place.close);
  const store = new CompanionStore(place.home);
  const passkey = { id: '', publicKey: '', counter: 0 };
  for (const id of ['kept', 'lost'])
    store.add({ id, name: id, origin: 'https://desk.example', pairedAt: 0, confirmed: true, passkey, tokenHashes: [] });
  const read = store.read.bind(store);
  // Each write dwells between its reading and its writing, which is where a revocation could be lost.
  vi.spyOn(store, 'read').mockImplementation(() => {
    const stored = read();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
    return stored;
  });
  const revoking = place.run('companion', '--revoke', 'lost');
  do store.changeDevice('kept', { tokenHashes: ['new'] });
  while (!(await Promise.race([revoking, pause(10)])));
  expect((await revoking).code).toBe(0);
  expect(read().devices).toMatchObject([{ id: 'kept', tokenHashes: ['new'] }]);
});
