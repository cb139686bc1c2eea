import { create } from 'zustand';
import type { OpenBundle } from '../../shared/requests/evidence';
import type { Filters } from './filters';

interface TimelineState {
  /** With none, the timeline shows this computer's record. */
  bundle?: OpenBundle;
  text: string;
  filters: Filters;
  /** The id of the step that the person picked. With none, the newest is shown. */
  picked?: string;
  /** Whether the person has asked for actions, and not tasks. A search or a filter lists actions in any case. */
  listsActions: boolean;
  /** Whether looks and repeated scrolls are listed. */
  unfolded: boolean;
  /** The task that was opened last, as its session, a colon and its number. */
  lastTask?: string;
  /** Notes that have not been added yet, by step. */
  drafts: Record<string, string>;
}

const UNNARROWED = { text: '', filters: {}, picked: undefined, listsActions: false };

/** It outlives the view, so that answering a card does not lose the person's place. */
export const useTimeline = create<TimelineState>(() => ({ ...UNNARROWED, unfolded: false, drafts: {} }));

/** The id of the open bundle, which every read names. */
export function useBundleId(): string | undefined {
  return useTimeline((state) => state.bundle?.id);
}

/** Whoever reads a bundle may not be the one who answered its cards. */
export function useForeign(): boolean {
  return useBundleId() !== undefined;
}

export function showBundle(bundle: OpenBundle | undefined): void {
  useTimeline.setState({ ...UNNARROWED, bundle });
}

export function searchFor(text: string): void {
  useTimeline.setState({ text, picked: undefined });
}

export function filterBy(change: Filters): void {
  // A task's number means nothing in another session.
  const task = 'session' in change ? { task: undefined } : {};
  useTimeline.setState(({ filters }) => ({ filters: { ...filters, ...task, ...change }, picked: undefined }));
}

export function showOnly(filters: Filters): void {
  useTimeline.setState({ ...UNNARROWED, filters, listsActions: true });
}

export function showTasks(): void {
  useTimeline.setState(UNNARROWED);
}

export function openTask(session: string, task: number): void {
  useTimeline.setState({ ...UNNARROWED, filters: { session, task }, lastTask: `${session}:${task}` });
}

export function setUnfolded(unfolded: boolean): void {
  useTimeline.setState({ unfolded });
}

/** With none, the newest step is shown again. */
export function pick(step: string | undefined): void {
  useTimeline.setState({ picked: step });
}

/** Once the person works with the step on show, a newer one must not take its place. */
export function hold(step: string | undefined): void {
  useTimeline.setState(({ picked }) => ({ picked: picked ?? step }));
}

export function setDraft(step: string, text: string): void {
  useTimeline.setState(({ drafts }) => ({ drafts: { ...drafts, [step]: text } }));
}
