import type { Rule } from '../../shared/profile';
import TOOL_WORDS from '../../shared/rule-tools.json';
import type { Decision, Effect } from '../../shared/verdict';
import { EFFECT_WORDS } from '../ui/effects';
import type { Tone } from '../ui/status';

export const DECISION_WORDS: Record<Decision, { label: string; verb: string; outcome: string; tone: Tone }> = {
  allow: { label: 'Allow', verb: 'Allows', outcome: 'Allowed', tone: 'good' },
  ask: { label: 'Ask', verb: 'Asks you about', outcome: 'Asked', tone: 'warning' },
  deny: { label: 'Deny', verb: 'Denies', outcome: 'Denied', tone: 'danger' },
};

const MOST_NAMED = 4;

function listed(items: string[], type: Intl.ListFormatType = 'disjunction'): string {
  const rest = items.length - MOST_NAMED;
  const named = rest > 1 ? [...items.slice(0, MOST_NAMED), `${rest} more`] : items;
  return new Intl.ListFormat('en-GB', { type }).format(named) || '…';
}

/** What a rule does, as one sentence. An allow rule that names no kind of action covers only the two harmless ones. */
export function describeRule(rule: Rule, nameOf: (app: string) => string): string {
  const { decision, tools, apps, labels, hosts } = rule;
  const effects: Effect[] | undefined = rule.effects ?? (decision === 'allow' ? ['observe', 'interact'] : undefined);
  const kinds = effects?.map((effect) => EFFECT_WORDS[effect].label.toLowerCase());
  const parts = [
    DECISION_WORDS[decision].verb,
    kinds ? listed(kinds, 'conjunction') : 'anything',
    apps && `in ${listed(apps.map(nameOf))}`,
    labels && `on a control that says ${listed(labels.map((label) => `"${label}"`))}`,
    hosts && `at ${listed(hosts)}`,
    tools && `when the agent tries to ${listed(tools.map((tool) => TOOL_WORDS[tool].toLowerCase()))}`,
  ];
  return `${parts.filter(Boolean).join(' ')}.`;
}

/** Why a valid rule may not do what its writer expects. */
export function cautionFor({ decision, effects, tools, apps, labels, hosts }: Rule): string | undefined {
  if (decision !== 'allow') return undefined;
  if (effects?.includes('consequential')) {
    return (tools ?? apps ?? labels ?? hosts)
      ? undefined
      : 'This lets an agent send, pay and delete in any app, unasked.';
  }
  const aboutLinks = hosts !== undefined || tools?.includes('open_url');
  return aboutLinks ? 'Opening a link is a risky action. To allow it, add “Kind of action” and tick that.' : undefined;
}
