import { expect, it } from 'vitest';
import { button, phoneState, treeOf } from '../testing/builders';
import { ScreenBuilder } from './builder';

const state = phoneState();
const [chat, bank] = [treeOf([button('Send')]), treeOf([button('Pay')])];
const both = { roots: [...chat.roots, ...bank.roots], truncated: false };
const labelsOf = ({ elements }) => elements.map(({ label }) => label).sort();

it('builds one reading once', () => {
  const builder = new ScreenBuilder();
  expect(builder.build(phoneState(), { ...chat })).toBe(builder.build(phoneState(), { ...chat }));
});

it('builds again when a window is left out, the tree is withheld, or the state differs', () => {
  const builder = new ScreenBuilder();
  expect(labelsOf(builder.build(state, both))).toEqual(['Pay', 'Send']);
  expect(labelsOf(builder.build(state, chat))).toEqual(['Send']);
  expect(labelsOf(builder.build(state, undefined))).toEqual([]);
  expect(builder.build(phoneState({ app: 'org.other' }), chat).state.app).toBe('org.other');
});
