import words from '../../../../resources/words/money.json';
import { CURRENCIES } from '../../../shared/money';

/** What marks a number as money. A symbol that is not listed stands for no currency. */
export interface Sign {
  text: string;
  currencies: string[];
  /** A toman is ten rials. */
  isToman?: boolean;
}

const SIGNS = new Map<string, Omit<Sign, 'text'>>([
  ...CURRENCIES.map((code) => [code, { currencies: [code] }] as [string, Omit<Sign, 'text'>]),
  ...[...Object.entries(words.signs), ['', 'BTC, ETH, USDT, USDC'] as const].flatMap(([codes, signs]) =>
    signs.split(', ').map((sign): [string, Omit<Sign, 'text'>] => [sign, { currencies: codes.match(/\w+/g) ?? [] }]),
  ),
  ...words.tomans
    .split(', ')
    .map((sign): [string, Omit<Sign, 'text'>] => [sign, { currencies: ['IRR'], isToman: true }]),
]);
const LONGEST_SIGN = Math.max(...[...SIGNS.keys()].map(({ length }) => length));
const OTHER_SYMBOL = /^(?:[A-Z]{0,2}\p{Sc}|\p{Sc}[A-Z]{2})$/u;
const SPACED_LETTER = '[\\p{L}--[\\p{sc=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}]]';
const TWO_LETTERS = new RegExp(`^${SPACED_LETTER}[${SPACED_LETTER}\\p{M}]`, 'v');

/** Whether cutting `text` at `at` would cut a word, in a script that has spaces between words. */
export function cutsWord(text: string, at: number): boolean {
  return at > 0 && TWO_LETTERS.test(text.slice(at - 1, at + 1));
}

export function signOf(text: string): Sign | undefined {
  const known = SIGNS.get(text) ?? SIGNS.get(text.toLowerCase());
  if (known) return { text, ...known };
  return OTHER_SYMBOL.test(text) ? { text, currencies: [] } : undefined;
}

/** The longest sign that `text` starts or ends with. */
export function signAt(edge: 'start' | 'end', text: string): Sign | undefined {
  for (let length = Math.min(LONGEST_SIGN, text.length); length > 0; length--) {
    const cut = edge === 'start' ? length : text.length - length;
    const sign = signOf(edge === 'start' ? text.slice(0, cut) : text.slice(cut));
    if (sign && !cutsWord(text, cut)) return sign;
  }
  return undefined;
}

/** The signs that stand as words of their own, as in "Total (EUR)" or "All prices in CAD". */
export function signsIn(text: string): Sign[] {
  return text.split(/[\s()（）:,]+/).flatMap((word) => signOf(word) ?? signOf(word.replace(/\.$/, '')) ?? []);
}

export function localeOf(tag: string | undefined): Intl.Locale | undefined {
  const [, language, region] =
    /^([a-z]{2,3})(?:[-_][A-Z][a-z]{3})?(?:[-_]r?([A-Z]{2}|\d{3}))?(?![a-z])/.exec(tag ?? '') ?? [];
  return language ? new Intl.Locale(language, { region }) : undefined;
}

/** What the screen and the phone say about a sign that stands for several currencies. */
export interface Clues {
  /** The currencies that the screen names beyond doubt. */
  named: Set<string>;
  locale: Intl.Locale | undefined;
}

export function currencyOf({ currencies }: Sign, digits: string, { named, locale }: Clues): string | undefined {
  if (currencies.length <= 1) return currencies[0];
  const onScreen = currencies.filter((code) => named.has(code));
  if (onScreen.length > 0) return onScreen.length === 1 ? onScreen[0] : undefined;
  // Yen have no decimals.
  if (currencies.includes('JPY') && /[.,]\d\d?$/.test(digits)) return 'CNY';
  // A currency's code starts with that of its country. Where that has no dollar or peso, "$" means the US dollar.
  return (
    currencies.find((code) => code.slice(0, 2) === locale?.maximize().region) ??
    currencies.find((code) => code === 'USD')
  );
}
