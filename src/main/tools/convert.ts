import { z } from 'zod';

const DECIMAL = /^\s*-?\d{1,15}(\.\d+)?\s*$/;

/**
 * Clients send numbers and lists as strings, and `null` or "" for what is not given. This converts what loses nothing,
 * and leaves the rest for the schema to refuse.
 */
export function convertArguments({ shape }: z.ZodObject, args: object): Record<string, unknown> {
  const converted = Object.entries(args).map(([name, value]) => [
    name,
    Object.hasOwn(shape, name) ? convert(shape[name], value) : value,
  ]);
  return Object.fromEntries(converted.filter(([, value]) => value !== undefined && value !== null));
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function convert(schema: z.core.$ZodType, value: unknown): unknown {
  if (schema instanceof z.ZodOptional) return convert(schema.unwrap(), value);
  // Where empty text is a value, as for the clipboard, it stays one.
  if (value === '') return z.safeParse(schema, value).success ? value : undefined;
  // 15.10 and a number of twenty digits have already lost some on their way here.
  if (schema instanceof z.ZodString) return Number.isSafeInteger(value) ? String(value) : value;
  if (schema instanceof z.ZodNumber) return typeof value === 'string' && DECIMAL.test(value) ? Number(value) : value;
  const parsed =
    typeof value === 'string' ? parseJson(schema instanceof z.ZodBoolean ? value.toLowerCase() : value) : value;
  if (schema instanceof z.ZodBoolean && typeof parsed === 'boolean') return parsed;
  if (schema instanceof z.ZodArray && Array.isArray(parsed)) return parsed.map((item) => convert(schema.element, item));
  return schema instanceof z.ZodObject && isRecord(parsed) ? convertArguments(schema, parsed) : value;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
