import { expect, test } from 'vitest';
import { type Profile, profileSchema } from '../../shared/profile';
import { describeRule } from '../../shared/rule-words';
import { draftOf, freeName, isSameDraft, profileOf } from './draft';
import { problemsOf } from './problems';
import { cautionFor } from './wording';

const FULL: Profile = {
  $schema: './profile.schema.json',
  version: 1,
  name: 'Shop QA',
  defaults: { observe: 'allow', private: 'deny', interact: 'allow', consequential: 'ask', manage: 'ask' },
  apps: { only: ['com.example.*'], block: ['com.example.admin'], unblock: ['com.example.bank'] },
  sites: { block: ['admin.example.com'], unblock: ['worldbank.org'] },
  rules: [{ decision: 'ask', tools: ['tap'], effects: ['interact'], apps: ['a.b'], labels: ['Go'], reason: 'Why' }],
  install: { folders: ['~/builds'], permissions: ['android.permission.CAMERA'], ownApp: true },
  schemes: ['myshop'],
  limits: { actions: 500, minutes: 60, actionsPerMinute: 120 },
};

const draft = draftOf(FULL);
const withActions = (actions) => ({ ...draft, limits: { ...draft.limits, actions } });

test('every part of a profile passes through the form unchanged', () => {
  expect(Object.keys(FULL)).toEqual(Object.keys(profileSchema.shape));
  expect(profileOf(draft)).toEqual(FULL);
  expect(isSameDraft(draft, JSON.parse(JSON.stringify(draft)))).toBe(true);
});

test('emptying a list never widens a profile: it is a problem', () => {
  const emptied = { ...draft, only: [], rules: [{ decision: 'allow' as const, apps: [] }] };
  expect(problemsOf(emptied, []).map(({ field }) => field)).toEqual(['apps.only', 'rules.0.apps']);
});

test('a limit is digits, however they were typed, and anything else is a problem', () => {
  expect(profileOf(withActions(' ２５ ')).limits.actions).toBe(25);
  for (const typed of ['0', '-1', '1.000', '1,000', '1e3', 'ten', '9'.repeat(30)]) {
    expect(problemsOf(withActions(typed), []), typed).toMatchObject([{ field: 'limits.actions' }]);
  }
});

test('a free name ignores letter case', () => {
  expect(freeName('Work', ['work ', 'WORK 2'])).toBe('Work 3');
});

test('an allow rule says what it really covers', () => {
  const links = { decision: 'allow' as const, hosts: ['example.com'] };
  expect(describeRule(links, String)).toBe('Allows looking and routine input at example.com.');
  expect(cautionFor(links)).toContain('Opening a link is a risky action');
  expect(cautionFor({ ...links, effects: ['consequential'] })).toBeUndefined();
  expect(cautionFor({ decision: 'allow', effects: ['consequential'] })).toContain('in any app');
});
