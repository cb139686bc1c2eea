import type { z } from 'zod';
import type { moneySchema } from './money-schemas';

export type Money = z.infer<typeof moneySchema>;

export const CURRENCIES: readonly string[] = Intl.supportedValuesOf('currency');

const usualDecimals = new Map<string, number>();

/** 2 for EUR, 0 for JPY and 3 for KWD. */
export function decimalsOf(currency: string): number {
  const decimals =
    usualDecimals.get(currency) ??
    new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits ??
    2;
  usualDecimals.set(currency, decimals);
  return decimals;
}

/** From a plain decimal, such as "50" or "-9.5". Nothing is rounded. */
export function money(decimal: string, currency: string): Money {
  const [, sign, whole, fraction = ''] = /^(-?)0*(\d+)(?:\.(\d+))?$/.exec(decimal) ?? [];
  if (whole === undefined) throw new RangeError(`${decimal} is not a decimal number.`);
  const decimals = fraction.replace(/0+$/, '').padEnd(decimalsOf(currency), '0');
  return { value: `${/[1-9]/.test(decimal) ? sign : ''}${whole}${decimals && '.'}${decimals}`, currency };
}

/**
 * A limit as a person writes it: "50 EUR", "9.99 usd" or "GBP 20". Undefined for anything else, such as "1,000 EUR"
 * or "1.000 EUR", which readers in different countries take for different sums.
 */
export function parseMoney(text: string): Money | undefined {
  const [, before, whole, fraction = '', after] =
    /^(?:([a-z]{3})\s*)?(\d{1,15})(?:\.(\d+))?(?:\s*([a-z]{3}))?$/i.exec(text.trim()) ?? [];
  const currency = `${before ?? ''}${after ?? ''}`.toUpperCase();
  if (!CURRENCIES.includes(currency) || fraction.length > Math.max(2, decimalsOf(currency))) return undefined;
  return money(`${whole}.${fraction}0`, currency);
}

/** Both sums as whole numbers of the same small unit. */
function inUnits(a: Money, b: Money): { left: bigint; right: bigint; scale: number } {
  if (a.currency !== b.currency) throw new RangeError(`${a.currency} and ${b.currency} are different currencies.`);
  const scale = Math.max(1, ...[a, b].map(({ value }) => value.split('.')[1]?.length ?? 0));
  const units = ({ value }: Money): bigint => {
    const [whole, fraction = ''] = value.split('.');
    return BigInt(whole + fraction.padEnd(scale, '0'));
  };
  return { left: units(a), right: units(b), scale };
}

function fromUnits(units: bigint, scale: number, currency: string): Money {
  const digits = (units < 0n ? -units : units).toString().padStart(scale + 1, '0');
  return money(`${units < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`, currency);
}

/** Like the two below, it throws if the currencies differ. */
export function addMoney(a: Money, b: Money): Money {
  const { left, right, scale } = inUnits(a, b);
  return fromUnits(left + right, scale, a.currency);
}

export function subtractMoney(a: Money, b: Money): Money {
  const { left, right, scale } = inUnits(a, b);
  return fromUnits(left - right, scale, a.currency);
}

/** Negative if `a` is less, 0 if they are equal, and positive if it is more. */
export function compareMoney(a: Money, b: Money): number {
  const { left, right } = inUnits(a, b);
  return Number(left > right) - Number(left < right);
}

/** Such as "£50.00" or "CHF 1,049.50". */
export function formatMoney({ value, currency }: Money): string {
  const decimals = value.split('.')[1]?.length ?? 0;
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return new Intl.NumberFormat('en', { style: 'currency', currency, ...digits })
    .format(value as Intl.StringNumericLiteral)
    .replace(/\s/g, ' ');
}
