import { unescape as percentDecode } from 'node:querystring';
import { decodeHTMLStrict } from 'entities';
import { fold } from '../../../shared/fold';
import type { Span } from './cues';

/** A change to a text that can be traced back, so that what is found afterwards has a place in the text before. */
export interface Rewrite {
  pattern: RegExp;
  replace(found: string): string;
}

const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** Undoes one layer of percent-encoding, backslash escapes and HTML entities, a character at a time. */
export const UNESCAPE: Rewrite = {
  pattern:
    /%[c-f][\da-f](?:%[89ab][\da-f]){1,3}|%u[\da-f]{4}|%[\da-f]{2}|\\(?:u[\da-f]{4}|x[\da-f]{2}|[nrt"'/\\])|&#?\w{1,10};/gi,
  replace(found) {
    if (found.startsWith('&')) return decodeHTMLStrict(found);
    if (found.length === 2) return CONTROLS[found.slice(1)] ?? found.slice(1);
    // A single byte is ASCII, or else Latin-1.
    return found.length > 3 && found[3] === '%'
      ? percentDecode(found)
      : String.fromCharCode(Number.parseInt(found.replace(/^.[ux]?/i, ''), 16));
  },
};

/** Folds case, accents and width, and drops what an app or a form puts between characters. */
export const BARE: Rewrite = {
  pattern: /[\s,+-]+|[^\0-\x7f]/gu,
  replace: (found) => (found.charCodeAt(0) < 0x80 ? '' : fold(found).replace(/[\s,+-]/g, '')),
};

export function rewritten(text: string, { pattern, replace }: Rewrite): string {
  return text.replace(pattern, replace);
}

/** Where spans of the rewritten text stood in `text`. */
export function tracedBack(spans: Span[], text: string, { pattern, replace }: Rewrite): Span[] {
  if (spans.length === 0) return [];
  const origins: Span[] = [];
  let at = 0;
  const keepUpTo = (place: number): void => {
    for (; at < place; at++) origins.push({ start: at, end: at + 1 });
  };
  for (const { 0: found, index } of text.matchAll(pattern)) {
    keepUpTo(index);
    at += found.length;
    for (let left = replace(found).length; left > 0; left--) origins.push({ start: index, end: at });
  }
  keepUpTo(text.length);
  return spans.map(({ start, end }) => ({
    start: origins[start]?.start ?? 0,
    end: origins[end - 1]?.end ?? text.length,
  }));
}
