import type { Element } from '../model';
import { distinct } from '../wording';

const CODES = Intl.supportedValuesOf('currency').join('|');
const WORDS =
  'BTC|ETH|USDT|USDC|Rp|Rs|RM|TL|Ft|Kč|zł|kr|lei|руб|грн|лв|[Dd]ollars?|[Ee]uros?|[Pp]esos?|[Pp]ounds?|[Rr]upees?|reais';
const SIGNS = '元|円|圆|块|원|บาท|đ|रुपये|रु|ريال|درهم|دينار|جنيه|تومان|ر\\.س|د\\.إ';
const CURRENCY = `(?:[A-Z]{0,2}\\p{Sc}|(?<!\\p{L})(?:${CODES}|${WORDS})(?!\\p{L})|${SIGNS})`;
const NUMBER = "\\p{Nd}(?:[\\p{Nd}.,'٫٬\\u00a0\\u202f]{0,24}\\p{Nd})?";
const MONEY = new RegExp(
  `-?${CURRENCY}\\.?\\s?-?${NUMBER}|-?${NUMBER}\\s?[万千만]?${CURRENCY}|[〇零一二两三四五六七八九十百千万億亿]{1,16}[元円块]`,
  'gu',
);
const ONLY_CURRENCY = new RegExp(`^${CURRENCY}$`, 'u');

/** The sums of money that can be recognized as such, for a person to read. A sign may be a text of its own. */
export function amountsIn(elements: Pick<Element, 'labels'>[]): string[] {
  const texts = elements.flatMap(({ labels }) => labels);
  const joined = texts.map((text, index) => {
    const next = texts[index + 1] ?? '';
    return ONLY_CURRENCY.test(text) && /^\p{Nd}/u.test(next) ? text + next : text;
  });
  return distinct(joined.flatMap((text) => text.match(MONEY) ?? []));
}
