import { z } from 'zod';
import { Refusal } from '../../shared/errors';
import type { Effect } from '../../shared/verdict';
import type { Agent } from '../gate/agent';
import type { Result } from '../gate/result';
import type { Request } from '../gate/ticket';
import type { ToolContext } from '../session/tool-context';
import { convertArguments } from './convert';

interface Definition<Shape extends z.ZodRawShape> {
  name: string;
  /** What it does, as the profile editor words it. Absent if it reaches the phone only through other tools, or never. */
  inRules?: string;
  description: string;
  /** The most that it can do. Clients get it as annotations; the verdict comes from the phone, not from this. */
  effect: Effect | 'none';
  /** Flat, with single types, since several clients reject anything else. */
  input: Shape;
}

type Arguments<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

/** A call whose arguments have been checked. Most work inside a session; `resume` only finds a ticket. */
export type Invocation =
  | { inSession(context: ToolContext): Promise<Result> }
  | { withoutSession(agent: Agent, request: Request): Promise<Result> };

export interface Tool extends Omit<Definition<z.ZodRawShape>, 'input'> {
  schema: z.ZodObject;
  /** The arguments in the schema's types, as they are checked, recorded and compared with another call's. */
  convert(args: Record<string, unknown>): Record<string, unknown>;
  /** Throws a Refusal that names what is wrong with the arguments. */
  invoke(args: unknown): Invocation;
}

export function acts({ effect }: Pick<Tool, 'effect'>): boolean {
  return effect !== 'none' && effect !== 'observe';
}

export function defineTool<Shape extends z.ZodRawShape>(
  definition: Definition<Shape> &
    (
      | { handle(args: Arguments<Shape>, context: ToolContext): Promise<Result> }
      | { handleWithoutSession(args: Arguments<Shape>, agent: Agent, request: Request): Promise<Result> }
    ),
): Tool {
  const { name, inRules, description, effect, input } = definition;
  const schema = z.strictObject(acts(definition) ? { ...input, reason: z.string().max(1000).optional() } : input);
  return {
    name,
    inRules,
    description,
    effect,
    schema,
    convert: (args) => convertArguments(schema, args),
    invoke(raw) {
      const parsed = schema.safeParse(raw, { error: (issue) => plainly(issue, Object.keys(schema.shape)) });
      if (!parsed.success) throw badArguments(describeIssues(parsed.error));
      const args = parsed.data as Arguments<Shape>;
      return 'handle' in definition
        ? { inSession: (context) => definition.handle(args, context) }
        : { withoutSession: (agent, request) => definition.handleWithoutSession(args, agent, request) };
    },
  };
}

export function badArguments(what: string): Refusal {
  return new Refusal('failed', `Bad arguments: ${what}. Correct them and call again.`);
}

/** The two mistakes that agents make most. Zod's own words serve for the rest. */
function plainly(issue: z.core.$ZodRawIssue, known: string[]): string | undefined {
  if (issue.input === undefined) return 'is missing';
  if (issue.code !== 'unrecognized_keys' || issue.path?.length) return undefined;
  return `it takes ${known.join(', ') || 'none'}, and not ${issue.keys.join(', ')}`;
}

function describeIssues({ issues }: z.ZodError): string {
  const described = issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  return described.join('; ').slice(0, 1000);
}
