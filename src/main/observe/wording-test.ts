import { shortId, type Wording } from '../screen/query/nodes';
import { tidy } from '../screen/wording';
import { matchWhole } from '../system/java-pattern';

/** Maestro's `long-text`. */
const LONG_TEXT = 200;

/** A question about a node's words. It is data, so that it can be put to the unmasked screen. */
export type WordingTest =
  /** With `trimmed`, spaces and direction marks around the text do not count. */
  { of: 'text'; pattern: string; trimmed: boolean } | { of: 'id'; pattern: string } | { of: 'length'; long: boolean };

/** Normalizes no-break spaces and accents, since those differences show neither on the phone nor in an editor. */
function asSeen(text: string): string {
  return text.normalize().replace(/\p{Zs}/gu, ' ');
}

/** As in Maestro, a text also matches with spaces for its line breaks, and where it equals the pattern itself. */
export function matchWordings(test: WordingTest, wordings: Wording[]): boolean[] {
  if (test.of === 'length') return wordings.map(({ texts: [text = ''] }) => text.length > (test.long ? LONG_TEXT : 0));
  const forms = wordings.map(({ id, texts }) =>
    test.of === 'id'
      ? [id, shortId(id)]
      : texts
          .flatMap((text) => (test.trimmed ? [text, tidy(text)] : text))
          .map(asSeen)
          .flatMap((text) => [text, text.replaceAll('\n', ' ')]),
  );
  const pattern = test.of === 'id' ? test.pattern : asSeen(test.pattern);
  const matching = new Set(matchWhole(pattern, [...new Set(forms.flat())])).add(pattern);
  return forms.map((texts) => texts.some((text) => matching.has(text)));
}
