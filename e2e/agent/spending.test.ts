import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ALLOW_ALL, PICTURE_SIZED, workplace } from '../testing/serve';

test("the day's sum outlives a kill and an erasure, and the record shows what was spent", async () => {
  const place = await workplace(PICTURE_SIZED);
  onTestFinished(place.close);
  const { shop } = place.phone;
  const profile = { defaults: ALLOW_ALL, limits: { spend: { perDay: '34.99 GBP' } } };
  const pay = async (agent) => {
    place.phone.openCheckout();
    return agent.call('tap', { text: 'Pay' });
  };
  const first = await place.serve(profile);
  const buyer = await place.agent();
  expect((await pay(buyer)).status).toBe('done');
  // A kill in the instant after a reply leaves that call in doubt, and the same call would then be `unknown`.
  await buyer.call('status');
  await first.stop('SIGKILL');

  const [paid] = (await place.run('audit', 'search', '--json', '--tool', 'tap')).stdout
    .split('\n', 1)
    .map((line) => JSON.parse(line));
  expect(paid).toMatchObject({ type: 'action', kind: 'pay', amount: { value: '17.50', currency: 'GBP' } });
  await place.run('audit', 'search', '--csv', 'all.csv');
  expect(readFileSync(join(place.folder, 'all.csv'), 'utf8')).toContain(',"pay","17.50","GBP","17.50",""\r\n');

  await place.serve(profile);
  expect((await place.run('audit', 'erase', paid.session)).code).toBe(0);
  const agent = await place.agent();
  expect((await agent.call('status')).text).toContain('Left to spend for 24 hours: £17.49 of £34.99.');
  expect((await pay(agent)).status).toBe('denied');
  expect(shop.orders).toHaveLength(1);
});
