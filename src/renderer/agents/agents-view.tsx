import type { ReactNode } from 'react';
import { AgentList } from '../session/assign';
import { useApp } from '../store';
import { Page, Section } from '../ui/page';
import { Clients } from './clients';

function Connected(): ReactNode {
  const { agents } = useApp((state) => state.overview);
  if (agents.length === 0) {
    return <p className="panel padded muted">No agent is here. One shows as soon as a connected client starts.</p>;
  }
  return <AgentList agents={agents} />;
}

export function AgentsView(): ReactNode {
  return (
    <Page title="Agents" description="An agent reaches a phone only through a session that you start.">
      <Section title="Here now">
        <Connected />
      </Section>
      <Clients />
    </Page>
  );
}
