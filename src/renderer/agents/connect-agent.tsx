import { Check, type LucideIcon, Plug, Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ClientReport } from '../../shared/clients';
import { showView } from '../store';
import { Button } from '../ui/button';
import { Section } from '../ui/page';
import { ByHand } from './by-hand';
import { ClientStep, needsMending, type Step, stepToConnect } from './client-step';
import { SampleOffer } from './sample-agent';
import { isWell, useAccess, useClients } from './use-agents';
import './agents.css';

function ClientButton({ client, onConnect }: { client: ClientReport; onConnect(): void }): ReactNode {
  const { name, connected } = client;
  const button = (text: string, icon: LucideIcon, onPress = (): void => showView('agents')): ReactNode => (
    <Button size="small" icon={icon} onPress={onPress}>
      {text}
    </Button>
  );
  if (!connected)
    return isWell(client) ? button(`Connect ${name}`, Plug, onConnect) : button(`${name} needs a fix`, Wrench);
  return needsMending(client) ? button(`Update ${name}`, Wrench, onConnect) : button(`${name} is connected`, Check);
}

/** A short version of the Agents tab, shown where no agent is connected yet. */
export function ConnectAgent(): ReactNode {
  const found = useClients().value?.filter((client) => client.found);
  const requireKeys = useAccess().value?.requireKeys;
  const [step, setStep] = useState<Step>();
  return (
    <Section title="Connect an agent">
      <div className="panel rows">
        <div className="client-buttons">
          {found?.length === 0 && <p className="grow muted small">No MCP client was found on this computer.</p>}
          {found?.map((client) => (
            <ClientButton
              key={client.id}
              client={client}
              onConnect={() => setStep(stepToConnect(client, requireKeys))}
            />
          ))}
          <ByHand />
        </div>
        <SampleOffer />
      </div>
      {step && <ClientStep step={step} onClose={() => setStep(undefined)} />}
    </Section>
  );
}
