import type { ReactNode } from 'react';
import type { ClientReport } from '../../shared/clients';
import { type Change, ChangeDialog } from './change-dialog';
import { NewKey } from './new-key';

export type Step = Change | { keyFor: ClientReport };

/** The button that connects a client or repairs its connection. If the client needs a key, that is made first. */
export function stepToConnect(client: ClientReport, requireKeys: boolean | undefined): Step {
  const needsKey = client.connected ? client.findings.some(({ remedy }) => remedy === 'key') : requireKeys;
  return needsKey ? { keyFor: client } : { client, connect: true };
}

export const needsMending = ({ findings }: ClientReport): boolean => findings.some(({ remedy }) => remedy);

export function ClientStep({ step, onClose }: { step: Step; onClose(): void }): ReactNode {
  if ('keyFor' in step) return <NewKey client={step.keyFor} onClose={onClose} />;
  return <ChangeDialog change={step} onChanged={onClose} onClose={onClose} />;
}
