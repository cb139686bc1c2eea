import { z } from 'zod';
import { KEYS } from '../../shared/device';
import type { Direction } from '../../shared/geometry';
import type { Result } from '../gate/result';
import type { Step } from '../gate/step';
import { UnderKeyboard } from '../gate/uncover';
import type { Observation } from '../observe/observer';
import type { ActionOf } from '../policy/action';
import { type Screen, type Selector, type Target, TargetError } from '../screen/model';
import { findByRef, findByText, InSentence, showsText } from '../screen/query/find';
import { placeOfWords } from '../screen/query/links';
import { scrollGesture } from '../screen/query/scroll';
import { focusedElement, resolveTarget, screenPoint, targetAt } from '../screen/query/target';
import { renderSnapshot } from '../screen/render/text';
import type { ToolContext } from '../session/tool-context';
import { pinchAction } from './pinch';
import { badArguments, defineTool } from './tool';

const MOST_SWIPES = 20;

export const ref = z.string().min(1).max(20);
const pixel = z.number().min(0).max(10_000).optional();
const holdMs = z.int().min(0).max(10_000).optional();

/** As `resolveTarget`, but has the gate hide a keyboard that covers a named element. A point may be meant for a key. */
export function reachTarget(screen: Screen, selector: Selector): Target {
  const { ref, text } = selector;
  const named = (ref && findByRef(screen, ref)) || (text && findByText(screen, text)) || undefined;
  if (named?.obscured === 'under keyboard') throw new UnderKeyboard(`${named.ref} is under the keyboard.`);
  return resolveTarget(screen, selector);
}

/** As `reachTarget`, but words within a sentence, which may be a link, are looked for in the picture. */
async function tapTarget(observation: Observation, selector: Selector, signal: AbortSignal): Promise<Target> {
  try {
    return reachTarget(observation.screen, selector);
  } catch (error) {
    const link = selector.text;
    if (!(error instanceof InSentence) || !link) throw error;
    const point = placeOfWords(await observation.readPicture(error.sentence.bounds, signal), link);
    if (!point) throw error;
    const target = targetAt(observation.screen, point);
    if (target.element !== error.sentence) throw error;
    return { ...target, link };
  }
}

const tap = defineTool({
  name: 'tap',
  inRules: 'Tap',
  description:
    'Tap one target, named by ref (best), visible text, grid cell, or x and y. Replies with what changed on screen.',
  effect: 'consequential',
  input: {
    ref: ref.optional(),
    text: z.string().min(1).max(500).optional(),
    cell: z.string().min(1).max(30).optional(),
    x: pixel,
    y: pixel,
    count: z.int().min(1).max(2).optional().describe('2 for a double tap'),
    hold_ms: holdMs.describe('Such as 800 for a long press'),
  },
  async handle({ ref, text, cell, x, y, count = 1, hold_ms = 0 }, context) {
    const ways = [ref, text, cell, x ?? y].filter((way) => way !== undefined);
    if (ways.length !== 1 || (x === undefined) !== (y === undefined))
      throw badArguments('give exactly one of ref, text, cell, or x with y');
    if (count > 1 && hold_ms > 0) throw badArguments('give count or hold_ms, not both');
    return context.perform({
      needs: 'current',
      resolve: async ({ observation }) => ({
        kind: 'tap',
        target: await tapTarget(observation, { ref, text, cell, x, y }, context.signal),
        count,
        holdMs: hold_ms,
      }),
    });
  },
});

