import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { parseProfile } from '../policy/profiles/parse-profile';
import { ProfileStore } from '../policy/profiles/profile-store';
import { withoutRule, withRule } from '../policy/profiles/rule-text';
import { button } from '../screen/testing/builders';
import { CHAT } from './testing/fake-device';
import { ASK_ALL, rig } from './testing/rig';

const MAY_SEND = { decision: 'allow', kinds: ['send'], apps: [CHAT] };
const HEAD = `"version": 1, "name": "Mine", "defaults": ${JSON.stringify(ASK_ALL)}`;
const MINE = `\uFEFF{\r\n\t${HEAD},\r\n\t"rules": [\r\n\t\t{"decision":"deny","labels":["Erase"]} // mine\r\n\t]\r\n}`;

function start(id = 'mine.json') {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const file = join(home, 'profiles', 'mine.json');
  mkdirSync(join(home, 'profiles'));
  writeFileSync(file, MINE);
  const store = new ProfileStore(home);
  const parts = rig(store.load(id), { home });
  onTestFinished(() => parts.session.stop().then(() => rmSync(home, { recursive: true })));
  const ask = async (text) => {
    const count = parts.session.cards().length;
    const reply = parts.call('tap', { text });
    await vi.waitUntil(() => parts.session.cards().length > count, { interval: 1, timeout: 20_000 });
    return { reply, card: parts.session.cards().at(-1).id };
  };
  const undo = () => parts.session.cardRules.undo(parts.session.view().savedRules[0].id);
  return { ...parts, home, file, store, ask, undo };
}

it('saves Always to a copy of a built-in, which is in force at once, until it is undone', async () => {
  const { session, store, record, call, answer, ask, undo } = start('ask-when-risky');
  const { reply } = await ask('Send');
  answer('approve', { remember: true });
  expect((await reply).status).toBe('done');
  expect((await call('tap', { text: 'Send' })).status).toBe('done');
  const { id, name, hash, profile } = store.load('Ask when risky (my rules)');
  expect(profile.rules).toEqual([MAY_SEND]);
  expect(session.view().profile).toEqual({ id, name, hash });
  expect(record.steps.at(-1).intent.profileHash).toBe(hash);
  expect(record.happenings.at(-1)).toEqual({
    kind: 'profile',
    text: expect.stringContaining('May send messages in chat.'),
  });
  expect(store.ownFor(store.load('ask-when-risky')).name).toBe('Ask when risky (my rules 2)');

  undo();
  await ask('Send');
  expect(session.view()).toMatchObject({ savedRules: [], profile: { hash: store.load(id).hash } });
  expect(store.ownFor(store.load('ask-when-risky')).id).toBe(id);
});

it('saves Never beside edits made meanwhile, and keeps other cards and grants', async () => {
  const { session, file, device, call, answer, ask, undo } = start();
  device.nodes.push(button('Delete'));
  const next = await ask('Next');
  answer('approve', { grant: { scope: 'app', minutes: 5 } });
  await next.reply;
  const [other, sending] = [await ask('Delete'), await ask('Send')];
  const edited = MINE.replace('"consequential":"ask"', '"consequential":"allow"');
  writeFileSync(file, edited);
  session.answer(sending.card, { choice: 'deny', remember: true });
  expect((await sending.reply).status).toBe('denied');
  expect((await call('tap', { text: 'Send' })).status).toBe('denied');
  expect(session.view().grants).toHaveLength(1);
  session.answer(other.card, { choice: 'approve' });
  expect((await other.reply).status).toBe('done');
  await ask('Delete');
  expect(readFileSync(file, 'utf8')).toContain(
    `]}, // mine\r\n\t\t{ "decision": "deny", "kinds": ["send"], "apps": ["${CHAT}"] }\r\n`,
  );
  undo();
  expect(readFileSync(file, 'utf8')).toBe(edited);
});

it('changes and approves nothing if the rule is not offered, cannot be saved or cannot be recorded', async () => {
  const { session, home, file, device, record, ask } = start();
  const always =
    ({ card }) =>
    () =>
      session.answer(card, { choice: 'approve', remember: true });
  device.nodes.push(button('Pay'));
  expect(always(await ask('Pay'))).toThrow('only for this once');
  const sending = always(await ask('Send'));
  writeFileSync(file, '{');
  expect(sending).toThrow('mine.json, line 1');
  writeFileSync(file, MINE);
  record.full = true;
  expect(sending).toThrow('the record cannot be written');
  expect(readFileSync(file, 'utf8')).toBe(MINE);
  expect(readdirSync(join(home, 'profiles'))).toEqual(['mine.json']);
  expect(session.cards().map(({ state }) => state)).toEqual(['waiting', 'waiting']);
  expect(device.inputs).toEqual([]);
});

it.each([
  '"rules": []',
  '"rules": [ // none yet\n ]',
  '"rules": [{"decision":"ask"}]',
  '"rules": [{"decision":"ask"} // a, b\n]',
  '"rules": [\n  {"decision":"ask"} /* a */ , // b\n],',
  '"schemes": [] // no rules\n',
  '\n  "schemes": [],\n',
])('adds and removes a rule in %j, and keeps the rest', (rest) => {
  const text = `{ ${HEAD}, ${rest}}`;
  const { rules = [] } = parseProfile(text, 'file');
  const added = withRule(text, MAY_SEND);
  expect(parseProfile(added, 'file').rules).toEqual([...rules, MAY_SEND]);
  const removed = withoutRule(added, rules.length);
  expect(parseProfile(removed, 'file').rules).toEqual(rules);
  expect(removed.replace(/\s|,|"rules": \[\]/g, '')).toBe(text.replace(/\s|,|"rules": \[\]/g, ''));
  expect(parseProfile(withoutRule(added, 0), 'file').rules).toEqual([...rules, MAY_SEND].slice(1));
});
