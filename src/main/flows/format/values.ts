import { z } from 'zod';
import { quote } from '../../system/json-document';
import { patternProblem } from './pattern';

// Every scalar is read as text, so that 007 and 1.50 are typed as they are written.

function checked(schema: z.ZodString, problemOf: (text: string) => string | undefined): z.ZodString {
  return schema.superRefine((text, context) => {
    const message = problemOf(text);
    if (message) context.addIssue({ code: 'custom', message });
  });
}

export function template(longest: number, shortest = 1): z.ZodString {
  return z.string().min(shortest, 'is empty').max(longest, `is over ${longest} characters`);
}

export const pattern = checked(template(500, 0), (text) => (text.length > 500 ? undefined : patternProblem(text)));

export const flag = z.stringbool({
  truthy: ['true', 'yes', 'on'],
  falsy: ['false', 'no', 'off'],
  error: 'must be true or false',
});

export function whole(least: number, most: number): z.ZodType<number, string> {
  const error = `must be a whole number from ${least} to ${most}`;
  return z
    .string()
    .regex(/^-?\d[\d_]*$/, error)
    .transform((text) => Number(text.replaceAll('_', '')))
    .pipe(z.number(error).min(least, error).max(most, error));
}

export function decimal(least: number, most: number): z.ZodType<number, string> {
  const error = `must be a number from ${least} to ${most}`;
  return z
    .string()
    .regex(/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i, error)
    .transform(Number)
    .pipe(z.number(error).min(least, error).max(most, error));
}

/** One of the keys of `table`, in any letter case and with or without its underscores, as its value. */
export function named<Value>(table: Record<string, Value>): z.ZodType<Value, string> {
  const fold = (name: string): string => name.toLowerCase().replaceAll('_', '');
  const values = new Map(Object.entries(table).map(([name, value]) => [fold(name), value]));
  return z.string().transform((text, context) => {
    const value = values.get(fold(text));
    if (value !== undefined) return value;
    context.addIssue({
      code: 'custom',
      message: `cannot be ${quote(text)}. Use one of: ${Object.keys(table).join(', ')}`,
    });
    return z.NEVER;
  });
}

/** In hundredths of the screen, or else in its pixels. */
export interface Place {
  x: number;
  y: number;
  percent: boolean;
}

export const place: z.ZodType<Place, string> = z
  .string()
  .regex(/^(?:(?:\d\d?|100)%\s*,\s*(?:\d\d?|100)%|\d{1,5}\s*,\s*\d{1,5})$/, 'must be a point such as 50%, 80%')
  .transform((text) => {
    const [x = 0, y = 0] = text.split(',').map((part) => Number.parseInt(part, 10));
    return { x, y, percent: text.includes('%') };
  });

/** Lets `command: value` stand for `command: {key: value}`, and a bare command for one with no options. */
export function shorthand<Schema extends z.ZodType>(key: string, schema: Schema): z.ZodType<z.output<Schema>> {
  return z.preprocess((value) => (value ? (typeof value === 'string' ? { [key]: value } : value) : {}), schema);
}

export const common = { label: z.string().max(2000).optional(), optional: flag.optional() };

export function options<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape & typeof common, z.core.$strict> {
  return z.strictObject({ ...shape, ...common });
}

/** A command that takes only what every command does. */
export function bare<const Action extends object>(action: Action): z.ZodType<Action & { optional?: boolean }> {
  return z.preprocess((value) => value || {}, options({})).transform(({ optional }) => ({ ...action, optional }));
}
