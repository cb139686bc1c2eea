import { randomUUID } from 'node:crypto';
import { OWN_KEY } from '../../shared/agent-label';
import { withoutAdvice } from '../../shared/you';
import { type RunOptions, replayFlow } from '../flows/replay/replay';
import { Agent } from '../gate/agent';
import type { Result } from '../gate/result';
import type { Session } from '../session/session';
import type { ToolContext } from '../session/tool-context';
import { callTool } from './toolbox';

/** The longest that a timer takes. No client is waiting, so the run never yields. */
const FOR_EVER_MS = 2 ** 31 - 1;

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
  return session.submit(agent, job, { signal: new AbortController().signal, holdMs: FOR_EVER_MS });
}
