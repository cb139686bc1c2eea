import canonicalize from 'canonicalize';
import type { Profile, Rule } from '../../shared/profile';
import { type Decision, EFFECTS, type Effect } from '../../shared/verdict';

type Limits = NonNullable<Profile['limits']>;

export type Limit = Exclude<keyof Limits, 'spend'>;
export type SpendLimit = keyof NonNullable<Limits['spend']>;

/** A profile as the form holds it: every part is present, and any may be wrong. */
export interface Draft {
  $schema?: string;
  name: string;
  defaults: Record<Effect, Decision>;
  /** Absent for any app. Empty is a mistake, so that removing the last app never allows them all. */
  only?: string[];
  block: string[];
  unblock: string[];
  blockedSites: string[];
  unblockedSites: string[];
  rules: Rule[];
  folders: string[];
  permissions: string[];
  ownApp: boolean;
  schemes: string[];
  /** As typed. */
  limits: Record<Limit, string>;
  spend: Record<SpendLimit, string>;
}

/** For a draft that an earlier version kept. */
export function withAllParts(draft: Draft): Draft {
  return { ...draftOf({ version: 1, name: '', defaults: {} }), ...draft };
}

export function draftOf({ $schema, name, defaults, apps, sites, rules, install, schemes, limits }: Profile): Draft {
  const typed = (limit: Limit): string => String(limits?.[limit] ?? '');
  return {
    $schema,
    name,
    defaults: Object.fromEntries(EFFECTS.map((effect) => [effect, defaults[effect] ?? 'deny'])) as Draft['defaults'],
    only: apps?.only,
    block: apps?.block ?? [],
    unblock: apps?.unblock ?? [],
    blockedSites: sites?.block ?? [],
    unblockedSites: sites?.unblock ?? [],
    rules: rules ?? [],
    folders: install?.folders ?? [],
    permissions: install?.permissions ?? [],
    ownApp: install?.ownApp ?? false,
    schemes: schemes ?? [],
    limits: { actions: typed('actions'), minutes: typed('minutes'), actionsPerMinute: typed('actionsPerMinute') },
    spend: { perPayment: '', perSession: '', perDay: '', ...limits?.spend },
  };
}

function filled<Item>(list: Item[]): Item[] | undefined {
  return list.length > 0 ? list : undefined;
}

function unlessEmpty<Part extends object>(part: Part): Part | undefined {
  return Object.values(part).some((value) => value !== undefined) ? part : undefined;
}

function countOf(typed: string): number | undefined {
  const digits = typed.normalize('NFKC').trim();
  if (digits === '') return undefined;
  // "1.000" is a thousand to some people and one to Number().
  return /^\d+$/.test(digits) ? Number(digits) : Number.NaN;
}

/** Not yet checked against the schema. */
export function profileOf(draft: Draft): Profile {
  const { actions, minutes, actionsPerMinute } = draft.limits;
  const sums = Object.entries(draft.spend).flatMap(([name, typed]) => (typed.trim() ? [[name, typed.trim()]] : []));
  return {
    $schema: draft.$schema,
    version: 1,
    name: draft.name.trim(),
    defaults: draft.defaults,
    apps: unlessEmpty({ only: draft.only, block: filled(draft.block), unblock: filled(draft.unblock) }),
    sites: unlessEmpty({ block: filled(draft.blockedSites), unblock: filled(draft.unblockedSites) }),
    rules: filled(draft.rules.map((rule) => ({ ...rule, reason: rule.reason?.trim() || undefined }))),
    install: unlessEmpty({
      folders: filled(draft.folders),
      permissions: filled(draft.permissions),
      ownApp: draft.ownApp || undefined,
    }),
    schemes: filled(draft.schemes),
    limits: unlessEmpty({
      actions: countOf(actions),
      minutes: countOf(minutes),
      actionsPerMinute: countOf(actionsPerMinute),
      spend: unlessEmpty(Object.fromEntries(sums)),
    }),
  };
}

export function isSameDraft(a: Draft, b: Draft): boolean {
  return canonicalize(a) === canonicalize(b);
}

export function isTaken(name: string, names: string[]): boolean {
  const plain = (text: string): string => text.trim().normalize().toLowerCase();
  return names.some((other) => plain(other) === plain(name));
}

/** `name`, or else the first of "name 2", "name 3"… that is free. */
export function freeName(name: string, names: string[]): string {
  let free = name;
  for (let copy = 2; isTaken(free, names); copy++) free = `${name} ${copy}`;
  return free;
}
