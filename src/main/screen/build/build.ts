import { intersection, type Rect } from '../../../shared/geometry';
import type { Hole, Layer, Screen } from '../model';
import { shareOf, wholeOf } from '../rects';
import { isSystemWindow, type PhoneState, type PhoneWindow, type UiNode, type UiTree, type WindowKind } from '../tree';
import { distinct, timeless } from '../wording';
import { markUnderBars } from './bars';
import { canvasesIn } from './canvases';
import { dialogIn } from './dialog';
import { type Draft, draftsOf } from './drafts';
import { nameFields } from './field-names';
import { identify } from './identity';
import { layersOf, whyObscured, windowLayers } from './layers';
import { type Outline, outlineOf, type Spot, textsOf } from './outline';
import { prune } from './prune';
import type { Refs } from './refs';
import { dialogTitle, pageTitle } from './title';
import { missingWindows } from './windows';

interface Window extends Outline {
  drafts: Draft[];
}

interface Gap extends Hole {
  note: string;
}

const LOOK = 'Take a screenshot to see it.';
/** The share of the screen's short edge below which a window holds no text, as with a cursor's handle or a chat bubble. */
const NARROWEST_HOLE = 0.2;

export function buildScreen(state: PhoneState, tree: UiTree | undefined, refs: Refs): Screen {
  const screen = wholeOf(state.size);
  const roots = (tree?.roots ?? []).filter((root) => !isSystemWindow(root));
  const missing = missingWindows(state, roots);
  const covers = [...windowLayers(missing, screen), ...(tree?.roots ?? []).filter(isSystemWindow).map(systemLayer)];
  const windows = roots.map(outlineOf).map((outline) => ({ ...outline, drafts: prune(draftsOf(outline, screen)) }));
  const front = windows.findLast(({ root }) => root.node.window?.active) ?? windows.at(-1);
  if (!front)
    return {
      state,
      elements: [],
      title: '',
      gaps: [`The screen's elements could not be read. ${LOOK}`],
      layers: covers,
    };

  const pane = paneOf(front.root.node, state);
  const dialog = dialogIn(front, pane);
  const heading = dialog ? dialogTitle(dialog) : pageTitle(state.surface === 'launcher' ? [] : front.spots, pane);
  const behind = new Set(dialog ? windowsBehind(front, windows) : []);
  giveRefs(windows, state, refs, dialog && { window: front, title: heading.title });
  markObscured(windows, behind, covers, missing, screen);
  const reachable = state.surface === 'launcher' ? [] : (dialog ?? windows.flatMap(({ spots }) => spots));
  const gaps = [...windowGaps(missing, screen), ...gapsIn(windows, reachable, tree?.truncated === true, screen)];

  const frontToBack = windows.toReversed();
  return {
    state,
    elements: frontToBack.flatMap(({ drafts }) => drafts.map(({ element }) => element)),
    ...heading,
    ...(dialog && { dialog: textsIn(dialog) }),
    gaps: distinct(gaps.map(({ note }) => `${note} ${LOOK}`)),
    holes: gaps.map(({ kind, bounds, app = state.app }) => ({ kind, bounds, app })),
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

function markObscured(
  windows: Window[],
  behind: Set<Window>,
  covers: Layer[],
  missing: PhoneWindow[],
  screen: Rect,
): void {
  const keyboards = covers.flatMap(({ kind, bounds }) => (kind === 'keyboard' ? bounds : []));
  const placesOf = (wanted: WindowKind): Rect[] =>
    missing.flatMap(({ kind, bounds }) => (kind === wanted && bounds ? bounds : []));
  // A window of the screen's size may well be clear.
  const popUps = placesOf('app').filter((bounds) => shareOf(bounds, screen) < 0.8);
  for (const window of windows) {
    const isCovered = behind.has(window);
    for (const { element } of window.drafts) {
      const reason = isCovered ? 'behind dialog' : whyObscured(element, keyboards, popUps, screen);
      if (reason) element.obscured ??= reason;
    }
    markUnderBars(window, window.drafts, placesOf('bar'));
  }
}

function textsIn(spots: Spot[]): string[] {
  return distinct(spots.flatMap(({ node }) => textsOf(node)));
}

function windowGaps(missing: PhoneWindow[], screen: Rect): Gap[] {
  const narrowest = NARROWEST_HOLE * Math.min(screen.width, screen.height);
  const note = 'This snapshot is partial: a pop-up or another window is showing, and the phone did not describe it.';
  return missing.flatMap(({ kind, app, bounds = screen }) =>
    (kind === 'app' || kind === 'overlay') && bounds.width >= narrowest ? { kind: 'window', bounds, app, note } : [],
  );
}

function gapsIn(windows: Window[], reachable: Spot[], truncated: boolean, screen: Rect): Gap[] {
  const gaps: Gap[] = windows.flatMap(({ drafts }) =>
    drafts
      .filter(
        ({ element, spot }, index) => element.role === 'web' && (drafts[index + 1]?.spot.start ?? spot.end) >= spot.end,
      )
      .map(({ element: { ref, bounds }, spot }) => ({
        kind: reachable.includes(spot) ? 'web' : 'unreachable',
        bounds,
        note: `This snapshot is partial: the web view ${ref} gave no content.`,
      })),
  );
  if (truncated)
    gaps.push({
      kind: 'unreachable',
      bounds: screen,
      note: 'This snapshot is partial: the phone sent only part of the screen.',
    });
  const drafts = windows.flatMap((window) => window.drafts);
  if (drafts.length === 0)
    return [...gaps, { kind: 'screen', bounds: screen, note: 'The app describes nothing on this screen.' }];
  const note = 'This snapshot is partial: the app draws a large area without describing it.';
  return [...gaps, ...canvasesIn(reachable, drafts, screen).map((hole) => ({ ...hole, note }))];
}
