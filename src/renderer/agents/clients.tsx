import { AppWindow, CircleAlert, Plug, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ClientReport } from '../../shared/clients';
import { Button } from '../ui/button';
import { Section } from '../ui/page';
import { Badge, Empty, Notice } from '../ui/status';
import { Sentence } from '../ui/untrusted';
import { ByHand } from './by-hand';
import { ClientStep, needsMending, type Step, stepToConnect } from './client-step';
import { isWell, useAccess, useClients } from './use-agents';
import './agents.css';

interface RowProps {
  client: ClientReport;
  requireKeys: boolean | undefined;
  onStep(step: Step): void;
}

function Actions({ client, requireKeys, onStep }: RowProps): ReactNode {
  const { name, connected, rules, phoneServers } = client;
  const toConnect = stepToConnect(client, requireKeys);
  const action = (label: string, step: Step, variant?: 'primary'): ReactNode => (
    <Button size="small" variant={variant} aria-label={`${label}: ${name}`} onPress={() => onStep(step)}>
      {label}
    </Button>
  );
  if (!connected) return isWell(client) && action('Connect', toConnect, 'primary');
  return (
    <>
      {needsMending(client) && action('keyFor' in toConnect ? 'Give it a key' : 'Update', toConnect, 'primary')}
      {rules && !rules.inPlace && action('Add rules', { client, connect: true, rules: true })}
      {phoneServers.length > 0 && action('Phone servers', { client, connect: true })}
      {action('Disconnect', { client, connect: false })}
    </>
  );
}

function ClientRow(props: RowProps): ReactNode {
  const { name, file, connected, key, rules, findings } = props.client;
  return (
    <li className="row">
      <AppWindow className="muted" />
      <div className="grow">
        <div className="row">
          <h3>{name}</h3>
          {connected && isWell(props.client) && <Badge tone="good">Connected</Badge>}
          {key && <Badge tone="accent">key {key}</Badge>}
          {connected && rules?.inPlace && <Badge>Rules set</Badge>}
        </div>
        <p className="muted small truncate" title={file}>
          {file}
        </p>
        {findings.map(({ level, text, fix, remedy }) => (
          <p key={text} className="finding small" data-tone={level === 'problem' ? 'danger' : 'warning'}>
            {level === 'problem' ? <CircleAlert /> : <TriangleAlert />}
            <Sentence>{remedy || level === 'warning' ? text : `${text.replace(file, 'This file')} ${fix}`}</Sentence>
          </p>
        ))}
      </div>
      <Actions {...props} />
    </li>
  );
}

export function Clients(): ReactNode {
  const { value: clients, error } = useClients();
  const requireKeys = useAccess().value?.requireKeys;
  const [step, setStep] = useState<Step>();
  const found = clients?.filter((client) => client.found) ?? [];
  const missing = clients?.flatMap((client) => (client.found ? [] : client.name)).join(', ');
  return (
    <Section title="Clients" description="The apps on this computer that run agents." actions={<ByHand />}>
      {error && <Notice tone="danger">{error}</Notice>}
      {clients && found.length === 0 && (
        <div className="panel">
          <Empty icon={Plug} title="No client was found">
            Install one and open it once. Chaperone looks for {missing}.
          </Empty>
        </div>
      )}
      {found.length > 0 && (
        <ul className="panel rows">
          {found.map((client) => (
            <ClientRow key={client.id} client={client} requireKeys={requireKeys} onStep={setStep} />
          ))}
        </ul>
      )}
      {found.length > 0 && missing && <p className="muted small">Not found: {missing}.</p>}
      {step && <ClientStep step={step} onClose={() => setStep(undefined)} />}
    </Section>
  );
}
