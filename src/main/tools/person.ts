import { z } from 'zod';
import { parseMoney } from '../../shared/money';
import { NOT_A_SUM } from '../../shared/profile';
import { joinLines } from '../gate/result';
import type { Step } from '../gate/step';
import { isBlocked } from '../policy/apps';
import { findApp } from './app-names';
import { defineTool } from './tool';

const proposePlan = defineTool({
  name: 'propose_plan',
  description:
    'Open a task, which keeps you to these apps. The person is asked once for its routine actions, then only about consequential ones.',
  effect: 'interact',
  input: {
    goal: z.string().min(1).max(500),
    apps: z.array(z.string().min(1).max(255)).min(1).max(10),
    actions: z.int().min(1).max(200).describe('At most 200'),
    minutes: z.int().min(1).max(60).describe('At most 60'),
    spend: z.string().refine(parseMoney, NOT_A_SUM).optional().describe('Most to pay: 50 EUR'),
  },
  async handle({ apps: wanted, spend = '', ...terms }, context) {
    const installed = await context.apps();
    const apps = wanted.map((app) => findApp(installed, app, context.profile));
    if (apps.some(({ id }) => isBlocked(context.profile, id))) {
      const message = 'The plan names a blocked app. Leave it out, and call ask_human for that part.';
      return context.recordAside('Propose a plan that names a blocked app', { status: 'denied', message });
    }
    return context.proposePlan({ ...terms, apps, spend: parseMoney(spend) });
  },
});

const LOOK_AGAIN: Step = {
  needs: 'fresh',
  resolve: () => ({ kind: 'look' }),
  reply: ({ observation }) => ({ after: observation }),
};

const askHuman = defineTool({
  name: 'ask_human',
  description:
    'Hand the phone to the person, for a login, a CAPTCHA or anything that you may not do. You see nothing until they hand it back. With choices ([] for free text), it only asks a question.',
  effect: 'interact',
  input: {
    message: z.string().min(1).max(1000),
    choices: z.array(z.string().trim().min(1).max(100)).max(8).optional(),
  },
  async handle({ message, choices }, context) {
    if (choices) return context.askQuestion(message, [...new Set(choices)]);
    const handedBack = await context.askHuman(message);
    if (handedBack.status !== 'done') return handedBack;
    // The person has done their part whether or not the agent may see the screen that they left.
    const seen = await context.nested({ tool: 'snapshot', arguments: {} }).perform(LOOK_AGAIN);
    const unseen = seen.status !== 'done' && 'You cannot see the screen that they left.';
    return { ...seen, status: 'done', message: joinLines(handedBack.message, unseen) };
  },
});

export const PERSON_TOOLS = [proposePlan, askHuman];
