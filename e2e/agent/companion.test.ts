import { expect, onTestFinished, test } from 'vitest';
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
