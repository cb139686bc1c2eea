import { intersection, type Rect } from '../../../shared/geometry';
import type { Layer, Screen } from '../model';
import { wholeOf } from '../rects';
import { isSystemWindow, type PhoneState, type PhoneWindow, type UiNode, type UiTree } from '../tree';
import { distinct, timeless } from '../wording';
import { dialogIn } from './dialog';
import { type Draft, draftsOf } from './drafts';
import { nameFields } from './field-names';
import { identify } from './identity';
import { layersOf, whyObscured, windowLayers } from './layers';
import { type Outline, outlineOf, type Spot, textsOf } from './outline';
import { prune } from './prune';
import type { Refs } from './refs';
import { dialogTitle, pageTitle } from './title';

interface Window extends Outline {
  drafts: Draft[];
}

const LOOK = 'Take a screenshot to see it.';

export function buildScreen(state: PhoneState, tree: UiTree | undefined, refs: Refs): Screen {
  const screen = wholeOf(state.size);
  const roots = (tree?.roots ?? []).filter((root) => !isSystemWindow(root));
  const covers = [...windowLayers(state, roots), ...(tree?.roots ?? []).filter(isSystemWindow).map(systemLayer)];
  const windows = roots.map(outlineOf).map((outline) => ({ ...outline, drafts: prune(draftsOf(outline, screen)) }));
  const front = windows.findLast(({ root }) => root.node.window?.active) ?? windows.at(-1);
  if (!front)
    return { state, elements: [], title: '', gaps: [`The screen could not be read. ${LOOK}`], layers: covers };

  const pane = paneOf(front.root.node, state);
  const dialog = dialogIn(front, pane);
  const heading = dialog ? dialogTitle(dialog) : pageTitle(state.surface === 'launcher' ? [] : front.spots, pane);
  const behind = new Set(dialog ? windowsBehind(front, windows) : []);
  giveRefs(windows, state, refs, dialog && { window: front, title: heading.title });
  markObscured(windows, behind, covers, screen);

  const frontToBack = windows.toReversed();
  return {
    state,
    elements: frontToBack.flatMap(({ drafts }) => drafts.map(({ element }) => element)),
    ...heading,
    ...(dialog && { dialog: textsIn(dialog) }),
    gaps: gapsIn(windows, tree?.truncated === true),
    layers: [
      ...covers,
      ...frontToBack.flatMap((window) => (behind.has(window) ? [] : layersOf(window, window.drafts, screen))),
    ],
  };
}

function systemLayer({ window, bounds }: UiNode): Layer {
  return { kind: window?.kind === 'keyboard' ? 'keyboard' : 'opaque', bounds };
}

/** All the room that an app has: the screen, or its own side of a split screen. */
function paneOf({ app, bounds }: UiNode, { windows, size }: PhoneState): Rect {
  const spans = bounds.width >= size.width || bounds.height >= size.height;
  const isOtherSide = (other: PhoneWindow): boolean =>
    other.kind === 'app' && other.app !== app && other.bounds !== undefined && !intersection(other.bounds, bounds);
  return spans && windows.some(isOtherSide) ? bounds : wholeOf(size);
}

/** A touch beside a dialog closes it, and does not reach the window under it. */
function windowsBehind(dialog: Window, windows: Window[]): Window[] {
  const under = windows.slice(0, windows.indexOf(dialog));
  return under.filter(({ root }) => intersection(root.node.bounds, dialog.root.node.bounds));
}

/** "OK" in one dialog is not "OK" in the next. */
function giveRefs(windows: Window[], state: PhoneState, refs: Refs, dialog?: { window: Window; title: string }): void {
  const activity = state.activity ?? '';
  const fieldNames = nameFields(
    windows.flatMap(({ drafts }) => drafts),
    activity,
    refs,
  );
  const taken = new Map<string, number>();
  for (const window of windows.toReversed()) {
    const scope = window === dialog?.window ? `${activity}\n${timeless(dialog.title)}` : activity;
    identify(window.drafts, { scope, screen: wholeOf(state.size), fieldNames });
    for (const { element } of window.drafts) {
      const copies = taken.get(element.identity) ?? 0;
      taken.set(element.identity, copies + 1);
      if (copies > 0) element.identity += `+${copies}`;
      element.ref = refs.refFor(element.identity);
    }
  }
}

function markObscured(windows: Window[], behind: Set<Window>, covers: Layer[], screen: Rect): void {
  const keyboards = covers.filter(({ kind }) => kind === 'keyboard');
  for (const window of windows) {
    const isCovered = behind.has(window);
    for (const { element } of window.drafts) {
      const reason = isCovered ? 'behind dialog' : whyObscured(element, keyboards, screen);
      if (reason) element.obscured ??= reason;
    }
  }
}

function textsIn(spots: Spot[]): string[] {
  return distinct(spots.flatMap(({ node }) => textsOf(node)));
}

function gapsIn(windows: Window[], truncated: boolean): string[] {
  const gaps = windows.flatMap(({ drafts }) =>
    drafts
      .filter(
        ({ element, spot }, index) => element.role === 'web' && (drafts[index + 1]?.spot.start ?? spot.end) >= spot.end,
      )
      .map(({ element }) => `This snapshot is partial: the web view ${element.ref} gave no content. ${LOOK}`),
  );
  if (truncated) gaps.push(`This snapshot is partial: the phone sent only part of the screen. ${LOOK}`);
  if (windows.every(({ drafts }) => drafts.length === 0))
    gaps.push(`The app describes nothing on this screen. ${LOOK}`);
  return gaps;
}
