import { shareOf, wholeOf } from '../rects';
import type { PhoneState, UiNode, UiTree } from '../tree';

const RECENTS_VIEW = /:id\/(recents_?(container|view|root|panel)|overview_panel|task_(view|snapshot))/;
/** Older launchers have an `overview_panel` too, which is a low row of buttons for wallpapers and widgets. */
const LEAST_RECENTS_SHARE = 0.25;

/** Some launchers, such as Xiaomi's, show recents with no sign of it but their views. */
export function hasRecentsViews({ surface, size }: PhoneState, { roots }: UiTree): boolean {
  const showsRecents = ({ type, id, bounds, children }: UiNode): boolean =>
    !type.endsWith('AppWidgetHostView') &&
    ((RECENTS_VIEW.test(id) && shareOf(bounds, wholeOf(size)) > LEAST_RECENTS_SHARE) || children.some(showsRecents));
  return surface !== 'app' && roots.some(showsRecents);
}
