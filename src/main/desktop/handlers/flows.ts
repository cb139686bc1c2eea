import { parse } from 'node:path';
import { PlainError } from '../../../shared/errors';
import type { ListedFlow } from '../../../shared/flow';
import type { flowRequests } from '../../../shared/requests/flows';
import type { Handlers } from '../../../shared/requests/request';
import { nameOf } from '../../devices/android/apps/names';
import { withoutStep } from '../../flows/format/delete-step';
import { FlowLibrary, fileStemOf } from '../../flows/library';
import { readFlowText } from '../../flows/load';
import { markProposed, Proposals } from '../../flows/proposals';
import { checkStart } from '../../flows/replay/replay';
import { bindVariables } from '../../flows/variables';
import { writeWholeFile } from '../../system/whole-file';
import { runOwnFlow } from '../../tools/own-run';
import type { Services } from '../services';
import { askWhatToOpen, askWhereToSave } from './file-dialogs';
import { recordingHandlers } from './flow-recording';

const CHANGED = 'The flow has changed since you opened it. Look it over again.';

/** A flow belongs to no phone, so its apps are named from their ids. */
const appName = (id: string): string => nameOf(id, new Map());

function withAppNames<Flow extends ListedFlow>(flow: Flow): Flow {
  return flow.outline ? { ...flow, outline: { ...flow.outline, apps: flow.outline.apps.map(appName) } } : flow;
}

export function flowHandlers(services: Services): Handlers<typeof flowRequests> {
  const { home, host, window } = services;
  const library = new FlowLibrary(home);
  const proposals = new Proposals(home);
  const secretNames = (): string[] => host.vault.list().map(({ name }) => name);
  return {
    ...recordingHandlers(services, library, appName),
    listFlows: () => ({
      flows: library.list(secretNames(), appName).map(withAppNames),
      proposals: proposals.list(secretNames(), appName).map(withAppNames),
    }),
    saveFlow: async ({ name, source, over, proposal }) => {
      await library.save(name, proposal ? markProposed(source) : source, over);
      if (proposal) proposals.remove(proposal);
    },
    deleteFlow: ({ name }) => library.remove(name),
    deleteFlowStep: async ({ name, hash, step }) => {
      const source = library.source(name);
      if (library.hash(name) !== hash) throw new PlainError(CHANGED);
      const rest = withoutStep(source, step);
      await library.save(name, rest, { name, hash });
      return library.hash(name);
    },
    rejectFlow: ({ proposal }) => proposals.remove(proposal),
    importFlow: async () => {
      const file = await askWhatToOpen(window, { filters: [{ name: 'Maestro flow', extensions: ['yaml', 'yml'] }] });
      return file ? { name: parse(file).name, source: readFlowText(file) } : undefined;
    },
    exportFlow: async ({ name }) => {
      const source = library.source(name);
      const file = await askWhereToSave(window, 'Maestro flow', `${fileStemOf(name)}.yaml`);
      if (file) await writeWholeFile(file, [source], { replace: true });
      return file;
    },
    runFlow: ({ session: id, name, hash, parameters: given, fromStep }) => {
      const session = host.supervisor.session(id);
      const flow = library.load(name);
      const parameters = new Map(given);
      if (flow.hash !== hash) throw new PlainError(CHANGED);
      checkStart(flow, fromStep);
      if (session.flowRuns.run?.state === 'running') throw new PlainError('Another flow is running on this phone.');
      bindVariables(flow, parameters, secretNames());
      void runOwnFlow(session, { load: () => library.load(name), parameters, fromStep });
    },
    dismissRun: ({ session }) => host.supervisor.session(session).flowRuns.dismiss(),
  };
}
