import { describe, expect, it } from 'vitest';
import { APP, button, field, screenOf } from '../screen/testing/builders';
import { assess } from './assess';
import { judge } from './judge';
import { ruleWarnings } from './profiles/rule-warnings';
import { summarize } from './profiles/summary';
import { ruleOffer } from './rule-offer';
import { builtIn, manage, open, tap, tapUnknown, type } from './testing/cases';
import { whatIf } from './what-if';

const screen = screenOf([...['Send', 'Send $40', 'Delete', 'Details'].map((label) => button(label))]);
const chat = screenOf([field('Message', { focused: true }), button('Send')]);
const caseOf = (action, on = screen, facts = {}) => assess(action, on, { grants: [], ...facts });
const tapOn = (label) => {
  const alone = screenOf([button(label)]);
  return caseOf(tap(alone, label), alone);
};
const [send, sendMoney, erase, routine] = ['Send', 'Send $40', 'Delete', 'Details'].map(tapOn);
const unknown = caseOf(tapUnknown);
const carried = caseOf(type(chat, 'Hello', { submit: true }), chat, { carriedFrom: 'Mail' });
const clearData = caseOf(manage('clear_data', APP));
const onPage = (subject, match = 'exact', host = 'chat.example') => ({ ...subject, page: { hosts: [host], match } });
const rule = (decision, kinds, rest = {}) => ({ decision, kinds: kinds.split(' '), ...rest });
const decisions = (id, rules, ...subjects) =>
  subjects.map((subject) => judge(builtIn(id, { rules }), subject, []).decision).join(' ');

describe('a rule with kinds', () => {
  it('allows only what it covers whole, in its app', () => {
    const rules = [rule('allow', 'send paste', { apps: [APP] })];
    const elsewhere = { ...send, app: 'com.example.other' };
    const inShade = { ...send, view: { ...send.view, shade: true } };
    expect(decisions('ask-every-action', rules, send)).toBe('allow');
    expect(decisions('ask-every-action', rules, sendMoney, erase, routine, unknown, carried, elsewhere, inShade)).toBe(
      'ask ask ask ask ask ask ask',
    );
  });

  it('does not add up with another that allows', () => {
    expect(decisions('ask-when-risky', [rule('allow', 'send'), rule('allow', 'pay')], sendMoney)).toBe('ask');
    expect(decisions('ask-when-risky', [rule('allow', 'send pay')], sendMoney)).toBe('allow');
  });

  it('denies on any kind, and asks where the kinds cannot be told', () => {
    const rules = [rule('deny', 'pay delete')];
    expect(decisions('test-device', rules, sendMoney, clearData, unknown, send, routine)).toBe(
      'deny deny ask allow allow',
    );
    expect(whatIf(builtIn('test-device', { rules }), { ...send, kinds: undefined }).decision).toBe('ask');
    expect(decisions('ask-when-risky', [rule('allow', 'send')], { ...send, kinds: undefined })).toBe('ask');
  });

  it('allows managing only where its effects say so', () => {
    expect(decisions('ask-when-risky', [rule('allow', 'delete')], clearData)).toBe('ask');
    expect(decisions('ask-when-risky', [rule('allow', 'delete', { effects: ['manage'] })], clearData)).toBe('allow');
  });

  it('lifts a default that denies only for what it covers', () => {
    expect(decisions('observe-only', [rule('ask', 'send delete')], send, sendMoney, clearData)).toBe('ask deny deny');
  });

  it('holds on a page only while the site is certain, and not for a link out of it', () => {
    const rules = [rule('allow', 'send link', { hosts: ['chat.example'] })];
    const pages = [
      onPage(send),
      onPage(send, 'likely'),
      onPage(send, 'exact', 'other.example'),
      onPage({ ...send, kinds: ['link'] }),
    ];
    expect(decisions('ask-when-risky', rules, ...pages, caseOf(open('https://chat.example')))).toBe(
      'allow ask ask ask allow',
    );
  });

  it('shows in the summary if it holds everywhere', () => {
    const rules = [rule('deny', 'delete'), rule('ask', 'pay delete'), rule('allow', 'send', { apps: [APP] })];
    expect(summarize(builtIn('test-device', { rules }))).toContain('. Ask before paying. Never delete. 3 rules.');
  });
});

