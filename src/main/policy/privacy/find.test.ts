import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import heldOut from '../testing/fixtures/private-held-out.json';
import { marked, mistakesIn, unmarked } from '../testing/marked';
import { findPrivate } from './find';

// A bar sets the views of a screen apart, and what is private stands between ⟦ and ⟧.
const SCREENS = {
  'one-time codes': [
    'Your verification code is ⟦481926⟧',
    'G-⟦482913⟧ is your Google verification code.',
    "Your WhatsApp code: ⟦123-456⟧\nDon't share this code with others",
    '⟦2019⟧ is your Acme code',
    'Your Booking.com code is ⟦4821⟧. See http://acme.example if this is an error.',
    'Use ⟦481926⟧ to verify your account.',
    'Enter ⟦481926⟧ on the page to go on.',
    'Your one-time code is **⟦481926⟧**',
    'Your code: ⟦K7X9QP⟧',
    'Your code is ⟦QWXRT⟧.',
    'Steam Guard code | ⟦7KQ2M⟧',
    'Your login code is ⟦4 8 1 9 2 6⟧',
    'Your codes are ⟦481926⟧ and ⟦730114⟧',
    'OTP for your order is ⟦4821⟧',
    'OTP for order 553311 is ⟦482100⟧. Call 1800 419 0157.',
    '⟦588104⟧ is the OTP for INR 3373.00 on Card 9688 at SHOP, valid 15 mins.',
    'Hello\n\n@acme.example #⟦481926⟧',
    'Verification code for your account ⟦481926⟧',
    'Your code is ⟦123-456-789⟧',
    'Your sign-in code: ⟦wxyz-abcd⟧',
    'Tu código es ⟦4821⟧',
    'Seu código de verificação é ⟦481926⟧',
    'Votre code de sécurité est le ⟦481 926⟧',
    'Dein Bestätigungscode lautet ⟦481926⟧',
    'Il codice di verifica è ⟦48192⟧',
    'Код для входа: ⟦4819⟧. Заказ 553311.',
    'DOĞRULAMA KODUNUZ İÇİN: ⟦481926⟧',
    'رمز التحقق ⟦٤٨٢٩١٣⟧',
    'आपका सत्यापन कोड ⟦४८१९२६⟧ है',
    'Kode verifikasi Anda adalah ⟦481926⟧',
    '验证码⟦481926⟧，10分钟内有效',
    '验证码⟦481926⟧,5分钟内有效',
    '確認コードは⟦４８１９２６⟧です',
    '인증번호[⟦481926⟧]',
  ],
  'codes that stand apart from their caption': [
    'Your verification code | Use it to finish signing in to your account | ⟦4821⟧',
    'Enter this code to get into your account | ⟦481926⟧',
    '⟦481926⟧ | is your code',
    'Your code is:\n\n⟦4821⟧ (valid for an hour)',
    'Enter the code | ⟦4⟧ | ⟦8⟧ | ⟦1⟧ | ⟦9⟧ | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 0',
    'Enter the code | Digit 1 | ⟦4⟧ | Digit 2 | ⟦8⟧ | Digit 3 | ⟦1⟧ | Digit 4 | ⟦9⟧',
    'Enter the code | ⟦1⟧ | ⟦2⟧ | ⟦3⟧ | ⟦4⟧ | ⟦5⟧ | ⟦6⟧',
    '⟦4⟧ | ⟦8⟧ | ⟦1⟧ | ⟦9⟧ | ⟦2⟧ | ⟦6⟧',
    'Login code | ⟦481⟧ | ⟦926⟧',
    'Acme (sam@example.com) | ⟦481 926⟧',
    'Your code is ⟦481926⟧ | Copy ⟦481926⟧',
  ],
  'other numbers beside a code': [
    'Your code is ⟦481926⟧ and your order number is 553311',
    'Your code is ⟦4821⟧. Show this code at 1600 Market St by 2027.',
    'Your code is ⟦481926⟧. Use promo code 553311 for $1500 off #771204',
    '22395 | Your code is ⟦481926⟧ | 10:32 | 72975 | Parcel 553311 left | Flight BA2490',
    'Never share your verification code | 10:32 | 72975 | Hello',
    '{"otp":"⟦481926⟧","orderId":"553311","shop":"771204"}',
    'Your code is ⟦4821⟧ for account 553311',
    'Verification code | Order number | 553311',
    'Enter the code we sent to (415) 555-0134 | ⟦4821⟧',
  ],
  'backup codes': [
    'Your backup codes | ⟦7310 4482⟧ | ⟦5529 0147⟧ | ⟦8861 2093⟧',
    'Recovery codes | Keep these two-step codes safe. | ⟦a1b2c-3d4e5⟧  ⟦fghij-klmno⟧ | ⟦9z8y7-6x5w4⟧ | Download',
    'Wiederherstellungscodes | 1. | ⟦K2M9QX7A⟧ | 2. | ⟦PLWERTZU⟧ | 3. | ⟦77HD02KS⟧ | Kopieren',
    'Backup codes | ⟦7310 4482⟧ | ⟦5529 0147⟧ | Call 020 7946 0958',
    'My backup code is ⟦73104482⟧',
    'Setup key | ⟦jbsw y3dp ehpk 3pxp⟧',
    '⟦7310 4482⟧ | ⟦5529 0147⟧ | ⟦8861 2093⟧ | ⟦1204 7765⟧ | ⟦9083 3316⟧ | Print',
  ],
  'recovery phrases': [
    'Your recovery phrase | ⟦abandon ladder velvet orbit canyon mimic tulip harbor⟧ | Copy',
    'Seed phrase | 1 | ⟦abandon⟧ | 2 | ⟦ladder⟧ | 3 | ⟦velvet⟧ | 4 | ⟦orbit⟧ | 5 | ⟦canyon⟧ | 6 | ⟦this⟧ | Next',
    'Seed phrase | Word 1 | ⟦abandon⟧ | Word 2 | ⟦ladder⟧ | Word 3 | ⟦velvet⟧ | Word 4 | ⟦orbit⟧ | Word 5 | ⟦canyon⟧ | Word 6 | ⟦zoo⟧',
    '⟦Legal winner thank year wave sausage worth useful legal winner thank yellow⟧',
    'Frase de recuperación | ⟦ábaco lágrima vela órbita cañón mimo tumba hacha zorro dedo nube pino⟧',
    '助记词 | ⟦的 一 是 在 不 了 有 和 人 这 中 大⟧',
  ],
  passwords: [
    'Wi-Fi hotspot | Hotspot password | ⟦maple-heron-55⟧',
    'Wi-Fi password | ⟦Sunflower⟧',
    'Password | Show | ⟦Tr0ub4dor-horse⟧ | Copy password',
    'Password | ⟦plum Anchor@77⟧',
    'Passphrase | ⟦maple horse battery staple⟧',
    'Contraseña | ⟦girasol⟧',
    'log in with ⟦aspen-Crow-14⟧',
    'Sign in as sam1990 with ⟦hunter2⟧, then open the cart',
    'I need to log in with ⟦aspen-Crow-14⟧',
    'use ⟦aspen-Crow-14⟧ to sign in to the shop',
    'login: sam / ⟦aspen-Crow-14⟧',
    'pass: ⟦hunter2⟧',
    'Password | ⟦123abc⟧',
    'Password | ⟦abc=123x⟧',
    'Пароль | ⟦солнышко⟧',
    'Password: ⟦Sunshine123⟧ Network: Attic5G',
    'WIFI:T:WPA;S:Attic;P:⟦maple heron⟧;;',
    'my password is ⟦swordfish⟧',
    'my password is ⟦plum Anchor@77⟧ if you need it',
    'The password for the router is "⟦open sesame⟧".',
    'Changed the password to ⟦Summer2024⟧',
    '⟦hunter2⟧ is the password',
    'Passwort:⟦geheim99⟧',
    'パスワードは⟦sakura88⟧です',
  ],
  cards: [
    'Card ⟦4000056655665556⟧ thanks',
    '⟦4000 0566⟧ | ⟦5566 5556⟧',
    'Card number | Part 1 | ⟦4000⟧ | Part 2 | ⟦0566⟧ | Part 3 | ⟦5566⟧ | Part 4 | ⟦5556⟧',
    '⟦4000 0566 5566 5556⟧ | Expiry | CVV | 12/30 | ⟦123⟧',
    '⟦4000056655665556⟧ 12/30 ⟦123⟧',
    '⟦4 0 0 0 0 5 6 6 5 5 6 6 5 5 5 6⟧',
    'CVV | ⟦4821⟧',
    'Card number: ⟦4000 0566 5566 5557⟧',
    '卡号 ⟦４０００ ０５６６ ５５６６ ５５５６⟧',
  ],
  'ordinary text': [
    'Password | Forgot password? | Sign in',
    'Password | Sign in',
    'Enter your password to continue',
    'Password: required | Token: Ethereum | Cookies: we use a few',
    'Password | ••••••••',
    'Password | At least 8 characters',
    'Your password is too short',
    "Cambia la password e l'email",
    'Das Passwort ist leer',
    'Boarding pass: BA2490',
    '备份使用单独密码 | 缺少 DocumentsUI。',
    'Password | (Mandatory)',
    'This password app is <b>ad-free</b> for 30 days',
    'Sign in with Office365',
    'Use code SAVE20 today',
    'Get 10% off with code 553311',
    'Request failed, code: 5003',
    'Enter PIN | 1 | 2 | ABC | 3 | DEF | 4 | GHI | 5 | JKL | 6 | MNO',
    'Page | 1 | 2 | 3 | 4 | 5 | 6',
    '2021 | 2022 | 2023 | 2024 | 2025 | 2026 | 2027 | 2028 | 2029 | 2030',
    'Tracking number 4000056655665556',
    'IBAN DE89 4000 0566 5566 5556 00',
    'IMEI 356938035643809',
    'Recovery phrase | Copy | Share | Close | Help | Save | Next',
    'Backup codes | Two-step sign-in keeps two-step codes for two-step checks',
  ],
};

