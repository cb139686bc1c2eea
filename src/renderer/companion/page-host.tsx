import { startAuthentication } from '@simplewebauthn/browser';
import type { ReactNode } from 'react';
import { needsPasskey } from '../../shared/companion';
import type { Answer, Card } from '../../shared/session';
import { isAgentAway } from '../cards/age';
import type { Host } from '../cards/host';
import { useNow } from '../ui/hooks';
import { Notice } from '../ui/status';
import { dismissToasts, toast } from '../ui/toasts';
import { call, Refused } from './api';
import { useConnection } from './connection';
import { withPasskey } from './passkey';

async function send(card: Card, answer: Answer): Promise<void> {
  const input = { card: card.id, answer };
  // Safari allows the prompt only soon after the press, so this one request is all that may come between them.
  const optionsJSON = needsPasskey(card, answer) && (await call('beginAnswer', input));
  const signature = optionsJSON
    ? await withPasskey(startAuthentication({ optionsJSON }), 'Nothing was approved.')
    : undefined;
  const { agentAway } = await call('answer', { ...input, signature });
  if (agentAway && answer.choice === 'approve') {
    toast('Approved, but the agent had stopped waiting. It runs only once the agent comes back.', 'warning');
  }
}

/** The card's head says so too, but on a phone that has scrolled away by the time Approve shows. */
function AgentAway({ card }: { card: Card }): ReactNode {
  if (!isAgentAway(card, useNow(1000))) return null;
  return <Notice tone="warning">The agent has stopped waiting. Your answer takes effect only if it comes back.</Notice>;
}

export const pageHost: Host = {
  async picture({ id }) {
    const { jpeg } = await call('picture', { card: id });
    return jpeg ? Uint8Array.from(atob(jpeg), (byte) => byte.charCodeAt(0)) : undefined;
  },
  async answer(card, answer) {
    dismissToasts();
    try {
      await send(card, answer);
    } catch (error) {
      // A card shows its own errors, but one whose answer came too late is gone or about to go.
      if (!(error instanceof Refused)) throw error;
      toast(error.message, 'danger');
    }
  },
  pause: (session) => call('pause', { session }),
  resume: (session) => call('resume', { session }),
  async stop(session) {
    await call('stop', { session });
    toast('The session has ended.');
  },
  timesRaised: () => useConnection.getState().timesRaised,
  CardExtra: AgentAway,
};
