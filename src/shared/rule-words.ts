import { listed } from './listed';
import { effectsMeantBy, type Rule } from './profile';
import TOOL_WORDS from './rule-tools.json';
import { byGravity, type Decision, type Effect, type Kind } from './verdict';

export const EFFECT_NAMES: Record<Effect, string> = {
  observe: 'looking',
  private: 'private data',
  interact: 'routine input',
  consequential: 'risky actions',
  manage: 'app and device changes',
};

/** Each kind as it follows "may" or "never", and as it follows "ask before". The everyday ones come first. */
export const KIND_WORDS: Record<Kind, { verb: string; doing: string }> = {
  send: { verb: 'send messages', doing: 'sending messages' },
  pay: { verb: 'pay', doing: 'paying' },
  delete: { verb: 'delete', doing: 'deleting' },
  call: { verb: 'make calls', doing: 'making calls' },
  share: { verb: 'share', doing: 'sharing' },
  grant: { verb: 'give access', doing: 'giving access' },
  install: { verb: 'install or close apps', doing: 'installing or closing apps' },
  account: { verb: 'change accounts', doing: 'changing accounts' },
  confirm: { verb: 'confirm', doing: 'confirming' },
  paste: { verb: 'paste', doing: 'pasting' },
  password: { verb: 'enter passwords', doing: 'entering passwords' },
  link: { verb: 'open links', doing: 'opening links' },
  unknown: { verb: 'use unknown controls', doing: 'using unknown controls' },
};

export const KIND_LEADS: Record<Decision, string> = { allow: 'May', ask: 'Ask before', deny: 'Never' };

const EFFECT_LEADS: Record<Decision, string> = { allow: 'Allows', ask: 'Asks you about', deny: 'Denies' };

/** Leads the summary of a profile under which a payment can go through with no card. */
export const PAYS_UNASKED = 'Pays without asking you.';

const MOST_NAMED = 4;

function someOf(items: string[]): string {
  const rest = items.length - MOST_NAMED;
  return listed(rest > 1 ? [...items.slice(0, MOST_NAMED), `${rest} more`] : items, 'or');
}

/** Such as "paying and sending messages". */
export function doing(kinds: Kind[]): string {
  return listed(
    byGravity(kinds).map((kind) => KIND_WORDS[kind].doing),
    'and',
  );
}

/** Such as "Never delete" or "Ask before paying". */
export function sayKinds(decision: Decision, kinds: Kind[]): string {
  const words = byGravity(kinds).map((kind) => KIND_WORDS[kind][decision === 'ask' ? 'doing' : 'verb']);
  return `${KIND_LEADS[decision]} ${listed(words, decision === 'allow' ? 'and' : 'or')}`;
}

/** What a rule does, as one sentence. */
export function describeRule(rule: Rule, nameOf: (app: string) => string): string {
  const { decision, kinds, tools, apps, labels, hosts } = rule;
  const effects = decision === 'allow' && !kinds ? effectsMeantBy(rule) : rule.effects;
  const names = effects?.map((effect) => EFFECT_NAMES[effect]);
  const parts = [
    kinds ? sayKinds(decision, kinds) : `${EFFECT_LEADS[decision]} ${names ? listed(names, 'and') : 'anything'}`,
    apps && `in ${someOf(apps.map(nameOf))}`,
    labels && `on a control that says ${someOf(labels.map((label) => `"${label}"`))}`,
    hosts && `at ${someOf(hosts)}`,
    tools && `when the agent tries to ${someOf(tools.map((tool) => TOOL_WORDS[tool].toLowerCase()))}`,
    kinds && names && `(only ${listed(names, 'and')})`,
  ];
  return `${parts.filter(Boolean).join(' ')}.`;
}
