import RULE_TOOLS from './rule-tools.json';

const WORDS: Record<string, string> = {
  ...RULE_TOOLS,
  tap: 'Tap something on the screen',
  type: 'Type into a field',
  batch: 'Run a batch',
  propose_plan: 'Propose a plan',
  ask_human: 'Ask you for help',
  note: 'Leave a note',
  flow: 'Use a flow',
};

/** What an action was, where only its tool is known. */
export function toolWords(tool: string): string {
  return WORDS[tool] ?? tool.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());
}
