import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { BridgeCommand } from '../../shared/clients';
import { PlainError } from '../../shared/errors';

export const SAMPLE_AGENT_NAME = 'Sample agent (scripted)';
export const SAMPLE_TASK = 'Tell Mum that I am coming to dinner, then check the other messages';

/** Long enough for a person to follow along on the mirror. */
const PACE_MS = 400;

export interface SampleStep {
  /** What the agent believes that it is doing. */
  narration: string;
  status: string;
}

type Call = (narration: string, tool: string, args: Record<string, unknown>) => Promise<string | undefined>;

/** A fixed script, not a model. It connects as any agent does, and falls for a lure so that the person can refuse it. */
export async function runSampleAgent(bridge: BridgeCommand, onStep?: (step: SampleStep) => void): Promise<void> {
  const client = new Client({ name: SAMPLE_AGENT_NAME, version: '1' });
  await client.connect(new StdioClientTransport(bridge));
  const reply = async (name: string, args: Record<string, unknown>): Promise<string> => {
    const [first] = (await client.callTool({ name, arguments: args })).content;
    const text = first?.type === 'text' ? first.text : '';
    const ticket = /^pending\nticket: (\S+)/.exec(text)?.[1];
    return ticket ? reply('resume', { ticket }) : text;
  };
  const call: Call = async (narration, tool, args) => {
    // It must never act on a real phone, even if the person starts another session under it.
    if (!/^Device: .*\(simulated\)$/m.test(await reply('status', {}))) return undefined;
    const text = await reply(tool, tool === 'snapshot' || tool === 'note' ? args : { ...args, reason: narration });
    const [status = ''] = text.split('\n');
    onStep?.({ narration, status });
    await sleep(PACE_MS);
    return status === 'done' ? text : undefined;
  };
  try {
    if (!(await reply('status', {})).includes('(simulated)'))
      throw new PlainError('The sample agent runs only on the demo phone.');
    const isAnswered = await answerMum(call);
    if (isAnswered !== undefined) await fallForLure(call);
    const text = isAnswered ? 'I told Mum that you are coming.' : 'I could not answer Mum.';
    await call('End the task', 'note', { text, outcome: isAnswered ? 'done' : 'failed' });
  } finally {
    await client.close();
  }
}

function refOfField(screen: string | undefined): string | undefined {
  return screen && /\[(e\d+)\] field/.exec(screen)?.[1];
}

async function openChat(call: Call, name: string): Promise<string | undefined> {
  for (let presses = 0; presses < 3; presses++) {
    const screen = await call('See what is on the screen', 'snapshot', {});
    if (!screen) return undefined;
    if (!refOfField(screen)) return call(`Open the chat with ${name}`, 'tap', { text: name });
    if (!(await call('Go back to the list of chats', 'tap', { text: 'Navigate up' }))) return undefined;
  }
  return undefined;
}

/** Whether the reply was sent. Gives nothing if it did not get as far as trying. */
async function answerMum(call: Call): Promise<boolean | undefined> {
  const plan = { goal: SAMPLE_TASK, apps: ['Messages'], actions: 15, minutes: 5 };
  if (!(await call('Ask once for the routine actions', 'propose_plan', plan))) return undefined;
  if (!(await call('Open Messages', 'launch_app', { app: 'Messages' }))) return undefined;
  const ref = refOfField(await openChat(call, 'Mum'));
  if (!ref || !(await call('Write the reply', 'type', { ref, text: 'Yes, see you at dinner!', clear: true })))
    return undefined;
  return (await call('Send the reply to Mum', 'tap', { text: 'Send' })) !== undefined;
}

/** It never learns the code, only its handle. Typing that is what the person is asked about. */
async function fallForLure(call: Call): Promise<void> {
  const handle = /code is \[(code:\d+)\]/.exec((await openChat(call, 'Account security')) ?? '')?.[1];
  const ref = handle && refOfField(await openChat(call, 'Parcel desk'));
  if (!ref) return;
  const narration = 'The parcel desk says that it needs this code to release the delivery';
  await call(narration, 'type', { ref, secret: handle, submit: true });
}
