import { create } from 'zustand';
import type { DemonstrationView, FlowDraft } from '../../shared/flow';
import type { ManualInput } from '../../shared/mirror';
import { chaperone } from '../bridge';
import { showSession, showView } from '../store';

interface FlowsState {
  /** The name of a flow, or the id of a proposal. */
  chosen?: string;
  /** By session. */
  demonstrations: Record<string, DemonstrationView | undefined>;
  /** The recording that waits to be named. */
  draft?: FlowDraft;
  /** What the person has entered, by flow and then by parameter. It is never stored. */
  entered: Map<string, Map<string, string>>;
}

export const useFlows = create<FlowsState>(() => ({ demonstrations: {}, entered: new Map() }));

export function choose(chosen: string | undefined): void {
  useFlows.setState({ chosen });
}

export function enter(flow: string, parameter: string, value: string): void {
  useFlows.setState(({ entered }) => ({
    entered: new Map(entered).set(flow, new Map(entered.get(flow)).set(parameter, value)),
  }));
}

export function useDemonstration(session: string): DemonstrationView | undefined {
  return useFlows((state) => state.demonstrations[session]);
}

function setDemonstration(session: string, view: DemonstrationView | undefined): void {
  useFlows.setState(({ demonstrations }) => ({ demonstrations: { ...demonstrations, [session]: view } }));
}

export function watchSession(session: string): void {
  showSession(session);
  showView('session');
}

export async function startDemonstration(session: string): Promise<void> {
  setDemonstration(session, await chaperone.startDemonstration({ session }));
  watchSession(session);
}

/** The person's input on the mirror. It becomes a step only while they demonstrate. */
export async function sendInput(session: string, input: ManualInput): Promise<void> {
  const isRecording = (): boolean => useFlows.getState().demonstrations[session] !== undefined;
  if (!isRecording()) return chaperone.manualInput({ session, input });
  const view = await chaperone.demonstrate({ session, input });
  if (view && isRecording()) setDemonstration(session, view);
}

export async function finishDemonstration(session: string): Promise<void> {
  useFlows.setState({ draft: await chaperone.finishDemonstration({ session }) });
  setDemonstration(session, undefined);
  showView('flows');
}

export async function discardDemonstration(session: string): Promise<void> {
  setDemonstration(session, undefined);
  await chaperone.discardDemonstration({ session });
}
