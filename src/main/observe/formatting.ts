/** What a field puts between the groups of a phone number, a card number, a date or an amount. */
const SEPARATORS = /[\s\p{Pd}\p{Sc}().,'’/:_]+/u;
const NEGATIVE = /^[\s\p{Sc}]*[-−]\p{Sc}?\p{N}/u;

interface Parts {
  negative: boolean;
  groups: string[];
  /** Without its trailing zeros. */
  fraction: string;
}

/**
 * Whether `shown` is the number or code `typed`, as an app lays it out: "(555) 010-0142", "$1,500.00", "SW1A 1AA".
 * `locale` decides whether "1.500" is a whole number.
 */
export function isFormatted(typed: string, shown: string, locale: string | undefined): boolean {
  const isProse = /\p{L}/u.test(typed) && /[^\p{L}\p{N}]/u.test(typed);
  if (isProse || !/\p{N}/u.test(typed)) return false;
  const point = (0.5).toLocaleString(/^[a-z]{2,3}\b/.exec(locale ?? '')?.[0] ?? 'en').includes(',') ? ',' : '.';
  const given = partsOf(typed, point);
  const held = partsOf(shown, point);
  const whole = given.groups.join('');
  if (given.negative !== held.negative || given.fraction !== held.fraction) return false;
  if (![whole, whole.toUpperCase()].includes(held.groups.join(''))) return false;
  // A field may refuse every separator. If it has lost only some, as in an IP address, the value is another.
  const breaks = breaksOf(held);
  return held.groups.length === 1 || breaksOf(given).every((at) => breaks.includes(at));
}

function partsOf(text: string, point: string): Parts {
  const [, whole = '', mark = '', fraction = ''] = /^(.*)([.,])(\d+)[\s\p{Sc}]*$/su.exec(text) ?? [];
  const groupsThousands = fraction.length === 3 && mark !== point && /^[^.,1-9]*[1-9]\d{0,2}$/.test(whole);
  const isDecimal = mark !== '' && !whole.includes(mark) && !groupsThousands;
  return {
    negative: NEGATIVE.test(text),
    groups: (isDecimal ? whole : text).split(SEPARATORS).filter(Boolean),
    fraction: isDecimal ? fraction.replace(/0+$/, '') : '',
  };
}

function breaksOf({ groups }: Parts): number[] {
  let length = 0;
  return groups.map((group) => {
    length += group.length;
    return length;
  });
}
