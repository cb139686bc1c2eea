import { z } from 'zod';
import { PlainError, Refusal } from '../../shared/errors';
import { LARGEST_FLOW, type ListedFlow, LONGEST_NAME, LONGEST_VALUE, ownSteps } from '../../shared/flow';
import { FlowLibrary } from '../flows/library';
import { hashOf } from '../flows/load';
import { Proposals } from '../flows/proposals';
import type { CallTool } from '../flows/replay/driver';
import { replayFlow } from '../flows/replay/replay';
import { readAssignments } from '../flows/variables';
import { joinLines, type Result } from '../gate/result';
import { isBlocked } from '../policy/apps';
import { redact } from '../policy/privacy/redact';
import type { ToolContext } from '../session/tool-context';
import { quote } from '../system/json-document';
import { badArguments, defineTool, type Tool } from './tool';

const GO_ON = 'Once the screen is right, run it again with from_step, or go on with the other tools.';

export function flowOf(call: CallTool): Tool {
  return defineTool({
    name: 'flow',
    description:
      'Saved flows (Maestro YAML) replay a task without you: list, show or run one. Or propose one for the person to review.',
    effect: 'manage',
    input: {
      action: z.enum(['list', 'show', 'run', 'propose']),
      name: z.string().min(1).max(LONGEST_NAME).optional(),
      parameters: z
        .array(z.string().max(LONGEST_VALUE + 100))
        .max(50)
        .optional()
        .describe('Each NAME=value'),
      from_step: z.int().min(1).optional(),
      yaml: z.string().max(LARGEST_FLOW).optional().describe('To propose'),
    },
    async handle({ action, name, parameters = [], from_step, yaml }, context) {
      try {
        if (action === 'list') return list(context);
        if (name === undefined) throw badArguments(`${action} needs name`);
        if (action === 'propose') return propose(context, name, yaml);
        const library = new FlowLibrary(context.home);
        const kept = library.find(name);
        const flow = offered(context).find((each) => each.name === kept);
        if (!flow) throw new Refusal('failed', 'There is no flow of that name. Call flow with the action list.');
        if (action === 'show') return show(context, flow);
        const load = () => library.load(name);
        const result = await replayFlow(context, call, {
          load,
          parameters: parametersFor(flow, parameters),
          fromStep: from_step,
        });
        return result.status === 'failed' ? { ...result, message: joinLines(result.message, GO_ON) } : result;
      } catch (error) {
        // As a refusal it is recorded.
        throw error instanceof PlainError ? new Refusal('failed', error.message) : error;
      }
    },
  });
}

/** An agent may set only what the flow is seen to take, since any other name could steer a script or a subflow. */
function parametersFor({ outline }: ListedFlow, assignments: string[]): Map<string, string> {
  const given = readAssignments(assignments);
  const names = outline?.parameters.map(({ name }) => name) ?? [];
  const stranger = [...given.keys()].find((name) => !names.includes(name));
  if (stranger === undefined) return given;
  throw new PlainError(`The flow has no parameter ${quote(stranger)}. It has: ${names.join(', ') || 'none'}.`);
}

/** The accepted flows that can run, less those that would tell of a blocked app. */
function offered(context: ToolContext): ListedFlow[] {
  const secretNames = context.filter.terms().map(({ name }) => name);
  return new FlowLibrary(context.home)
    .list(secretNames, (app) => context.device.appName(app))
    .filter(({ outline }) => outline?.apps.flatMap(idsIn).every((app) => !isBlocked(context.profile, app)));
}

/** An app may be an expression that picks among several. */
function idsIn(app: string): string[] {
  return [app, ...[...app.matchAll(/['"`]([\w.-]+)['"`]/g)].map(([, id = '']) => id)];
}

function list(context: ToolContext): Result {
  const lines = offered(context).map(({ name, outline }) => {
    const parameters = outline?.parameters.map((each) => (each.preset === undefined ? each.name : `[${each.name}]`));
    return [
      `${name}: ${ownSteps(outline?.steps ?? [])} steps in ${outline?.apps.join(', ')}`,
      ...(parameters ?? []),
    ].join(' ');
  });
  const message = lines.length > 0 ? 'A parameter in brackets may be left out.' : 'There are no flows.';
  return context.recordAside('List the flows', { status: 'done', message, quoted: lines.join('\n') });
}

function show(context: ToolContext, { name, outline }: ListedFlow): Result {
  const presets =
    outline?.parameters.map((each) =>
      each.preset === undefined ? `${each.name} needs a value` : `${each.name}=${each.preset}`,
    ) ?? [];
  const steps = outline?.steps.map(({ number, text }) => `${number}. ${text}`) ?? [];
  const quoted = context.filter.forRecord(joinLines(...presets, ...steps));
  return context.recordAside(`Show the flow "${name}"`, { status: 'done', message: '', quoted });
}

function propose(context: ToolContext, name: string, written: string | undefined): Result {
  if (written === undefined) throw badArguments('propose needs yaml');
  if (redact(written) !== written)
    throw new Refusal(
      'failed',
      'The flow holds a password, a code or card details. Have it type a variable, such as one named after a stored secret.',
    );
  // A stored secret is masked in silence, since a refusal would confirm a guess at it.
  const source = context.filter.forRecord(written);
  const claim = context.claim && context.filter.forRecord(context.claim);
  new Proposals(context.home).add({ name, source, ...context.agent.tag, session: context.session.id, claim });
  const request = { tool: 'flow', arguments: { action: 'propose', name, sha256: hashOf(source) }, claim };
  const message = 'It waits for the person to review it. Until they accept it, it cannot be listed, shown or run.';
  return context.nested(request).recordAside(`Propose the flow "${name}"`, { status: 'done', message });
}
