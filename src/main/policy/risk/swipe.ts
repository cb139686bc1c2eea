import { contains, type Point, type Size } from '../../../shared/geometry';
import type { Element, Screen } from '../../screen/model';
import type { ActionOf } from '../action';
import { controlHazards, isTelling, namedHazards } from './control';
import { because, type Hazard, kindsOf, UNKNOWN_TARGET } from './hazard';
import { idRisks, idSays } from './ids';
import { isRisky, isShort, labelRisks, read } from './label';
import { withMoney } from './money';
import { VOCABULARY } from './vocabulary';

type Swipe = ActionOf<'swipe'>;

/** As a share of the screen's short side. A phone takes a movement within its touch slop for a tap. */
const TAP_SLOP = 0.05;

/** Each finger of a pinch is judged as a swipe, since an app that knows no pinch takes it for one. */
export function fingersOf({ pinch, ...swipe }: Swipe): Swipe[] {
  return pinch ? [swipe, { ...swipe, target: pinch.target, to: pinch.to }] : [swipe];
}

function slopOf({ width, height }: Size): number {
  return TAP_SLOP * Math.min(width, height);
}

function isSideways({ target: { point }, to }: Swipe): boolean {
  return Math.abs(to.x - point.x) > Math.abs(to.y - point.y);
}

function isTap({ target: { point }, to }: Swipe, { state: { size } }: Screen): boolean {
  return Math.hypot(to.x - point.x, to.y - point.y) < slopOf(size);
}

function under(point: Point, screen: Screen): Element[] {
  return screen.elements.filter(({ bounds }) => contains(bounds, point));
}

/** A slider's caption is often a separate text beside its handle, so the whole line of a sideways swipe counts. */
function alongPath(swipe: Swipe, screen: Screen): Element[] {
  const { point } = swipe.target;
  if (!isSideways(swipe)) return under(point, screen);
  return screen.elements.filter(({ bounds }) => contains(bounds, { x: bounds.x, y: point.y }));
}

function slidesToConfirm({ label, id, role, row, scrollable }: Element): boolean {
  if (role === 'slider' && (isRisky(label) || idRisks(id).length > 0)) return true;
  return !scrollable && (idSays('slide', id) || (!row && isShort(label) && VOCABULARY.slide.has(read(label))));
}

/** A handle that is dragged along a caption such as "Pay €40" slides to confirm, though no word says so. */
function slidersOn(swipe: Swipe, screen: Screen): Element[] {
  const { element } = swipe.target;
  const dragsHandle = isSideways(swipe) && element?.control && !element.row && !element.scrollable;
  return alongPath(swipe, screen).filter(
    (each) => slidesToConfirm(each) || (dragsHandle && !each.control && labelRisks(each.label).includes('pay')),
  );
}

function isWideRow({ row, bounds }: Element, { state: { size } }: Screen): boolean {
  return row && bounds.width > size.width * 0.8 && bounds.height < size.height * 0.25;
}

/** A button that floats over a list keeps the touch, and is pressed if the finger lifts on it or just beside it. */
function staysOnControl({ target: { element }, to }: Swipe, { state: { size } }: Screen): boolean {
  if (!element?.control || element.row || element.scrollable) return false;
  const { y, height } = element.bounds;
  return Math.abs(to.y - y - height / 2) < height / 2 + slopOf(size);
}

/** Whether a swipe can only move content, so that the labels under the finger do not matter. */
export function scrollsOnly(swipe: Swipe, screen: Screen): boolean {
  if (swipe.holdMs > 0 || isTap(swipe, screen)) return false;
  if (swipe.scroll) return true;
  if (isSideways(swipe) || staysOnControl(swipe, screen)) return false;
  return under(swipe.target.point, screen).some(({ scrollable }) => scrollable);
}

/** The element under the finger, then a slider's caption and what a drag drops on. Empty if the first is unknown. */
export function touchedBySwipe(swipe: Swipe, screen: Screen): Element[] {
  const { element } = swipe.target;
  const held = element && isTelling(element) && !element.pictured ? [element] : [];
  const touched = [...held, ...slidersOn(swipe, screen)];
  return touched.length > 0 ? [...new Set([...touched, ...droppedOn(swipe, screen)])] : [];
}

function droppedOn(swipe: Swipe, screen: Screen): Element[] {
  return swipe.holdMs > 0 ? under(swipe.to, screen).filter(({ scrollable }) => !scrollable) : [];
}

function slideHazards(slider: Element, screen: Screen): Hazard[] {
  const kinds = [...labelRisks(slider.label), ...idRisks(slider.id)];
  return withMoney(because('It moves a slider that confirms something.', kinds, 'confirm'), slider, screen);
}

export function swipeHazards(swipe: Swipe, screen: Screen): Hazard[] {
  const { element, point } = swipe.target;
  if (screen.elements.every(({ pictured }) => pictured)) return [UNKNOWN_TARGET];
  if (isTap(swipe, screen)) return controlHazards(element, screen);
  const sliders = slidersOn(swipe, screen);
  if (sliders.length > 0) return sliders.flatMap((slider) => slideHazards(slider, screen));
  if (isSideways(swipe) && under(point, screen).some((each) => isWideRow(each, screen))) {
    return [{ kind: 'delete', why: 'Swiping a row sideways can delete or archive it.' }];
  }
  if (scrollsOnly(swipe, screen)) return [];
  if (swipe.holdMs > 0 && screen.state.surface === 'launcher')
    return [{ kind: 'install', why: 'Dragging an icon can remove or uninstall an app.' }];
  const dropped = droppedOn(swipe, screen).flatMap((each) => kindsOf(namedHazards(each, screen)));
  if (dropped.length > 0) return because('It drops something on a risky control.', dropped, 'unknown');
  // Drawn words say what a tap on them does, and nothing of a drag.
  if (element?.pictured) return [UNKNOWN_TARGET];
  return element?.role === 'list' && swipe.holdMs === 0 ? [] : controlHazards(element, screen);
}
