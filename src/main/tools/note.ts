import { hash } from 'node:crypto';
import { z } from 'zod';
import { messageOf, Refusal } from '../../shared/errors';
import { APP_ID, NOTE_LIMITS } from '../../shared/notes';
import { TASK_OUTCOMES } from '../../shared/task';
import type { Step } from '../gate/step';
import { Notebook } from '../notes/notebook';
import { warningsOn } from '../notes/warnings';
import type { Observation } from '../observe/observer';
import { placeOf } from '../policy/privacy/provenance';
import { type Screen, TargetError } from '../screen/model';
import { shorten } from '../screen/wording';
import type { ToolContext } from '../session/tool-context';
import { badArguments, defineTool } from './tool';

export const note = defineTool({
  name: 'note',
  description:
    "Add a note to the session's timeline. With outcome, end your task. With about, propose it as a lasting note on the app in front, which agents see once the person accepts it.",
  effect: 'interact',
  input: {
    text: z.string().min(1).max(4000),
    outcome: z.enum(TASK_OUTCOMES).optional(),
    about: z.string().min(1).max(20).optional().describe('A ref, or "screen". text then says what it does'),
  },
  async handle({ text, outcome, about }, context) {
    if (outcome && about !== undefined) throw badArguments('give outcome or about, not both');
    if (outcome) {
      const result = context.recordAside(`Note: ${text}`, { status: 'done', message: 'The task has ended.' });
      context.finishTask(outcome, text);
      return result;
    }
    if (about === undefined) return context.recordAside(`Note: ${text}`, { status: 'done', message: '' });
    if (text.length > NOTE_LIMITS.text)
      throw badArguments(`with about, text is at most ${NOTE_LIMITS.text} characters`);
    return context.perform(proposing(text, about, context));
  },
});

/** It passes the gate as a look, so nothing can be proposed about a screen that the agent may not see. */
function proposing(text: string, about: string, context: ToolContext): Step {
  /** The first reading is the one that goes into the record. */
  let recorded: Observation | undefined;
  let subject = '';
  return {
    needs: 'current',
    resolve({ observation, where }) {
      recorded ??= observation;
      subject = subjectOf(observation.stored.screen, about);
      return { kind: 'look', purpose: `Propose a note on ${where}`, details: [{ label: 'Note', value: text }] };
    },
    reply({ observation }) {
      enqueue({ text, about: subject }, recorded ?? observation, context);
      return { message: 'It is proposed. No agent sees it until the person accepts it, so do not wait for that.' };
    },
  };
}

/** In the phone's words, since a ref means nothing to a later session. */
function subjectOf({ title, elements }: Screen, about: string): string {
  if (about === 'screen') return title && `${title} screen`;
  const element = elements.find(({ ref }) => ref === about);
  if (!element) throw new TargetError('about is neither "screen" nor a ref on this screen.');
  return `${element.label || element.id.split('/').at(-1) || 'Unlabelled'} ${element.role}`;
}

function enqueue(
  { text, about }: { text: string; about: string },
  { stored: { screen, picture }, hidden }: Observation,
  context: ToolContext,
): void {
  const { app } = screen.state;
  if (!app || !APP_ID.test(app)) throw new Refusal('failed', 'The phone does not say which app this is.');
  const clean = (words: string, length: number): string => shorten(context.filter.forRecord(words), length);
  const session = context.session.id;
  try {
    new Notebook(context.home).propose({
      app,
      about: clean(about, NOTE_LIMITS.about),
      text: clean(text, NOTE_LIMITS.text),
      appName: context.device.appName(app),
      ...context.agent.tag,
      session,
      picture: picture && !hidden ? `${session}/${hash('sha256', picture.jpeg)}` : undefined,
      warnings: warningsOn(text, screen, context.provenance.sourceOf(text, placeOf(screen))),
    });
  } catch (error) {
    throw new Refusal('failed', `It was not proposed. ${messageOf(error).split('\n')[0]}`);
  }
}
