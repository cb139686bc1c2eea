import { randomUUID } from 'node:crypto';
import { PlainError } from '../../../shared/errors';
import { type FlowDraft, SECRET_PREFIX, VARIABLE_NAME } from '../../../shared/flow';
import type { flowRequests } from '../../../shared/requests/flows';
import type { Handlers } from '../../../shared/requests/request';
import type { AppName } from '../../flows/format/describe';
import type { FlowLibrary } from '../../flows/library';
import { Demonstration } from '../../flows/record/demonstration';
import type { FlowBuilder } from '../../flows/record/flow-builder';
import { buildFromTimeline } from '../../flows/record/from-timeline';
import type { Services } from '../services';

type FlowHandlers = Handlers<typeof flowRequests>;
type Recording = Extract<
  keyof FlowHandlers,
  `${string}Demonstration` | 'demonstrate' | 'draftFromTimeline' | 'saveDraft'
>;

export function recordingHandlers(
  { host, reader }: Services,
  library: FlowLibrary,
  appName: AppName,
): Pick<FlowHandlers, Recording> {
  const demonstrations = new Map<string, Demonstration>();
  let latest: { id: string; builder: FlowBuilder } | undefined;

  function demonstrationIn(session: string): Demonstration {
    const found = demonstrations.get(session);
    if (!found) throw new PlainError('No flow is being recorded on that phone.');
    return found;
  }

  function draftOf(builder: FlowBuilder): FlowDraft {
    builder.write([]);
    latest = { id: randomUUID(), builder };
    return { id: latest.id, values: builder.values, ...builder.view(appName) };
  }

  async function end(session: string): Promise<void> {
    const ended = demonstrations.get(session);
    demonstrations.delete(session);
    await ended?.end();
  }

  return {
    startDemonstration: async ({ session }) => {
      const demonstration = demonstrations.get(session) ?? new Demonstration(host.supervisor.session(session));
      demonstrations.set(session, demonstration);
      await demonstration.begin();
      return demonstration.view(appName);
    },
    demonstrate: async ({ session, input }) => {
      const demonstration = demonstrationIn(session);
      return (await demonstration.manualInput(input)) ? demonstration.view(appName) : undefined;
    },
    finishDemonstration: async ({ session }) => {
      const draft = draftOf(await demonstrationIn(session).finish());
      await end(session);
      return draft;
    },
    discardDemonstration: ({ session }) => end(session),
    draftFromTimeline: async ({ session, first, last }) =>
      draftOf(await buildFromTimeline(reader, session, first, last)),
    saveDraft: async ({ draft, name, variables }) => {
      if (latest?.id !== draft) throw new PlainError('A newer recording has taken the place of this one.');
      const { builder } = latest;
      const isBad = (variable: string | undefined, at: number): boolean =>
        variable !== undefined &&
        !builder.values[at]?.secret &&
        (!VARIABLE_NAME.test(variable) || variable.startsWith(SECRET_PREFIX));
      if (variables.some(isBad))
        throw new PlainError(
          `A parameter’s name is letters, digits and _. It cannot start with a digit or ${SECRET_PREFIX}.`,
        );
      await library.save(name, builder.write(variables));
      latest = undefined;
    },
  };
}
