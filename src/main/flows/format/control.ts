import { z } from 'zod';
import { SECRET_PREFIX } from '../../../shared/flow';
import { appId } from './phone-commands';
import { fill, placeholdersIn } from './template';
import { flag, named, shorthand, template } from './values';

const NEVER_FALSE = 'has a $ inside its braces, so it would be taken as text and always pass. Work it out in runScript';
const isEvaluated = (condition: string): boolean => !fill(condition, () => '').includes('${');

export const MOST_ROUNDS = 10_000;
const MOST_VARIABLES = 500;

/** Lets a key with nothing after it stand for one that is left out. */
function orNothing<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> {
  return z.preprocess((value) => value || undefined, schema.optional());
}

const envName = z.string().refine((name) => !name.startsWith(SECRET_PREFIX));
const env = orNothing(z.record(envName, z.string()))
  .transform((entries) => new Map(Object.entries(entries ?? {})))
  .refine(({ size }) => size <= MOST_VARIABLES, `has over ${MOST_VARIABLES} names`);
const commands = orNothing(z.array(z.unknown()));
const file = template(1000);
const common = { label: z.string().optional(), optional: flag.optional() };

/** How many times, as a whole number. */
export function countOf(text: string): number | undefined {
  return /^-?\d+(?:\.\d+)?$/.test(text.trim()) ? Math.trunc(Number(text)) : undefined;
}

const count = z
  .string()
  .refine(
    (text) => placeholdersIn(text).length > 0 || (countOf(text) ?? Number.NaN) <= MOST_ROUNDS,
    `must be a number up to ${MOST_ROUNDS}`,
  );

const condition = orNothing(
  z.strictObject({
    platform: named({ Android: 'android', iOS: 'ios', Web: 'web' }).optional(),
    true: z.string().optional(),
    visible: z.unknown().optional(),
    notVisible: z.unknown().optional(),
    ...common,
  }),
);
export type WrittenCondition = z.output<typeof condition>;

const subflow = { file: file.optional(), commands, env, ...common };
const hasOneSource = (step: { file?: string; commands?: unknown[] }): boolean => !step.file !== !step.commands;
const ONE_SOURCE = 'needs either a file or commands';

/** The commands that steer a flow and leave the phone alone. */
export const CONTROLS = {
  runFlow: shorthand('file', z.strictObject({ ...subflow, when: condition }).refine(hasOneSource, ONE_SOURCE)),
  retry: z.strictObject({ ...subflow, maxRetries: count.optional() }).refine(hasOneSource, ONE_SOURCE),
  repeat: z
    .strictObject({ times: count.optional(), while: condition, commands: z.array(z.unknown()), ...common })
    .refine((step) => step.times !== undefined || step.while, 'would never end. Give it times or while'),
  runScript: shorthand('file', z.strictObject({ file, env, when: condition, ...common })),
  evalScript: shorthand('script', z.strictObject({ script: z.string(), ...common })),
  assertTrue: shorthand(
    'condition',
    z.strictObject({ condition: z.string().refine(isEvaluated, NEVER_FALSE), ...common }),
  ),
};

/** As in Maestro, any other key is allowed and has no effect. */
export const HEADER = z.object({
  url: z
    .string()
    .refine(() => false, 'makes this a flow for a web browser, and Chaperone drives phones')
    .optional(),
  appId: appId.optional(),
  name: z.string().optional(),
  tags: orNothing(z.array(z.string())),
  properties: orNothing(z.record(z.string(), z.string())),
  jsEngine: z
    .string()
    .refine((engine) => engine !== 'rhino', 'cannot be rhino, which Maestro has removed too. Remove this line')
    .optional(),
  env,
  onFlowStart: commands,
  onFlowComplete: commands,
});
