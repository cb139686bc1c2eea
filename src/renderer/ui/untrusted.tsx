import { Fragment, type ReactNode } from 'react';
import { cutAt, reveal, splitQuotes, type TextRange } from './reveal';
import './untrusted.css';

function revealed(text: string, marked: TextRange[] = []): ReactNode {
  return cutAt(reveal(text), marked).map(({ at, text: piece, mark }) => {
    const Wrapper = marked.some(([start, end]) => start <= at && at < end) ? 'mark' : Fragment;
    return (
      <Wrapper key={at}>
        {mark ? (
          <span className="unseen" dir="ltr" title="A character that would not be seen">
            {mark}
          </span>
        ) : (
          piece
        )}
        {piece === '\n' && <br />}
      </Wrapper>
    );
  });
}

interface UntrustedProps {
  block?: boolean;
  /** The parts to highlight, in order. */
  marked?: TextRange[];
  children: string;
}

/** Text from a phone or an agent. Nothing in it is hidden, and it cannot reorder the text around it. */
export function Untrusted({ block, marked, children }: UntrustedProps): ReactNode {
  return (
    <bdi className="untrusted" data-block={block || undefined}>
      {revealed(children, marked)}
    </bdi>
  );
}

/** Untrusted text on one line, truncated at its end in its own direction. */
export function Name({ children }: { children: string }): ReactNode {
  return (
    <bdi className="name truncate" title={children}>
      {revealed(children)}
    </bdi>
  );
}

/** The space before a note or a name does not end a line, so it gets no mark. */
function ownWords(part: string): ReactNode {
  return part.endsWith(' ') ? <>{revealed(part.slice(0, -1))} </> : revealed(part);
}

/** A sentence that quotes untrusted text. It reads left to right, and each quotation in its own direction. */
export function Sentence({ children }: { children: string }): ReactNode {
  return (
    <span className="untrusted" dir="ltr">
      {splitQuotes(children).map((part, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a part has no identity but its place
        <Fragment key={place}>{place % 2 === 1 ? <bdi>{revealed(part)}</bdi> : ownWords(part)}</Fragment>
      ))}
    </span>
  );
}
