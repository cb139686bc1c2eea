import { diffArrays } from 'diff';
import type { ReactNode } from 'react';
import type { Change } from '../../shared/session';
import type { TextRange } from '../ui/reveal';
import { Untrusted } from '../ui/untrusted';
import './changes.css';

export const SCREEN_CHANGED = 'The screen changed since you were asked';

const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' });

/** The words of each text that the other lacks. */
function differences(before: string, after: string): { removed: TextRange[]; added: TextRange[] } {
  const words = (text: string): string[] => Array.from(WORDS.segment(text), ({ segment }) => segment);
  const removed: TextRange[] = [];
  const added: TextRange[] = [];
  let [inBefore, inAfter] = [0, 0];
  for (const part of diffArrays(words(before), words(after))) {
    const { length } = part.value.join('');
    if (part.removed) removed.push([inBefore, inBefore + length]);
    if (part.added) added.push([inAfter, inAfter + length]);
    if (!part.added) inBefore += length;
    if (!part.removed) inAfter += length;
  }
  return { removed, added };
}

function Side(props: { label: string; side: 'before' | 'after'; text: string; marked: TextRange[] }): ReactNode {
  const { label, side, text, marked } = props;
  return (
    <>
      <dt>{label}</dt>
      <dd data-side={side}>{text ? <Untrusted marked={marked}>{text}</Untrusted> : <i className="muted">empty</i>}</dd>
    </>
  );
}

/** Each side has a label, and old words are struck out and new ones underlined, so that nothing rests on colour. */
export function Changes({ changes }: { changes: Change[] }): ReactNode {
  if (changes.length === 0) return null;
  return (
    <ul className="card-changes" aria-label="What changed">
      {changes.map(({ before, after }, place) => {
        const { removed, added } = differences(before ?? '', after ?? '');
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: two changes can be equal, and a card's changes are fixed
          <li key={place}>
            <dl className="facts">
              {before !== undefined && (
                <Side label={after === undefined ? 'Gone' : 'Was'} side="before" text={before} marked={removed} />
              )}
              {after !== undefined && (
                <Side label={before === undefined ? 'New' : 'Now'} side="after" text={after} marked={added} />
              )}
            </dl>
          </li>
        );
      })}
    </ul>
  );
}
