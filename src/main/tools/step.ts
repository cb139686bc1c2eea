import type { Result } from '../gate/result';
import type { ToolContext } from '../session/tool-context';
import { callOf } from './call';
import { badArguments, type Tool } from './tool';

export type Step = (context: ToolContext) => Promise<Result>;

/** Checks one call of a batch or a flow now, to be run later and judged on its own. */
export function stepOf(tools: readonly Tool[], tool: string, args: Record<string, unknown>, claim?: string): Step {
  const invocation = tools.find(({ name }) => name === tool)?.invoke(args);
  if (!invocation || !('inSession' in invocation))
    throw badArguments(`a step is one of ${tools.map(({ name }) => name).join(', ')}`);
  const request = callOf(tool, { reason: claim, ...args });
  return (context) => invocation.inSession(context.nested(request));
}
