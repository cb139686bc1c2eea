import { z } from 'zod';
import type { AccessFacts } from './app-access';
import { parseMoney } from './money';
import ruleTools from './rule-tools.json';
import { DECISIONS, EFFECTS, type Effect, KINDS } from './verdict';

export type RuleTool = keyof typeof ruleTools;

/** The tools that a rule can name. The file is generated from their definitions. */
export const RULE_TOOLS = Object.keys(ruleTools) as RuleTool[];

export const DEFAULT_PROFILE = 'ask-every-action';

const MOST_ITEMS = 500;

function list<T extends z.ZodType>(item: T): z.ZodArray<T> {
  return z.array(item).max(MOST_ITEMS, `has more than ${MOST_ITEMS} entries. Use patterns, or shorten it`);
}

/** An empty condition could mean everything or nothing, so it is refused. */
function filledList<T extends z.ZodType>(item: T): z.ZodArray<T> {
  return list(item).min(1, 'is empty. List at least one entry, or remove the key');
}

function text(longest: number): z.ZodString {
  return z
    .string()
    .max(longest, `is longer than ${longest} characters. Shorten it`)
    .regex(/[^\s\u00ad\u200b-\u200f\u2060]/, 'is blank. Fill it in')
    .refine((value) => !/\p{Cc}/u.test(value), 'holds a control character. Remove it, or write \\\\ or / in a path');
}

const decision = z.enum(DECISIONS);
const count = z.int().min(1, 'must be 1 or more. Remove the key to have no limit');

const APP_PATTERN = /^[\w.*-]{1,255}$/;
/** Any app can call itself anything, so a name is accepted only where it restricts. */
const NEEDS_ID = 'is not an app id, and a name cannot allow an app. Write "com.example.shop" or "com.example.*"';

/** Each of these would pass for a name that no app has, and so would block nothing. */
const NOT_A_NAME = [
  /^\s|\s$|\p{Cc}/u,
  /^[^\p{L}\p{N}\p{S}]*$/u,
  // A wildcard. "Power E*TRADE" has none.
  /(?<![\p{L}\p{N}])\*|\*(?![\p{L}\p{N}])/u,
  // A mistyped id, several ids in one entry, or a link.
  /\b(com|org|net)\.\w|\b[a-z]{2,}\.[a-z\d_]+\.\w|:\/\//,
];

export const appPatternSchema = z.string().regex(APP_PATTERN, NEEDS_ID);

const appPatternOrNameSchema = z
  .string()
  .max(255, { error: 'is longer than 255 characters. Shorten it', abort: true })
  .refine(
    (entry) => APP_PATTERN.test(entry) || !NOT_A_NAME.some((mistake) => mistake.test(entry)),
    'is neither an app’s name nor an id. Write one whole name such as "Google Maps", or one id such as "com.example.shop" or "com.example.*"',
  );

export const APP_OR_MAKER = /^[\w-]+\.[\w-][\w.*-]{0,250}$/;

const appOrMaker = z
  .string()
  .regex(APP_OR_MAKER, 'must name the app or its maker, such as "com.example.bank" or "com.example.*"');