describe.each(Object.entries(SCREENS))('%s', (_, screens) => {
  it.each(screens)('%j', (screen) => {
    expect(marked(unmarked(screen.split(' | '))).join(' | ')).toBe(screen);
  });
});

it.each([
  ['code', 'Your code is 481926'],
  ['backup-code', 'Backup code: 7310 4482'],
  ['recovery-phrase', 'Seed phrase: abandon ladder velvet orbit canyon zoo'],
  ['password', 'password=hunter2'],
  ['card', 'CVV 123'],
  ['token', 'api_key=abc'],
])('tells a %s', (kind, text) => {
  expect(findPrivate([text])).toMatchObject([{ kind }]);
});

it('marks the later boxes of a code, and not the next code of a list', () => {
  const continuing = (texts) => findPrivate(texts).map(({ continues }) => continues ?? false);
  expect(continuing(['Enter the code', '4', '', '8', '1', '9'])).toEqual([false, true, true, true]);
  expect(continuing(['Backup codes', '7310 4482', '5529 0147'])).toEqual([false, false]);
});

it.each([
  [['Next', ...Array.from({ length: 12 }, (_, at) => `Page ${at + 1}`)]],
  ['Home Music Video Photo Camera Clock Weather Travel Food Health Sport Movie'.split(' ')],
])('does not take %j for a recovery phrase', (texts) => {
  expect(findPrivate(texts)).toEqual([]);
});

