import { expect, it } from 'vitest';
import { button, field, screenOf, text } from '../../screen/testing/builders';
import { asksForPrivate, takesSecret } from './control';

const lastField = (screen) => screen.elements.findLast(({ role }) => role === 'field');
const takes = (node) => takesSecret(lastField(screenOf([node])));

it.each([
  'Enter the 6-digit code',
  'Enter the code that we sent to your phone by text message',
  'Confirm PIN',
  'Backup code',
  'Secret recovery phrase',
  'Card no.',
  'CVC2',
  'Código de 6 dígitos',
  'Código de recuperação',
  'Code reçu par SMS',
  'Einmalcode',
  'Codice a 6 cifre',
  'Сид-фраза',
  '6 haneli kod',
  'رمز التفعيل',
  '6 अंकों का कोड',
  'Kode OTP',
  '请输入助记词',
  '認証番号',
  '6자리 코드',
])('a field called %s takes a secret', (hint) => {
  expect(takes(field(hint))).toBe(true);
});

it.each([
  'Promo code',
  '8-digit discount code',
  'ZIP code',
  'Pincode',
  'Código postal',
  'Search by card number',
  'Name on card',
  'クーポンコード',
])('a field called %s does not', (hint) => {
  expect(takes(field(hint))).toBe(false);
});

it.each([
  ['smsCode', true],
  ['backup_code_input', true],
  ['mnemonic', true],
  ['promo_code', false],
  ['country_code', false],
])('goes by the id %s', (id, expected) => {
  expect(takes(field('', { id: `com.example.app:id/${id}` }))).toBe(expected);
});

it.each([
  [true, [text('Enter the verification code we sent you'), field('')]],
  [
    true,
    [text('Enter the code'), text('It may take a minute'), ...[1, 2, 3, 4, 5, 6].map((n) => field(`Digit ${n} of 6`))],
  ],
  [true, [text('请输入验证码'), field('请输入')]],
  [true, [field(''), text('Password')]],
  [true, [field('Code')]],
  [false, [text('Have a promo code?'), field('Enter code')]],
  [false, [text('Your verification code is 481926'), field('Message')]],
  [false, [text('Your name'), field(''), button('Forgot password?')]],
])('reads the caption of a vague field, case %#', (expected, nodes) => {
  const screen = screenOf(nodes);
  expect(asksForPrivate(lastField(screen), screen)).toBe(expected);
});
