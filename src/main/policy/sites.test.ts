import { expect, test } from 'vitest';
import { profileSchema } from '../../shared/profile';
import { isBlockedSite } from './sites';
import { builtIn } from './testing/cases';

const under = (changes) => builtIn('test-device', changes);

test.each(
  `chase.com secure.chase.com hsbc.co.uk www.paypal.com bankofamerica.com my.1password.com vault.bitwarden.com
  passwords.google.com pay.google.com nab.com.au firstvalleybank.com online.acme.bank`.split(/\s+/),
)('%s is blocked by default', (host) => {
  expect(isBlockedSite(under(), host)).toBe(true);
});

test.each(
  `google.com www.google.com mail.google.com apple.com samsung.com microsoft.com android.com rakuten.co.jp proton.me
  purchase.com chase.com.example.org pay.example.com foodbank.org co.uk com localhost 192.0.2.1`.split(/\s+/),
)('%s is not', (host) => {
  expect(isBlockedSite(under(), host)).toBe(false);
});

test.each([
  [{ apps: { unblock: ['com.chase.sig.android'] } }, 'secure.chase.com', false],
  [{ apps: { unblock: ['com.infonow.bofa'] } }, 'bankofamerica.com', false],
  [{ apps: { unblock: ['com.firstvalleybank.*'] } }, 'firstvalleybank.com', false],
  [{ apps: { unblock: ['com.chase.*'] } }, 'paypal.com', true],
  [{ apps: { unblock: ['com.chase.*'], block: ['com.chase.intl'] } }, 'chase.com', true],
  [{ apps: { unblock: ['com.chase.*'] }, ceiling: under() }, 'chase.com', true],
  [{ apps: { block: ['com.instagram.android'] } }, 'www.instagram.com', true],
  [{ apps: { block: ['Instagram'] } }, 'www.instagram.com', true],
  [{ access: { blocked: () => ['com.google.android.gm'] } }, 'mail.google.com', true],
  [{ apps: { block: ['uk.co.acme.*'] } }, 'acme.co.uk', true],
  [{ apps: { block: ['com.acme*'] } }, 'other.com', false],
  [{ apps: { block: ['com.google.*'] } }, 'mail.google.com', true],
  [{ apps: { block: ['com.google.*'] } }, 'www.google.com', false],
  [{ sites: { block: ['Example.org'] } }, 'a.example.org', true],
  [{ sites: { block: ['bücher.example'] } }, 'xn--bcher-kva.example', true],
  [{ sites: { block: ['a.example.org'], unblock: ['example.org'] } }, 'a.example.org', true],
  [{ sites: { unblock: ['worldbank.org'] } }, 'data.worldbank.org', false],
])('under %j, whether %s is blocked is %s', (changes, host, blocked) => {
  expect(isBlockedSite(under(changes), host)).toBe(blocked);
});

test.each(['*', '*.com', 'com', 'https://chase.com'])('%s cannot be unblocked', (site) => {
  expect(profileSchema.safeParse(under({ sites: { unblock: [site] } })).success).toBe(false);
});
