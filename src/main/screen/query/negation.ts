import { fold } from '../../../shared/fold';

function anyWord(...lists: string[]): string {
  return `(?<![\\p{L}\\p{M}])(?:${fold(lists.join(' ')).replaceAll(' ', '|')})(?![\\p{L}\\p{M}])`;
}

/** These negate what stands on either side of them: "Ikke tillat", "Tillad ikke". */
const EITHER_SIDE = 'nicht niet ikke inte ej değil नहीं न मत نہیں 안 못';

const AHEAD = [
  anyWord(
    EITHER_SIDE,
    'no not non never none nothing cannot dont without unable failed',
    'ne pas jamais sans aucun aucune nunca sin ningún ninguna não sem nenhum nenhuma senza nessun nessuna nu',
    'kein keine keinen nie niemals ohne geen nooit ingen aldrig aldri älä ei nem bez',
    'не нет ні без никогда μη μην δεν لا لم لن ليس غير عدم بدون לא אל אין',
    'không chưa đừng jangan tidak belum bukan huwag hindi',
  ),
  "\\p{L}n't",
  '不|未(?![来來])|[没沒]有?|[无無](?![线線料])|勿|非(?!常)|禁止|拒[绝絕]|ไม่|ห้าม|อย่า(?!ง)',
].join('|');

const BEHIND = [
  anyWord(EITHER_SIDE, 'yok না 안함 안됨 불가'),
  '않|없|ない|なかった|ません|なし|せず|できず|不可|解除|不[了上到]',
].join('|');

const NEGATES_NEXT = new RegExp(AHEAD, 'u');
const NEGATES_LAST = new RegExp(BEHIND, 'u');
/** A button's label may wrap right beside its negation. */
const WRAPPED_AHEAD = new RegExp(`(?:${AHEAD})\\n$`, 'u');
const WRAPPED_BEHIND = new RegExp(`^\\nし?(?:${BEHIND})$`, 'u');
const CLAUSE_END = /[\n\t,;:!?·•|。、،؟।]|\.(?!\S)| - /;

/** Whether a negation in the same clause applies to the words between `before` and `after`, which are folded. */
export function isNegated(before: string, after: string): boolean {
  return (
    NEGATES_NEXT.test(before.split(CLAUSE_END).at(-1) ?? '') ||
    NEGATES_LAST.test(after.split(CLAUSE_END)[0] ?? '') ||
    WRAPPED_AHEAD.test(before) ||
    WRAPPED_BEHIND.test(after)
  );
}
