import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { standingOf } from '../../shared/agent-label';
import { Name } from './untrusted';
import './agent-name.css';

interface Props {
  name: string;
  keyPreview: string | undefined;
  /** Spells out "self-declared" or the key's id. For where an agent is introduced, and for details. */
  withStanding?: boolean;
}

/**
 * An agent's name. One that a key vouches for sits in a tinted capsule, which no text can imitate. A screen reader
 * hears which kind it is before the name.
 */
export function AgentName({ name, keyPreview, withStanding }: Props): ReactNode {
  const standing = standingOf(keyPreview);
  return (
    <span className="agent-name">
      <span className="agent-capsule" data-keyed={keyPreview && true}>
        <span role="img" aria-label={keyPreview ? 'Verified:' : 'Unverified:'} title={keyPreview && standing}>
          {keyPreview && <KeyRound />}
        </span>
        <Name>{name}</Name>
      </span>{' '}
      {withStanding && <span className="agent-standing">{standing}</span>}
    </span>
  );
}

/** A few words, then the agent that they concern. It takes the next line if there is no room for it on this one. */
export function Byline({
  agent,
  keyPreview,
  children,
}: {
  agent: string;
  keyPreview: string | undefined;
  children: ReactNode;
}): ReactNode {
  return (
    <p className="byline muted small">
      <span>{children}</span> <AgentName name={agent} keyPreview={keyPreview} />
    </p>
  );
}
