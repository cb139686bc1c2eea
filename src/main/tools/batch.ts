import { z } from 'zod';
import { messageOf, Refusal } from '../../shared/errors';
import { resultOfError } from '../gate/failure';
import { withoutValues } from '../gate/intent';
import { joinLines, type Result } from '../gate/result';
import { callOf } from './call';
import { isRecord } from './convert';
import { type NestedCall, nestedCall } from './nested-call';
import { defineTool, type Tool } from './tool';

const MOST_STEPS = 20;
const MOST_PICTURES = 2;
const LONGEST_EARLIER_OUTPUT = 8000;

export function batchOf(tools: Tool[]): Tool {
  const checked = (tool: string, args: Record<string, unknown>, index: number, claim?: string): NestedCall => {
    try {
      return nestedCall(tools, tool, args, claim);
    } catch (error) {
      throw new Refusal('failed', `No step was run. Step ${index + 1}: ${messageOf(error)}`);
    }
  };
  const batch = defineTool({
    name: 'batch',
    description: `Run up to ${MOST_STEPS} calls in order, stopping at the first that is not done. Each is judged on its own. Name targets by text where refs are not known yet.`,
    effect: 'manage',
    input: {
      steps: z
        .array(z.strictObject({ tool: z.string().max(40), arguments: z.looseObject({}).optional() }))
        .min(1)
        .max(MOST_STEPS),
    },
    async handle({ steps }, context) {
      // Any of them could be a password, and a reason is recorded before the field that they go to is known.
      const typed = steps.flatMap(({ tool, arguments: args }) => (tool === 'type' ? (args?.text ?? []) : []));
      const ready = steps.map(({ tool, arguments: args = {} }, at) => ({
        tool,
        run: checked(tool, args, at, withoutValues(callOf(tool, args).claim ?? context.claim, typed)),
      }));
      const results: (Result & { tool: string })[] = [];
      for (const [at, step] of ready.entries()) {
        context.atStep(at + 1, ready.length);
        const result = await step.run(context).catch(resultOfError);
        results.push({ ...result, tool: step.tool });
        if (result.status !== 'done') break;
      }
      return combine(results, steps.length);
    },
  });
  const convertStep = (step: unknown): unknown => {
    if (!isRecord(step) || !isRecord(step.arguments)) return step;
    return {
      ...step,
      arguments: tools.find(({ name }) => name === step.tool)?.convert(step.arguments) ?? step.arguments,
    };
  };
  return {
    ...batch,
    convert(sent) {
      const args = batch.convert(sent);
      return Array.isArray(args.steps) ? { ...args, steps: args.steps.map(convertStep) } : args;
    },
  };
}

function combine(results: (Result & { tool: string })[], planned: number): Result {
  const status = results.at(-1)?.status ?? 'done';
  const lines = results.map(
    ({ tool, status, message }, index) => `${index + 1}. ${tool}: ${status}${message && `. ${message}`}`,
  );
  const outputs = results.flatMap(({ quoted }, index) => (quoted ? `Step ${index + 1}:\n${quoted}` : []));
  const actions = results.map(({ action }, index) => action && `${index + 1}. ${action}`);
  const earlier = outputs.slice(0, -1).join('\n');
  const images = results.flatMap((result) => result.images ?? []);
  return {
    status,
    message: joinLines(
      ...lines,
      results.length < planned && `The remaining ${planned - results.length} did not run.`,
      earlier.length > LONGEST_EARLIER_OUTPUT && 'The output of earlier steps is cut short.',
      images.length > MOST_PICTURES && `Only the last ${MOST_PICTURES} pictures are included.`,
    ),
    action: joinLines(...actions),
    quoted: joinLines(earlier.slice(0, LONGEST_EARLIER_OUTPUT), outputs.at(-1)),
    images: images.slice(-MOST_PICTURES),
    after: results.findLast(({ after }) => after)?.after,
  };
}