const swipe = defineTool({
  name: 'swipe',
  inRules: 'Swipe',
  description:
    'Swipe. direction is the way the finger moves: up reveals what is below. ref picks the list, and until_text repeats until that shows. Or give x, y, to_x and to_y. Or pinch, at ref or x and y.',
  effect: 'consequential',
  input: {
    direction: z.enum(['up', 'down', 'left', 'right']).optional(),
    ref: ref.optional(),
    until_text: z.string().min(1).max(500).optional(),
    x: pixel,
    y: pixel,
    to_x: pixel,
    to_y: pixel,
    hold_ms: holdMs.describe('Rest first, to drag'),
    pinch: z.enum(['in', 'out']).optional().describe('out zooms in'),
  },
  async handle({ direction, ref, until_text, x, y, to_x, to_y, hold_ms = 0, pinch }, context) {
    if (pinch) {
      const isOnePlace = (x === undefined) === (y === undefined) && (ref === undefined || x === undefined);
      if (!isOnePlace || hold_ms > 0 || (direction ?? until_text ?? to_x ?? to_y) !== undefined)
        throw badArguments('give pinch alone, with ref, or with x and y');
      return context.perform({
        needs: 'current',
        resolve({ observation }) {
          context.device.check?.({ kind: 'pinch' });
          return pinchAction(observation.screen, pinch, { ref, x, y });
        },
      });
    }
    if (direction && (x ?? y ?? to_x ?? to_y) === undefined) {
      if (until_text) return scrollUntil(context, { direction, ref, holdMs: hold_ms }, until_text);
      return context.perform({
        needs: 'current',
        resolve: ({ observation }) => scrollAction(observation.screen, { direction, ref, holdMs: hold_ms }),
      });
    }
    if (
      direction ||
      ref ||
      until_text ||
      x === undefined ||
      y === undefined ||
      to_x === undefined ||
      to_y === undefined
    ) {
      throw badArguments('give either direction, or pinch, or all of x, y, to_x and to_y');
    }
    return context.perform({
      needs: 'current',
      resolve: ({ observation: { screen } }) => ({
        kind: 'swipe',
        target: resolveTarget(screen, { x, y }),
        to: screenPoint(screen, { x: to_x, y: to_y }),
        holdMs: hold_ms,
        scroll: false,
      }),
    });
  },
});

interface Scroll {
  direction: Direction;
  ref: string | undefined;
  holdMs: number;
}

function scrollAction(screen: Screen, { direction, ref, holdMs }: Scroll): ActionOf<'swipe'> {
  const { target, to } = scrollGesture(screen, direction, ref);
  const scroll = holdMs === 0 && (ref === undefined || target.element?.scrollable === true);
  return { kind: 'swipe', target, to, holdMs, scroll };
}

/** Each swipe passes the gate and is recorded by itself, under one approval. */
async function scrollUntil(context: ToolContext, scroll: Scroll, text: string): Promise<Result> {
  let before = '';
  const step: Step = {
    needs: 'current',
    series: {},
    resolve({ observation: { screen, hidden, treeProblem }, where }) {
      if (hidden || treeProblem)
        throw new TargetError('The screen cannot be read, so there is no telling when to stop.');
      if (showsText(screen, text)) return { kind: 'look', purpose: `Find "${text}" in ${where}` };
      before = renderSnapshot(screen, { bounds: true }).text;
      return { ...scrollAction(screen, scroll), until: { text, times: MOST_SWIPES } };
    },
    reply: ({ observation }) => (showsText(observation.screen, text) ? { after: observation } : {}),
  };
  for (let swipes = 1; ; swipes++) {
    const result = await context.perform(step);
    const { after } = result;
    if (result.status !== 'done' || (after && !after.hidden && showsText(after.screen, text))) return result;
    const fail = (why: string): Result => ({ ...result, status: 'failed', message: `The text has not shown. ${why}` });
    if (!after || after.hidden) return fail('The screen can no longer be read. Take a snapshot.');
    if (renderSnapshot(after.screen, { bounds: true }).text === before)
      return fail('The list has reached its end. Try the other direction.');
    if (swipes === MOST_SWIPES) return fail(`Stopped after ${MOST_SWIPES} swipes. Call again to go on.`);
  }
}

const press = defineTool({
  name: 'press',
  inRules: 'Press a key',
  description: 'Press a key.',
  effect: 'consequential',
  input: { key: z.enum(KEYS) },
  handle: ({ key }, context) =>
    context.perform({
      needs: key === 'home' ? 'picture' : 'current',
      resolve({ observation }) {
        context.device.check?.({ kind: 'key', key });
        return { kind: 'press', key, focused: focusedElement(observation.screen) };
      },
    }),
});

export const TOUCH_TOOLS = [tap, swipe, press];
