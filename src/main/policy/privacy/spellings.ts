import { fold } from '../../../shared/fold';
import type { Span } from './cues';
import { spansOf } from './page';

/** What an app may put between the characters of a value, or a URL in place of a space. */
const SEPARATOR = /[\s,-]/;
const FILLER =
  '(?:[\\s,+\\p{Pd}\\u2212\\p{Default_Ignorable_Code_Point}\\u0300-\\u036f]|%(?:25){0,2}(?:20|2[bcd]|0[9ad]|c2%(?:25){0,2}a0)|\\\\{1,4}(?:[nrt]|u00(?:20|a0|2[cd])|x20)|&(?:amp;)?(?:nbsp|#0{0,3}(?:32|4[45]|160)|#x0{0,3}(?:20|2[cd]|a0));)';
const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };
const BASE64_RUN = /[\w+/-]+={0,2}/g;
/** Fewer characters of base64 turn up by chance. */
const SHORTEST_BASE64 = 4;
const MOST_CACHED = 8;

interface Search {
  written: RegExp[];
  base64: RegExp | undefined;
}

const searches = new Map<string, Search>();

/** Where any of `values` stands in a text, in any spelling that apps and logs give it. In order, and not overlapping. */
export function findSecrets(text: string, values: string[]): Span[] {
  if (values.length === 0) return [];
  const { written, base64 } = searchFor(values);
  const spans = written.flatMap((pattern) => spansOf(pattern, text));
  if (base64?.test(text))
    spans.push(...spansOf(BASE64_RUN, text).filter(({ start, end }) => base64.test(text.slice(start, end))));
  const kept: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = kept.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else kept.push(span);
  }
  return kept;
}

function searchFor(values: string[]): Search {
  const key = JSON.stringify(values);
  let search = searches.get(key);
  if (!search) {
    const real = values.filter(Boolean).map((value) => value.toWellFormed());
    const cores = real.flatMap(base64Cores);
    search = {
      written: real.map((value) => new RegExp(`${spelled(value)}|${inHex(value)}`, 'giu')),
      base64: cores.length > 0 ? new RegExp(cores.join('|')) : undefined,
    };
    if (searches.size >= MOST_CACHED) searches.clear();
    searches.set(key, search);
  }
  return search;
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

function bytesOf(text: string): string[] {
  return Buffer.from(text).toString('hex').match(/../g) ?? [];
}

function spelled(value: string): string {
  const characters = [...value].filter((character) => !SEPARATOR.test(character));
  return characters.length > 0 ? characters.map(spellingsOf).join(`${FILLER}{0,8}`) : literal(value);
}

function spellingsOf(character: string): string {
  const forms = [
    ...new Set([character, character.toLowerCase(), character.toUpperCase(), fold(character) || character]),
  ];
  const spellings = forms.flatMap((form) => {
    const point = form.codePointAt(0) ?? 0;
    const units = form.split('').map((unit) => unit.charCodeAt(0).toString(16).padStart(4, '0'));
    return [
      bytesOf(form)
        .map((byte) => `%(?:25){0,2}${byte}`)
        .join(''),
      units.map((unit) => `\\\\{1,4}u${unit}`).join(''),
      `&(?:amp;)?(?:#0{0,4}${point}|#x0{0,4}${point.toString(16)}${ENTITIES[form] ? `|${ENTITIES[form]}` : point > 127 ? '|[a-z]{2,8}' : ''});`,
      (/["'/\\]/.test(form) ? '\\\\{0,7}' : '') + literal(form),
    ];
  });
  return `(?:${spellings.join('|')})`;
}

function inHex(value: string): string {
  return bytesOf(value).join('[ :]?');
}

/** At each of the three alignments, the characters of base64 that depend on the value alone. */
function base64Cores(value: string): string[] {
  const bytes = Buffer.from(value);
  return [0, 1, 2]
    .map((shift) =>
      Buffer.concat([Buffer.alloc(shift), bytes])
        .toString('base64')
        .slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3)),
    )
    .filter((core) => core.length >= SHORTEST_BASE64)
    .map((core) => core.replaceAll('+', '[+-]').replaceAll('/', '[/_]'));
}
