import { z } from 'zod';
import type { App } from '../../../../shared/device';
import { fold } from '../../../../shared/fold';
import type { ImportedProfile, Rule, RuleTool } from '../../../../shared/profile';
import { quote } from '../../../system/json-document';

const names = z.array(z.string()).nullish();

export const mirroirSchema = z.object({
  allow: names,
  deny: names,
  blockedApps: names,
  skipElements: names,
  confirmElements: names,
  perApp: z.record(z.string(), z.strictObject({ allow: names, deny: names })).nullish(),
});

type Config = z.infer<typeof mirroirSchema>;

/** Each of our tools, with all of mirroir's that it can do the work of. */
const COUNTERPARTS: [RuleTool, string[]][] = [
  ['tap', ['tap', 'double_tap', 'long_press']],
  ['swipe', ['swipe', 'drag', 'scroll_to']],
  ['type', ['type_text']],
  ['press', ['press_key', 'press_home', 'press_back', 'press_app_switcher']],
  ['launch_app', ['launch_app']],
  ['stop_app', ['reset_app']],
  ['open_url', ['open_url']],
];

/** What a conversion has gathered so far. */
interface Draft {
  rules: Rule[];
  notes: string[];
}

export function fromMirroir(config: Config, apps: App[]): ImportedProfile {
  const draft: Draft = { rules: [], notes: [] };
  carryTools(config, draft);
  carryLabels(config, draft);
  carryPerApp(config, apps, draft);
  const block = blockedIds(config, apps, draft);
  draft.rules.push({ decision: 'ask', tools: ['record_screen'] });
  return {
    from: 'mirroir',
    profile: {
      version: 1,
      name: 'From mirroir',
      defaults: { observe: 'allow' },
      ...(block.length > 0 && { apps: { block } }),
      rules: draft.rules,
    },
    notCarried: draft.notes,
  };
}

function lowered(list: string[] | null | undefined): string[] {
  return (list ?? []).map((name) => name.trim().toLowerCase());
}

function toolsFor(theirs: string[]): RuleTool[] {
  return COUNTERPARTS.filter(([, all]) => all.some((name) => theirs.includes(name) || theirs.includes('*'))).map(
    ([tool]) => tool,
  );
}

function carryTools(config: Config, { rules, notes }: Draft): void {
  const [allow, deny] = [lowered(config.allow), lowered(config.deny)];
  const whole: RuleTool[] = [];
  for (const [tool, theirs] of COUNTERPARTS.filter(([tool]) => toolsFor(allow).includes(tool))) {
    const unlisted = theirs.filter((name) => !allow.includes(name) && !allow.includes('*'));
    if (toolsFor(deny).includes(tool)) {
      if (theirs.length > 1)
        notes.push(`${tool} is denied, since it covers all of ${theirs.join(', ')}, and the file denies some.`);
    } else if (unlisted.length > 0) {
      rules.push({ decision: 'ask', tools: [tool] });
      notes.push(`${tool} is asked about, since it also covers ${unlisted.join(', ')}, which the file does not allow.`);
    } else whole.push(tool);
  }
  if (whole.length > 0) {
    rules.push({ decision: 'allow', tools: whole }, { decision: 'ask', tools: whole, effects: ['consequential'] });
    notes.push('Consequential actions, such as Send or opening a URL, are asked about, where mirroir ran them.');
  }
  const unmatched = [...new Set([...allow, ...deny])].filter((name) => toolsFor([name]).length === 0);
  notes.push(...unmatched.map((name) => `The tool ${quote(name)} has no counterpart, so nothing was allowed for it.`));
}

function carryLabels({ skipElements, confirmElements }: Config, { rules, notes }: Draft): void {
  const allowed = rules.find(({ decision }) => decision === 'allow')?.tools;
  const filled = (list: string[] | null | undefined): string[] => (list ?? []).filter((label) => label.trim());
  const isExpression = (label: string): boolean => /^\/.+\/$/.test(label);
  const skip = filled(skipElements);
  if (skip.length > 0) rules.push({ decision: 'deny', labels: skip });
  // An ask rule also lifts a default of deny, so each is held to the tools that are allowed.
  const confirm = filled(confirmElements).filter((label) => !isExpression(label));
  if (allowed && confirm.length > 0) rules.push({ decision: 'ask', tools: allowed, labels: confirm });
  const expressions = [...skip, ...filled(confirmElements)].filter(isExpression);
  if (allowed && expressions.length > 0) rules.push({ decision: 'ask', tools: allowed });
  notes.push(
    ...expressions.map(
      (label) => `${quote(label)} is a regular expression, which a rule cannot hold, so all input is asked about.`,
    ),
  );
}

function idsOf(name: string, apps: App[]): string[] {
  return apps.filter((app) => fold(app.name) === fold(name)).map(({ id }) => id);
}

function carryPerApp({ perApp }: Config, apps: App[], { rules, notes }: Draft): void {
  for (const [name, { allow, deny }] of Object.entries(perApp ?? {})) {
    if (allow?.length)
      notes.push(`What perApp allows in ${quote(name)} applies to mirroir's explorer only, and was left out.`);
    const tools = toolsFor(lowered(deny));
    if (tools.length === 0) continue;
    const ids = idsOf(name, apps);
    rules.push({ decision: 'deny', tools, ...(ids.length > 0 && { apps: ids }) });
    if (ids.length === 0)
      notes.push(`No id is known for ${quote(name)}, so these are denied in every app: ${tools.join(', ')}.`);
  }
}

function blockedIds({ blockedApps }: Config, apps: App[], { rules, notes }: Draft): string[] {
  const unknown = (blockedApps ?? []).filter((name) => idsOf(name, apps).length === 0);
  if (unknown.length > 0) {
    rules.push({ decision: 'deny', tools: ['launch_app'], reason: 'Some blocked apps have no id in this profile yet' });
  }
  notes.push(
    ...unknown.map(
      (name) =>
        `No id is known for the blocked app ${quote(name)}, so launch_app is denied. Block its id, then remove that rule.`,
    ),
  );
  return [...new Set((blockedApps ?? []).flatMap((name) => idsOf(name, apps)))];
}
