import { Bot, ChevronDown } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { Menu, MenuTrigger, Popover } from 'react-aria-components';
import type { AgentView } from '../../shared/session';
import { chaperone } from '../bridge';
import { useApp } from '../store';
import { AgentName } from '../ui/agent-name';
import { Button } from '../ui/button';
import { MenuChoice } from '../ui/menu';
import { Section } from '../ui/page';
import { Badge } from '../ui/status';
import { attempt } from '../ui/toasts';
import { Name } from '../ui/untrusted';
import { nameOf } from './names';

/** A menu, because a select's arrow keys would assign the agent to every phone that they pass. */
function AssignAgent({ agent }: { agent: AgentView }): ReactNode {
  const sessions = useApp((state) => state.overview.sessions);
  const current = useId();
  const choices = [
    ...sessions.map((session) => {
      const barred = agent.barredFrom.includes(session.id);
      const more = barred ? 'Its key is not for this phone' : session.profile.name;
      return { id: session.id, name: nameOf(session, sessions), more, barred };
    }),
    { id: undefined, name: 'No phone', more: 'It can see and touch nothing', barred: false },
  ];
  if (sessions.length === 0) return <Badge tone="warning">Waiting for a session</Badge>;
  return (
    <MenuTrigger>
      <Button
        size="small"
        variant={agent.session ? 'plain' : 'primary'}
        aria-label={`Phone for ${agent.name}`}
        aria-describedby={current}
      >
        <span id={current} className="assign-current">
          <Name>{(agent.session && choices.find(({ id }) => id === agent.session)?.name) ?? 'Choose a phone'}</Name>
        </span>
        <ChevronDown />
      </Button>
      <Popover className="popover" placement="bottom end">
        <Menu className="menu" data-narrow>
          {choices.map(({ id, name, more, barred }) => (
            <MenuChoice
              key={id ?? 'none'}
              label={name}
              current={id === agent.session}
              isDisabled={barred}
              onAction={() => id === agent.session || attempt(chaperone.assignAgent({ agent: agent.id, session: id }))}
            >
              {more}
            </MenuChoice>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}

export function AgentList({ agents }: { agents: AgentView[] }): ReactNode {
  return (
    <ul className="panel rows">
      {agents.map((agent) => (
        <li key={agent.id} className="row">
          <Bot className="muted" />
          <h3 className="grow">
            <AgentName name={agent.name} keyPreview={agent.key} withStanding />
          </h3>
          <AssignAgent agent={agent} />
        </li>
      ))}
    </ul>
  );
}

/** Which agent has which phone, shown once there is a choice to make. */
export function Assignments(): ReactNode {
  const { agents, sessions } = useApp((state) => state.overview);
  if (agents.length === 0 || (sessions.length === 1 && agents.every(({ session }) => session))) return null;
  return (
    <Section title="Agents" description="Each has one phone at most, and learns nothing of the others.">
      <AgentList agents={agents} />
    </Section>
  );
}
