import type { Call } from '../gate/step';

/** Sets the agent's own reason apart from the arguments, since it has no bearing on what happens. */
export function callOf(tool: string, { reason, ...rest }: Record<string, unknown>): Call {
  return { tool, arguments: rest, claim: typeof reason === 'string' && reason.trim() ? reason : undefined };
}
