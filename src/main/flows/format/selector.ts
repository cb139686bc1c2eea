import { z } from 'zod';
import { common, flag, named, type Place, pattern, place, shorthand, whole } from './values';

export const STATES = ['enabled', 'checked', 'focused', 'selected'] as const;
export const SIDES = ['below', 'above', 'leftOf', 'rightOf'] as const;

export type Trait = 'text' | 'long-text' | 'square';

export interface Selector extends Partial<Record<(typeof STATES)[number], boolean>> {
  text?: string;
  id?: string;
  index?: number;
  width?: number;
  height?: number;
  tolerance?: number;
  traits?: Trait[];
  below?: Selector;
  above?: Selector;
  leftOf?: Selector;
  rightOf?: Selector;
  childOf?: Selector;
  containsChild?: Selector;
  containsDescendants?: Selector[];
}

/** Maestro takes the keys of a tap in any selector. */
export interface Target extends Selector {
  optional?: boolean;
  point?: Place;
  repeat?: number;
  delay?: number;
  retryTapIfNoChange?: boolean;
}

export const NAMES_NOTHING = 'needs a text, an id or another way to tell its target';
const DEEPEST = 10;

/** Chaperone waits for a still screen by itself, so this is read and has no effect. */
export const settling = whole(0, 600_000).optional();
const size = whole(0, 100_000).optional();
const trait = named<Trait>({ text: 'text', 'long-text': 'long-text', square: 'square' });

export function namesSomething(selector: Selector): boolean {
  const keys = ['text', 'id', 'index', 'width', 'height', 'traits', 'childOf', 'containsChild', 'containsDescendants'];
  return [...keys, ...STATES, ...SIDES].some((key) => Reflect.get(selector, key) !== undefined);
}

/** An alias can make a selector hold itself, so the depth has a limit. */
function targetSchema(depth: number): z.ZodType<Target> {
  const inner =
    depth < DEEPEST
      ? targetSchema(depth + 1).refine(namesSomething, NAMES_NOTHING)
      : z.custom<Target>(() => false, 'is nested too deeply');
  return shorthand(
    'text',
    z.strictObject({
      ...common,
      text: pattern.optional(),
      id: pattern.optional(),
      index: whole(-1000, 1000).optional(),
      enabled: flag.optional(),
      checked: flag.optional(),
      focused: flag.optional(),
      selected: flag.optional(),
      width: size,
      height: size,
      tolerance: size,
      traits: z
        .string()
        .transform((words) => words.split(' '))
        .pipe(z.array(trait))
        .optional(),
      below: inner.optional(),
      above: inner.optional(),
      leftOf: inner.optional(),
      rightOf: inner.optional(),
      childOf: inner.optional(),
      containsChild: inner.optional(),
      containsDescendants: z.array(inner).optional(),
      point: place.optional(),
      repeat: whole(-1000, 1000).optional(),
      delay: whole(-600_000, 600_000).optional(),
      retryTapIfNoChange: flag.optional(),
      waitUntilVisible: flag.optional(),
      waitToSettleTimeoutMs: settling,
    }),
  );
}

/** It may be only a point. */
export const tapTarget = targetSchema(0);

/** A selector, as a text or a map. */
export const target = tapTarget.refine(namesSomething, NAMES_NOTHING);
