import codes from '../../../../resources/words/codes.json';

const MENTION = new RegExp(
  `(?<!\\p{sc=Latin}|\\p{sc=Cyrillic})(?:${codes.words.join('|')})(?!\\p{sc=Latin})|${codes.unspaced.join('|')}`,
  'iu',
);
const OTHER_KINDS = new RegExp(codes.otherKinds.join('|'), 'giu');

/** Whether text speaks of a one-time code or a PIN, as opposed to a postal code or an error code. */
export function mentionsCode(text: string): boolean {
  return MENTION.test(text) && MENTION.test(text.replace(OTHER_KINDS, ' '));
}