it('finds a value deep inside a long text', () => {
  const filler = 'lorem ipsum, '.repeat(2000);
  const texts = ['Notes', `${filler}Card ⟦4000056655665556⟧ ${filler}your code is ⟦481926⟧. ${filler}`];
  expect(marked(unmarked(texts))).toEqual(texts);
});

it('gives findings that are in order, inside their texts and apart', () => {
  const pieces = Object.values(SCREENS).flatMap((screens) =>
    screens.flatMap((screen) => unmarked(screen.split(' | '))),
  );
  const text = fc
    .array(fc.constantFrom('', ' ', '\n', 'İ', '🔑', ...pieces), { maxLength: 3 })
    .map((parts) => parts.join(' '));
  const property = fc.property(fc.array(text, { maxLength: 10 }), (texts) => {
    let last = { text: 0, end: 0 };
    for (const finding of findPrivate(texts)) {
      expect(finding.text > last.text || (finding.text === last.text && finding.start >= last.end)).toBe(true);
      expect(finding.end).toBeGreaterThan(finding.start);
      expect(finding.end).toBeLessThanOrEqual(texts[finding.text].length);
      last = finding;
    }
  });
  fc.assert(property, { seed: 14, numRuns: 300 });
});

it('keeps its rates on the held-out set', () => {
  const mistakes = heldOut.map(mistakesIn);
  expect(mistakes.filter(({ missed }) => missed).length).toBeLessThanOrEqual(2);
  expect(mistakes.filter(({ needless }) => needless).length).toBeLessThanOrEqual(1);
});
