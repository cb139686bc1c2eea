import type { Span } from './cues';
import { spansOf } from './page';
import { BARE, rewritten, tracedBack, UNESCAPE } from './rewrites';

/** A value in a URL, in JSON, in a log line is escaped three times. */
const LAYERS = 3;
/** Fewer characters turn up by chance. */
const SHORTEST_FORM = 4;
const MOST_CACHED = 8;
/** Encoders break their lines after 64 or 76 characters. */
const BASE64_RUN = /(?:[\w+/-]{60,}\r?\n)*[\w+/-]+={0,2}/g;

/** What to look for, worked out once for a list of values. */
interface Forms {
  /** Each value as it is, in lower case. */
  exact: string[];
  /** Each value and its hex, as `bare` gives them. */
  bare: string[];
  base64: string[];
  /** `base64` as `bare` gives it, for a quick first look. */
  bareBase64: string[];
}

const cache = new Map<string, Forms>();

/** Where any of `values` stands in a text, in any spelling that apps and logs give it. In order, and not overlapping. */
export function findSecrets(text: string, values: string[]): Span[] {
  if (values.length === 0) return [];
  const kept: Span[] = [];
  for (const span of search(text, formsOf(values), LAYERS).sort((a, b) => a.start - b.start)) {
    const last = kept.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else kept.push(span);
  }
  return kept;
}

function search(text: string, forms: Forms, layers: number): Span[] {
  const bareText = bare(text);
  const unescaped = layers > 0 ? rewritten(text, UNESCAPE) : text;
  return [
    ...placesOf(forms.exact, lowerCase(text)),
    ...tracedBack(placesOf(forms.bare, bareText), text, BARE),
    ...(forms.bareBase64.some((form) => bareText.includes(form)) ? base64Runs(text, forms.base64) : []),
    ...(unescaped === text ? [] : tracedBack(search(unescaped, forms, layers - 1), text, UNESCAPE)),
  ];
}

function bare(text: string): string {
  return rewritten(text, BARE).toLowerCase();
}

/** The dotted capital I is the one letter whose lower case is longer. */
function lowerCase(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase();
}

function placesOf(forms: string[], text: string): Span[] {
  const spans: Span[] = [];
  for (const form of forms) {
    for (let start = text.indexOf(form); start >= 0; start = text.indexOf(form, start + form.length)) {
      spans.push({ start, end: start + form.length });
    }
  }
  return spans;
}

function base64Runs(text: string, forms: string[]): Span[] {
  return spansOf(BASE64_RUN, text).filter(({ start, end }) => {
    const run = text.slice(start, end).replace(/\s/g, '');
    return forms.some((form) => run.includes(form));
  });
}

function formsOf(values: string[]): Forms {
  const key = JSON.stringify(values);
  let forms = cache.get(key);
  if (!forms) {
    forms = compile(values.filter(Boolean).map((value) => value.toWellFormed()));
    if (cache.size >= MOST_CACHED) cache.clear();
    cache.set(key, forms);
  }
  return forms;
}

function compile(values: string[]): Forms {
  const usable = (forms: string[]): string[] => [...new Set(forms)].filter(({ length }) => length >= SHORTEST_FORM);
  const written = values.flatMap((value) => [
    value,
    value.toUpperCase(),
    // Unescaping a text also undoes what only looks like an escape in the value.
    rewritten(value, UNESCAPE),
    // UTF-8 that was read as Latin-1.
    Buffer.from(value).toString('latin1'),
  ]);
  const hex = values
    .flatMap(bytesOf)
    .flatMap((bytes) => [bytes.toString('hex'), bytes.toString('hex').replace(/..(?!$)/g, '$&:')]);
  const base64 = usable(values.flatMap(escapedForms).flatMap(bytesOf).flatMap(base64Cores));
  return {
    exact: values.map(lowerCase),
    bare: usable([...written, ...hex].map(bare)),
    base64,
    bareBase64: [...new Set(base64.map(bare))],
  };
}

/** A value as it is, and as JSON, a URL and a form escape it. */
export function escapedForms(value: string): string[] {
  return [
    value,
    JSON.stringify(value).slice(1, -1),
    encodeURIComponent(value.toWellFormed()),
    new URLSearchParams({ v: value }).toString().slice(2),
  ];
}

/** Basic authentication often encodes a password as Latin-1. */
function bytesOf(value: string): Buffer[] {
  return /[^\0-\xff]/.test(value) ? [Buffer.from(value)] : [Buffer.from(value), Buffer.from(value, 'latin1')];
}

/** At each of the three alignments and in both alphabets, the characters of base64 that depend on these bytes alone. */
function base64Cores(bytes: Buffer): string[] {
  return [0, 1, 2].flatMap((shift) => {
    const shifted = Buffer.concat([Buffer.alloc(shift), bytes]);
    const [start, end] = [Math.ceil((shift * 4) / 3), Math.floor((shifted.length * 4) / 3)];
    return [shifted.toString('base64').slice(start, end), shifted.toString('base64url').slice(start, end)];
  });
}
