import TOOL_WORDS from '../../shared/rule-tools.json';
import { withoutPasswordShapes } from '../policy/privacy/entry';
import { quote, shorten } from '../screen/wording';

const WORDS: Record<string, string> = {
  ...TOOL_WORDS,
  batch: 'Run a batch',
  propose_plan: 'Propose a plan',
  ask_human: 'Ask you for help',
  note: 'Leave a note',
};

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
  if (tool === 'type') return 'Type into a field';
  if (tool === 'tap') return 'Tap something on the screen';
  return WORDS[tool] ?? tool.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());
}
