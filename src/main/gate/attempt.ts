import { toolWords } from '../../shared/tool-words';
import { withoutPasswordShapes } from '../policy/privacy/entry';
import { quote, shorten } from '../screen/wording';

/** The words that lead to what a tool is aimed at, and the argument that names it. Text to be typed is never one. */
const AIMS: Record<string, [lead: string, argument: string]> = {
  tap: ['Tap', 'text'],
  type: ['Type into', 'field'],
  press: ['Press', 'key'],
  swipe: ['Swipe until the screen shows', 'until_text'],
  wait_for: ['Wait for', 'text'],
  launch_app: ['Open', 'app'],
  stop_app: ['Close', 'app'],
};

/** What a call tried, where it ended before the phone could say what it would have acted on. */
export function attemptSummary(tool: string, given: Record<string, unknown> = {}): string {
  const [lead, argument = ''] = AIMS[tool] ?? [];
  const aim = given[argument];
  if (typeof aim === 'string') return `${lead} ${quote(shorten(withoutPasswordShapes(aim, '…'), 80))}`;
  return toolWords(tool);
}
