import { Refusal } from '../../shared/errors';
import type { Agent } from '../gate/agent';
import { attemptSummary } from '../gate/attempt';
import { resultOfError } from '../gate/failure';
import type { Result } from '../gate/result';
import type { Request } from '../gate/ticket';
import type { Session } from '../session/session';
import type { ToolContext } from '../session/tool-context';
import { log } from '../system/log';
import { callOf } from './call';
import { present } from './present';
import { acts, type Invocation } from './tool';
import { TOOLS } from './toolbox';

export const NO_SESSION: Result = {
  status: 'failed',
  message: 'You have no session. Ask the person to start one for you in the Chaperone window, then call again.',
};

/** Takes one tool call from validation to its result. It never rejects. */
export async function dispatch(
  session: Session | undefined,
  agent: Agent,
  name: string,
  sent: Record<string, unknown>,
  request: Request,
): Promise<Result> {
  const tool = TOOLS.find((candidate) => candidate.name === name);
  if (!tool)
    return {
      status: 'failed',
      message: `There is no such tool. The tools are: ${TOOLS.map((known) => known.name).join(', ')}.`,
    };

  const args = tool.convert(sent);
  let invocation: Invocation;
  let refused: Result | undefined;
  try {
    invocation = tool.invoke(args);
  } catch (error) {
    refused = resultOfError(error);
    invocation = { inSession: () => Promise.reject(error) };
  }
  if ('withoutSession' in invocation) return invocation.withoutSession(agent, request);
  if (!session) return refused ?? NO_SESSION;

  const { inSession } = invocation;
  const call = callOf(name, refused ? {} : args);
  const work = async (context: ToolContext): Promise<Result> =>
    present(await inSession(context).catch((error: unknown) => recordFailure(context, name, error)), context);
  const key = JSON.stringify([name, call.arguments, refused?.message], inKeyOrder);
  const began = performance.now();
  const result = await session.submit(agent, { call, key, acts: acts(tool), work }, request);
  log('call', {
    session: session.id,
    tool: tool.name,
    status: result.status,
    ms: Math.round(performance.now() - began),
  });
  return result;
}

/** A call that ends before the gate is recorded too, but without its arguments, which might hold a password. */
function recordFailure(context: ToolContext, tool: string, error: unknown): Result {
  const result = resultOfError(error);
  return error instanceof Refusal ? context.nested(callOf(tool, {})).recordAside(attemptSummary(tool), result) : result;
}

export function inKeyOrder(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
