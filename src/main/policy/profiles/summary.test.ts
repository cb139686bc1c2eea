import { expect, test } from 'vitest';
import { summarize } from './summary';

const apps = ['com.example.shop'];

test.each([
  [true, 'allow', []],
  [true, 'allow', [{ decision: 'ask', kinds: ['pay'], apps }]],
  [true, 'allow', [{ decision: 'deny', kinds: ['delete'] }]],
  [true, 'allow', [{ decision: 'deny', effects: ['manage'] }]],
  [true, 'ask', [{ decision: 'allow', kinds: ['pay'], apps }]],
  [true, 'deny', [{ decision: 'allow', effects: ['consequential'], labels: ['Order'] }]],
  [false, 'allow', [{ decision: 'ask', kinds: ['pay', 'send'] }]],
  [false, 'allow', [{ decision: 'deny', effects: ['consequential'] }]],
  [false, 'ask', [{ decision: 'allow', kinds: ['send'] }]],
  [false, 'ask', [{ decision: 'allow', apps }]],
  [true, 'ask', [{ decision: 'allow', effects: ['consequential'], tools: ['open_url', 'tap'] }]],
  [false, 'ask', [{ decision: 'allow', effects: ['consequential'], tools: ['open_url'] }]],
])('a summary warns of paying unasked (%s) where risky actions are %s, with %j', (warns, consequential, rules) => {
  const summary = summarize({ version: 1, name: 'Mine', defaults: { consequential }, rules });
  expect(summary.startsWith('Pays without asking you. ')).toBe(warns);
});
