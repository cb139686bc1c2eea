import fc from 'fast-check';
import { expect, it } from 'vitest';
import { RULE_TOOLS } from '../../shared/profile';
import { DECISIONS, EFFECTS, KINDS } from '../../shared/verdict';
import { APP, button, field, screenOf } from '../screen/testing/builders';
import { isBlocked } from './apps';
import { assess } from './assess';
import {
  BANK,
  grant,
  launch,
  listApps,
  logs,
  look,
  manage,
  open,
  press,
  stop,
  tap,
  tapUnknown,
  type,
  verdict,
} from './testing/cases';
import { caseOf, whatIf } from './what-if';

const storedCase = (profile, action, screen) => caseOf(profile, assess(action, screen, { grants: [] }), screen);

const CANARY = 'Zxqcanary';
const apps = [APP, BANK, 'org.other'];
const some = (items) => fc.subarray([...items], { minLength: 1 });
const decisions = fc.constantFrom(...DECISIONS);

const rule = fc.record(
  {
    decision: decisions,
    tools: some(RULE_TOOLS),
    effects: some(EFFECTS),
    kinds: some(KINDS),
    apps: some(apps),
    labels: some(['send', 'Details']),
    hosts: some(['*.example.com']),
  },
  { requiredKeys: ['decision'] },
);

const profile = fc.record({
  version: fc.constant(1),
  name: fc.constant('Random'),
  defaults: fc.record(Object.fromEntries(EFFECTS.map((effect) => [effect, decisions])), { requiredKeys: [] }),
  apps: fc.record(
    { only: some(apps), block: fc.constant(['org.other']), unblock: fc.constant([BANK]) },
    { requiredKeys: [] },
  ),
  rules: fc.array(rule, { maxLength: 4 }),
});

const scenes = [...apps, APP, undefined].flatMap((app) =>
  [{}, { surface: 'launcher' }, { locked: true }, { windows: [{ kind: 'shade', app }] }].flatMap((state) => {
    const screen = screenOf([button(`Details ${CANARY}`), button(`Send ${CANARY}`), field(CANARY, { focused: true })], {
      app,
      ...state,
    });
    const inputs = [
      tap(screen, 0),
      tap(screen, 1),
      tapUnknown,
      type(screen, CANARY),
      press('enter', screen),
      press('back'),
    ];
    const others = [
      press('home'),
      listApps,
      launch(APP),
      stop(BANK),
      logs(),
      manage('uninstall', APP),
      open(`https://a.example.com/${CANARY}`),
    ];
    return [
      ...[look, ...inputs].map((action) => ({ screen, action, onScreen: true })),
      ...others.map((action) => ({ screen, action, onScreen: false })),
    ];
  }),
);

const scene = fc.constantFrom(...scenes);
const grants = fc.subarray([grant({ kind: 'app', app: APP }), grant({ kind: 'plan', goal: '', apps })]);
const strictness = ({ decision }) => DECISIONS.indexOf(decision);
const check = (...args) => fc.assert(fc.property(...args), { seed: 7, numRuns: 1000 });

it('never allows what is locked, blocked or unknown, and quotes nothing from the screen', () => {
  check(profile, scene, grants, (profile, { screen, action, onScreen }, grants) => {
    const result = verdict(profile, action, screen, { grants });
    const { app, locked } = screen.state;
    if (locked || (onScreen && app && isBlocked(profile, app))) expect(result.decision).toBe('deny');
    if (onScreen && !app) expect(result.decision).not.toBe('allow');
    expect(result.reasons.join()).toMatch(/^[A-Z].*\.$/);
    expect(result.reasons.join()).not.toMatch(/Zxq|check failed/);
  });
});

it('changes a verdict for a grant only from a grantable ask to allow', () => {
  check(profile, scene, grants, (profile, { screen, action }, grants) => {
    const [without, granted] = [verdict(profile, action, screen), verdict(profile, action, screen, { grants })];
    if (granted.grant) expect(without).toMatchObject({ decision: 'ask', effect: 'interact', grantable: true });
    else expect(granted).toEqual(without);
  });
});

it('is no looser for another deny rule, and the same whatever the order of the rules', () => {
  check(profile, rule, scene, (profile, extra, { screen, action }) => {
    const withRules = (rules) => strictness(verdict({ ...profile, rules }, action, screen));
    expect(withRules([...profile.rules, { ...extra, decision: 'deny' }])).toBeGreaterThanOrEqual(
      withRules(profile.rules),
    );
    expect(withRules(profile.rules.toReversed())).toBe(withRules(profile.rules));
  });
});

it('judges a stored case as it would have judged the action', () => {
  const seeing = {
    version: 1,
    name: 'All',
    defaults: { observe: 'allow', private: 'allow' },
    apps: { unblock: [BANK] },
  };
  check(profile, scene, (profile, { screen, action }) => {
    fc.pre(Boolean(screen.state.app));
    const stored = JSON.parse(JSON.stringify(storedCase(seeing, action, screen)));
    expect(whatIf(profile, stored)?.decision).toBe(verdict(profile, action, screen).decision);
  });
});

it('stores nothing of a blocked app’s screen', () => {
  check(profile, scene, (profile, { screen, action }) => {
    fc.pre(Boolean(screen.state.app) && isBlocked(profile, screen.state.app));
    expect(JSON.stringify(storedCase(profile, action, screen))).not.toContain(CANARY);
  });
});
