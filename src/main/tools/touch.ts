import { z } from 'zod';
import { KEYS } from '../../shared/device';
import { type Direction, directionOf } from '../../shared/geometry';
import type { Result } from '../gate/result';
import type { Move, Plan } from '../gate/step';
import { type Screen, TargetError } from '../screen/model';
import { scrollGesture } from '../screen/query/scroll';
import { focusedElement, resolveTarget, screenPoint } from '../screen/query/target';
import { renderSnapshot, showsText } from '../screen/render/text';
import type { ToolContext } from '../session/tool-context';
import { badArguments, defineTool } from './tool';
import { nameOf } from './wording';

const MOST_SWIPES = 20;

export const ref = z.string().min(1).max(20);
const pixel = z.number().min(0).max(10_000).optional();
const holdMs = z.int().min(0).max(10_000).optional();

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
    const verb = (count > 1 && 'Double-tap') || (hold_ms > 0 && 'Press and hold') || 'Tap';
    return context.perform({
      needs: 'current',
      plan({ view, where }) {
        const target = resolveTarget(view.screen, { ref, text, cell, x, y });
        return {
          deed: { kind: 'tap', target, count, holdMs: hold_ms },
          summary: `${verb} ${nameOf(target.element)} in ${where}`,
          aim: target,
          run: (hand) => hand.input({ kind: 'tap', point: target.point, count, holdMs: hold_ms }),
        };
      },
    });
  },
});

const swipe = defineTool({
  name: 'swipe',
  inRules: 'Swipe',
  description:
    'Swipe. direction is the way the finger moves: up reveals what is below. ref picks the list, and until_text repeats until that shows. Or give x, y, to_x and to_y.',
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
  },
  async handle({ direction, ref, until_text, x, y, to_x, to_y, hold_ms = 0 }, context) {
    if (direction && (x ?? y ?? to_x ?? to_y) === undefined) {
      if (until_text) return scrollUntil(context, { direction, ref, holdMs: hold_ms }, until_text);
      return context.perform({
        needs: 'current',
        plan: ({ view, where }) => scrollPlan(view.screen, where, { direction, ref, holdMs: hold_ms }),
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
      throw badArguments('give either direction, or all of x, y, to_x and to_y');
    }
    return context.perform({
      needs: 'current',
      plan({ view: { screen }, where }) {
        const target = resolveTarget(screen, { x, y });
        const to = screenPoint(screen, { x: to_x, y: to_y });
        return {
          deed: { kind: 'swipe', target, to, holdMs: hold_ms, scroll: false },
          summary: `${hold_ms > 0 ? 'Drag' : 'Swipe'} ${directionOf({ x, y }, { x: to_x, y: to_y })} from ${nameOf(target.element)} in ${where}`,
          aim: target,
          run: (hand) => hand.input({ kind: 'swipe', from: target.point, to, holdMs: hold_ms }),
        };
      },
    });
  },
});

interface Scroll {
  direction: Direction;
  ref: string | undefined;
  holdMs: number;
}

function scrollPlan(screen: Screen, where: string, { direction, ref, holdMs }: Scroll): Plan {
  const { target, to } = scrollGesture(screen, direction, ref);
  const isScroll = holdMs === 0 && (ref === undefined || target.element?.scrollable === true);
  const on = isScroll && !target.element?.label ? '' : ` on ${nameOf(target.element)}`;
  return {
    deed: { kind: 'swipe', target, to, holdMs, scroll: isScroll },
    summary: `${holdMs > 0 ? 'Drag' : 'Swipe'} ${direction}${on} in ${where}`,
    aim: target,
    run: (hand) => hand.input({ kind: 'swipe', from: target.point, to, holdMs }),
  };
}

/** Each swipe passes the gate and is recorded by itself, under one approval. */
async function scrollUntil(context: ToolContext, scroll: Scroll, text: string): Promise<Result> {
  let before = '';
  const move: Move = {
    needs: 'current',
    series: {},
    plan({ view, where }) {
      if (view.hidden || view.treeProblem)
        throw new TargetError('The screen cannot be read, so there is no telling when to stop.');
      if (showsText(view.screen, text))
        return { deed: { kind: 'look' }, summary: `Find "${text}" in ${where}`, run: async () => ({ after: view }) };
      before = renderSnapshot(view.screen, { bounds: true }).text;
      const plan = scrollPlan(view.screen, where, scroll);
      return { ...plan, summary: `${plan.summary} until "${text}" shows, up to ${MOST_SWIPES} times` };
    },
  };
  for (let swipes = 1; ; swipes++) {
    const result = await context.perform(move);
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
      plan({ view, where, device }) {
        device.check?.({ kind: 'key', key });
        const focused = focusedElement(view.screen);
        const aimed = key === 'enter' || key === 'delete';
        const name = key.replace('_', ' ').replace(/^./, (first) => first.toUpperCase());
        return {
          deed: { kind: 'press', key, focused },
          summary: `Press ${name}${aimed && focused ? ` on ${nameOf(focused)}` : ''}${key === 'home' ? '' : ` in ${where}`}`,
          aim: aimed ? { element: focused } : undefined,
          run: (hand) => hand.input({ kind: 'key', key }),
        };
      },
    }),
});

export const TOUCH_TOOLS = [tap, swipe, press];
