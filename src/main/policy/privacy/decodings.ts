import { unescape as percentDecode } from 'node:querystring';

const LAYERS = 3;
const MOST_FORMS = 64;

/** The text, and what it says once URL encoding, base64 and hex are undone, up to three layers deep. */
export function decodings(text: string): string[] {
  const forms = new Set([text]);
  let layer = [text];
  for (let depth = 0; depth < LAYERS; depth++) {
    layer = [...new Set(layer.flatMap(decodeOnce))].filter((form) => form && !forms.has(form)).slice(0, MOST_FORMS);
    for (const form of layer) forms.add(form);
  }
  return [...forms];
}

function decodeOnce(text: string): string[] {
  return [
    percentDecode(text),
    decodeRuns(text, /[A-Za-z\d+/]{6,}/g, 'base64'),
    // In a URL, a slash or a dash may be a separator and not part of the value.
    decodeRuns(text, /[\w-]{6,}/g, 'base64'),
    decodeRuns(text, /[A-Za-z\d]{6,}/g, 'base64'),
    decodeRuns(text, /(?:[\da-f]{2}){4,}/gi, 'hex'),
  ];
}

function decodeRuns(text: string, run: RegExp, encoding: 'base64' | 'hex'): string {
  const decoded = (text.match(run) ?? []).map((found) => Buffer.from(found, encoding).toString());
  return decoded.filter((form) => !/\uFFFD|[^\P{Cc}\s]/u.test(form)).join('\n');
}
