import { randomUUID } from 'node:crypto';
import { OWN_KEY } from '../../shared/agent-label';
import { withoutAdvice } from '../../shared/you';
import { type RunOptions, replayFlow } from '../flows/replay/replay';
import { Agent } from '../gate/agent';
import type { Result } from '../gate/result';
import type { Session } from '../session/session';
import type { ToolContext } from '../session/tool-context';
import { NEVER_ABORTS, NEVER_MS } from '../system/never';
import { callTool } from './toolbox';

/** Runs a flow that the person asked for. It meets the same gate as an agent's. */
export function runOwnFlow(
  session: Session,
  options: RunOptions,
  finish = (result: Result, _context: ToolContext) => result,
): Promise<Result> {
  const work = async (context: ToolContext): Promise<Result> => {
    const result = await replayFlow(context, callTool, { ...options, byPerson: true });
    return finish({ ...result, message: withoutAdvice(result.message) }, context);
  };
  const job = { call: { tool: 'flow', arguments: {} }, key: randomUUID(), acts: true, work };
  const agent = new Agent('', { name: 'Flow replay', preview: OWN_KEY });
  agent.aim = 'anywhere';
  // No client is waiting, so the run never yields.
  return session.submit(agent, job, { signal: NEVER_ABORTS, holdMs: NEVER_MS });
}
