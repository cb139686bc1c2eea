import type { Field } from '../ui/field';
import { COLORS, FONTS } from '../ui/theme';
import { column, row, SPACER, stack, text, type View } from '../ui/view';
import { textButton } from '../ui/widgets';
import type { Fault } from './faults';

const SUGGESTIONS = ['Mill Lane', 'Mill Road', 'Millbank'];

const idle = (): void => undefined;

export function dropDown(field: Field): View {
  const rows = SUGGESTIONS.map((words) => text(words, FONTS.body, { padding: 16, onTap: () => field.insert(words) }));
  return column({ fill: COLORS.white, outline: COLORS.line, radius: 8 }, ...rows);
}

function tabBar(): View {
  const tabs = ['Browse', 'Saved', 'Me'].map((name) => ({ ...textButton(name, '', COLORS.blue, idle), grow: 1 }));
  return row({ height: 120, fill: COLORS.tint }, ...tabs);
}

function buyBar(): View {
  const label = text('Buy now', { ...FONTS.strong, color: COLORS.white, align: 'center' });
  return column({ height: 64, justify: 'end', padding: 8, fill: COLORS.blue, onTap: idle }, label);
}

function composePlayer(): View {
  const video = stack({ description: 'Video', fill: COLORS.ink, onTap: idle });
  const control = { ...textButton('Full screen', '', COLORS.white, idle), compose: true };
  return stack(
    { type: 'androidx.compose.ui.platform.ComposeView', height: 230 },
    stack({ type: 'androidx.compose.ui.viewinterop.ViewFactoryHolder' }, video),
    column({ type: undefined, align: 'end', justify: 'end' }, control),
  );
}

/** What the faults lay over an app's page. */
export function overPage(faults: ReadonlySet<Fault>): View | undefined {
  const top = faults.has('compose-over-video') && composePlayer();
  const foot = (faults.has('tab-bar') && tabBar()) || (faults.has('buy-bar') && buyBar());
  return top || foot ? column({ type: undefined }, top, SPACER, foot) : undefined;
}