const host = z
  .string()
  .regex(
    /^(\*|(\*\.)?[^\s/\\:@*?#%<>^|[\]]{1,253})$/,
    'is not a host. Write "example.com" or "*.example.com", with no scheme, port or path',
  );

/** With no dot in it, one entry would lift the block from every bank. */
const site = host.regex(/^(\*\.)?[^*.]+\.[^.]/, 'must name one site, such as "example.com"');

const ruleFields = z.strictObject({
  decision,
  tools: filledList(z.enum(RULE_TOOLS)).optional(),
  effects: filledList(z.enum(EFFECTS))
    .optional()
    .describe('Without it, an allow rule covers only observe and interact, or with kinds only consequential.'),
  kinds: filledList(z.enum(KINDS))
    .optional()
    .describe('A rule that denies or asks matches any of an action’s kinds. An allow rule must cover them all.'),
  apps: filledList(appPatternOrNameSchema)
    .optional()
    .describe('Ids or id patterns. A rule that denies or asks also takes names.'),
  labels: filledList(text(200))
    .optional()
    .describe('Matches a target with a label that contains one, in any letter case.'),
  hosts: filledList(host).optional().describe('Matches a URL that is opened, and the page that a browser shows.'),
  reason: text(300).optional().describe('Shown on the card, and to the agent.'),
});

export const ruleSchema = ruleFields.superRefine((rule, context) => {
  if (rule.decision !== 'allow') return;
  for (const [place, input] of rule.apps?.entries() ?? []) {
    if (!APP_PATTERN.test(input)) context.addIssue({ code: 'custom', path: ['apps', place], input, message: NEEDS_ID });
  }
});

export const NOT_A_SUM =
  'is not a sum and its currency. Write one such as "50 EUR" or "1000.50 GBP", with no sign, symbol or thousands separator';

const sum = z
  .string()
  .refine((written) => parseMoney(written) !== undefined, NOT_A_SUM)
  .optional();

const spendLimitsSchema = z
  .strictObject({
    perPayment: sum.describe('Such as "50 EUR".'),
    perSession: sum,
    perDay: sum.describe('In any 24 hours, over all sessions.'),
  })
  .superRefine((limits, context) => {
    const currencies = Object.entries(limits).map(([name, written = '']) => [name, parseMoney(written)?.currency]);
    const first = currencies.find(([, currency]) => currency)?.[1];
    for (const [name = '', currency] of currencies) {
      const message = `is in ${currency}, and another limit is in ${first}. Use one currency for all`;
      if (currency && currency !== first) context.addIssue({ code: 'custom', path: [name], message });
    }
  });

export const profileSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1),
  name: text(80),
  defaults: z
    .strictObject({
      observe: decision.optional().describe('Looking at the screen.'),
      private: decision.optional().describe('The clipboard, logs, recordings and notifications.'),
      interact: decision.optional().describe('Routine input.'),
      consequential: decision.optional().describe('Send, pay, delete, call, grant, passwords, URLs, unknown targets.'),
      manage: decision.optional().describe('Apps, permissions and device settings.'),
    })
    .describe('What happens when no rule matches. An effect that is left out is denied.'),
  apps: z
    .strictObject({
      only: filledList(appPatternSchema).optional().describe('The launcher, keyboard and system dialogs are implied.'),
      block: list(appPatternOrNameSchema)
        .optional()
        .describe('Names, ids or id patterns. Never seen, touched, listed, stopped or managed.'),
      unblock: list(appOrMaker).optional().describe('Sensitive apps to lift the built-in block from.'),
    })
    .optional(),
  sites: z
    .strictObject({
      block: list(host).optional().describe('Never opened, seen or touched. Each covers the hosts under it.'),
      unblock: list(site).optional().describe('Sites of sensitive or blocked apps to lift the block from.'),
    })
    .optional(),
  rules: list(ruleSchema).optional().describe('Of the rules that match, the strictest wins.'),
  install: z
    .strictObject({
      folders: list(text(1000))
        .optional()
        .describe('The only folders that apps may be installed from, and files added from.'),
      permissions: list(
        z.string().regex(/^[\w.-]{1,255}$/, 'is not a permission. Write one such as "android.permission.CAMERA"'),
      )
        .optional()
        .describe('The only permissions that may be granted.'),
      ownApp: z
        .boolean()
        .optional()
        .describe('A flow that the person starts may clear its own app, and set its permissions, unasked.'),
    })
    .optional(),
  schemes: list(z.string().regex(/^[a-zA-Z][a-zA-Z\d+.-]{0,63}$/, 'is not a URL scheme. Write "myshop", with no "://"'))
    .optional()
    .describe('URL schemes that may be opened, besides http and https.'),
  limits: z
    .strictObject({
      actions: count.optional(),
      minutes: count.optional(),
      actionsPerMinute: count.optional(),
      spend: spendLimitsSchema.optional().describe('Limits the totals that the screen shows, not what a bank charges.'),
    })
    .optional(),
});

export type Profile = z.infer<typeof profileSchema> & {
  /** Never in a file. Set while an agent acts under a key: the stricter of the two profiles then decides. */
  ceiling?: Profile;
  /** Never in a file. What the phone calls an app, so that a name in a list that restricts can match. */
  appName?: (app: string) => string;
  /** Never in a file. Set in a session. */
  access?: AccessFacts;
};
export type Rule = z.infer<typeof ruleSchema>;

/** The effects for which a rule can loosen a verdict. */
export function effectsMeantBy({ effects, kinds }: Rule): Effect[] {
  return effects ?? (kinds ? ['consequential'] : ['observe', 'interact']);
}

/** Why a rule, or a part of it, can never take effect. */
export interface RuleWarning {
  /** The rule's index. */
  place: number;
  message: string;
  /** What to put in its place. With no rule, the fix is to remove it. */
  fix?: { label: string; rule?: Rule };
}

export interface ProfileEntry {
  id: string;
  name: string;
  summary: string;
  builtIn: boolean;
  /** Why it cannot be used: the file, the line and the fix. */
  problem?: string;
}

/** Another tool's policy as a profile that is no looser, not yet saved. */
export interface ImportedProfile {
  from: 'chaperone' | 'mirroir' | 'android-agent-mcp';
  profile: Profile;
  /** A sentence for each thing that did not carry over as it was. */
  notCarried: string[];
}
