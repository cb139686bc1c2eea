import fc from 'fast-check';
import { expect, it } from 'vitest';
import { redact } from './redact';

const filler = 'a1B2'.repeat(6);

it.each([
  ['Authorization: Basic dXNlcjpwYXNz', 'Authorization: #'],
  ['Set-Cookie: sid=abc; Path=/\nnext line', 'Set-Cookie: #\nnext line'],
  [`sent Bearer ${filler} upstream`, 'sent Bearer # upstream'],
  [`jwt eyJ${filler}.${filler}.${filler}!`, 'jwt #!'],
  [`key ghp_${filler} and sk-${filler}`, 'key # and #'],
  ['{"access_token":"a b","user":"sam"}', '{"access_token":"#","user":"sam"}'],
  ['{\\"password\\":\\"a b\\"}', '{\\"password\\":\\"#\\"}'],
  ["password='a b' next", "password='#' next"],
  ['https://a.example/?code=xyz&api_key=k&page=2', 'https://a.example/?code=#&api_key=#&page=2'],
  ['https://sam:pw@a.example/', 'https://sam:#@a.example/'],
  ['Card 4242 4242 4242 4242 12 30', 'Card # 12 30'],
  ['2030 5555-5555-5555-4444, 378282246310005', '2030 #, #'],
  ['No.4242424242424242', 'No.#'],
  ['Your code is 482913.', 'Your code is #.'],
  ['G-482913 is your verification code', 'G-# is your verification code'],
  ['Código: 482 913', 'Código: #'],
  ['您的验证码是482913，请勿泄露', '您的验证码是#，请勿泄露'],
  ['Ваш код 4829', 'Ваш код #'],
  ['رمز التحقق ٤٨٢٩١٣', 'رمز التحقق #'],
  ['Your verification code: K7X9QP', 'Your verification code: #'],
  ['[e1] text "Your code"\n[e2] text "482913"', '[e1] text "Your code"\n[e2] text "#"'],
  ['12-25 10:00:00.123  4821  4830 D Login: otp 482913', '12-25 10:00:00.123  4821  4830 D Login: otp #'],
])('redacts %s', (text, expected) => {
  expect(redact(text)).toBe(expected.replaceAll('#', '[redacted]'));
});

it.each([
  'Order 482913 ships on 2026-12-25',
  'Not a card: 4242 4242 4242 4241',
  'at 1766690000000 ms',
  'Zip code 94107, error code 1603',
  'Enter the code to get $1500',
  'Forgot your password? The bearer of news likes cookies.',
  '[e4] field "Password:" focused',
  '[e1234] button "Enter code"',
])('leaves %s', (text) => {
  expect(redact(text)).toBe(text);
});

it('changes nothing the second time', () => {
  const pieces = fc.constantFrom(
    'token=',
    'Cookie: ',
    '"',
    "'",
    ' ',
    '\n',
    'code ',
    '482913',
    '4242424242424242',
    'abc',
    '&',
    'Bearer ',
    filler,
  );
  const property = fc.property(fc.array(pieces, { maxLength: 8 }), (parts) => {
    const once = redact(parts.join(' '));
    expect(redact(once)).toBe(once);
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});
