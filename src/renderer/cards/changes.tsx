import { diffArrays } from 'diff';
import { Fragment, type ReactNode } from 'react';
import { changeFacts } from '../../shared/change-facts';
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

function Difference({ change }: { change: Change }): ReactNode {
  const { removed, added } = differences(change.before ?? '', change.after ?? '');
  return (
    <dl className="facts">
      {changeFacts(change).map(({ label, value }, place) => {
        const isOld = place === 0 && change.before !== undefined;
        return (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd data-side={isOld ? 'before' : 'after'}>
              {value ? <Untrusted marked={isOld ? removed : added}>{value}</Untrusted> : <i className="muted">empty</i>}
            </dd>
          </Fragment>
        );
      })}
    </dl>
  );
}

/** Each side has a label, and old words are struck out and new ones underlined, so that nothing rests on colour. */
export function Changes({ changes }: { changes: Change[] }): ReactNode {
  if (changes.length === 0) return null;
  return (
    <ul className="card-changes" aria-label="What changed">
      {changes.map((change, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two changes can be equal, and a card's changes are fixed
        <li key={place}>
          <Difference change={change} />
        </li>
      ))}
    </ul>
  );
}