describe('a card offers', () => {
  const offer = (subject, changes = {}) => ruleOffer(builtIn('ask-when-risky', changes), subject);

  it('rules for that kind in that app, or at that site', () => {
    expect(offer(send)).toEqual({
      where: APP,
      always: rule('allow', 'send', { apps: [APP] }),
      never: rule('deny', 'send', { apps: [APP] }),
    });
    expect(offer(sendMoney).never.kinds).toEqual(['pay']);
    expect(offer(onPage(send)).always).toEqual(rule('allow', 'send', { apps: [APP], hosts: ['chat.example'] }));
    expect(offer(caseOf(open('https://a.example/b'))).always).toEqual(rule('allow', 'link', { hosts: ['a.example'] }));
  });

  it.each([
    ['paying', sendMoney],
    ['a password', { ...send, kinds: ['password'] }],
    ['an unknown target', unknown],
    ['carried text', carried],
    ['pasting', tapOn('Paste')],
    ['a doubt', { ...send, doubt: 'Who knows.' }],
    ['a system dialog', { ...send, view: { ...send.view, system: true } }],
    ['an ask rule', send, { rules: [rule('ask', 'send')] }],
    ['a ceiling', send, { ceiling: builtIn('ask-when-risky') }],
    ['an app outside only', send, { apps: { only: ['org.other'] } }],
  ])('only Never for %s', (_, subject, changes = {}) => {
    expect(offer(subject, changes)).toMatchObject({ always: undefined, never: { decision: 'deny' } });
  });

  it('nothing for a routine action, or where the place is not certain', () => {
    const places = [
      { ...send, app: undefined },
      { ...send, app: 'com.*' },
      { ...send, app: 'com.android.chrome' },
      onPage(send, 'likely'),
    ];
    for (const subject of [routine, ...places]) expect(offer(subject)).toBeUndefined();
  });
});

describe('warnings', () => {
  const warn = (rules, rest = {}) => ruleWarnings(builtIn('ask-when-risky', { rules, ...rest }));

  it.each([
    [{ labels: ['Send'] }, 'that is sending messages', send],
    [{ labels: ['Delete'], kinds: ['send'] }, 'that is deleting', erase],
    [{ kinds: ['send'], effects: ['interact'] }, 'covers only routine input', send],
    [{ tools: ['open_url'] }, 'counts among risky actions', caseOf(open('https://a.example'))],
    [{ tools: ['manage_app'], kinds: ['delete'] }, 'app and device changes', clearData],
  ])('come with a fix that makes allowing %j work', (fields, words, subject) => {
    const dead = { decision: 'allow', ...fields };
    const [{ message, fix }] = warn([dead]);
    expect(message).toContain(words);
    expect([dead, fix.rule].map((each) => decisions('ask-when-risky', [each], subject))).toEqual(['ask', 'allow']);
    expect(warn([fix.rule])).toEqual([]);
  });

  it.each([
    [[rule('allow', 'send', { apps: [APP] }), { decision: 'ask', apps: ['com.example.*'] }], 'rule 2 asks about all'],
    [[rule('allow', 'send pay'), rule('ask', 'pay')], 'never applies to paying'],
    [[rule('ask', 'pay'), rule('deny', 'pay')], 'overridden by rule 2'],
    [[rule('deny', 'pay', { tools: ['launch_app'] })], 'launch_app never involves paying'],
    [[{ decision: 'deny', labels: ['Send'], tools: ['open_url'] }], 'open_url never involves a control'],
    [[rule('allow', 'send', { apps: ['com.example.bank'] })], 'which is blocked'],
    [[rule('allow', 'link', { hosts: ['*.a.example'] })], 'which is blocked', { sites: { block: ['a.example'] } }],
    [[rule('allow', 'send', { apps: [APP] })], 'not among the allowed apps', { apps: { only: ['org.other'] } }],
  ])('name what is wrong with %j', (rules, words, rest = {}) => {
    expect(warn(rules, rest)).toMatchObject([{ place: 0, message: expect.stringContaining(words) }]);
  });

  it('leave working rules alone', () => {
    const rules = [
      rule('allow', 'send', { apps: ['com.*'] }),
      rule('deny', 'delete'),
      rule('ask', 'pay'),
      rule('deny', 'send', { labels: ['Send all'] }),
      { decision: 'allow', labels: ['Details'] },
      { decision: 'allow', labels: ['Send'], effects: ['consequential'] },
    ];
    expect(warn(rules, { apps: { only: [APP] } })).toEqual([]);
  });
});
