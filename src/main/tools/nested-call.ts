import type { Result } from '../gate/result';
import type { ToolContext } from '../session/tool-context';
import { callOf } from './call';
import { badArguments, type Tool } from './tool';

export type NestedCall = (context: ToolContext) => Promise<Result>;

/** Checks one call of a batch or a flow now, to be run later and judged on its own. */
export function nestedCall(
  tools: readonly Tool[],
  tool: string,
  sent: Record<string, unknown>,
  claim?: string,
): NestedCall {
  const found = tools.find(({ name }) => name === tool);
  const args = found?.convert(sent) ?? sent;
  const invocation = found?.invoke(args);
  if (!invocation || !('inSession' in invocation))
    throw badArguments(`a step is one of ${tools.map(({ name }) => name).join(', ')}`);
  const call = { ...callOf(tool, args), claim };
  return (context) => invocation.inSession(context.nested(call));
}
