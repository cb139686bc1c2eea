import type { ReactNode } from 'react';
import { Untrusted } from '../ui/untrusted';
import './claim.css';

interface Props {
  children: string;
  caption?: string;
  /** More of the agent's words, inside the same box. */
  after?: ReactNode;
}

/** An agent's own words, set apart from what Chaperone has checked. */
export function Claim({ children, caption = 'The agent’s claim, not checked', after }: Props): ReactNode {
  return (
    <blockquote className="claim">
      <span className="caption">{caption}</span>
      <Untrusted block>{children}</Untrusted>
      {after}
    </blockquote>
  );
}
