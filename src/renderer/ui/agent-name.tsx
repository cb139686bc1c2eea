import type { ReactNode } from 'react';
import { standingOf } from '../../shared/agent-label';
import { Name } from './untrusted';
import './agent-name.css';

/** An agent's name, and whether it has a key. A long name is truncated, so that it cannot hide the key status. */
export function AgentName({ name, keyPreview }: { name: string; keyPreview: string | undefined }): ReactNode {
  return (
    <span className="agent-name">
      <Name>{name}</Name>{' '}
      <span className="agent-standing" data-keyed={keyPreview && true}>
        {standingOf(keyPreview)}
      </span>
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
