import { z } from 'zod';
import { defineTool } from './tool';

export const resume = defineTool({
  name: 'resume',
  description: 'Go on waiting for a call that replied pending. It never does anything twice.',
  effect: 'consequential',
  input: { ticket: z.string().min(1).max(100) },
  async handleWithoutSession({ ticket }, agent, request) {
    const message =
      'You have no such ticket. Tickets end when you reconnect or Chaperone restarts. Take a snapshot to see where things stand.';
    return agent.ticket(ticket)?.attend(request) ?? { status: 'failed', message };
  },
});
