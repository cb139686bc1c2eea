import fc from 'fast-check';
import { expect, it } from 'vitest';
import { factsOf } from '../screen/render/facts';
import { renderSnapshot } from '../screen/render/text';
import { SEEDED } from '../screen/testing/arbitrary';
import { button, dialog, field, list, row, screenOf, text } from '../screen/testing/builders';
import { PrivacyFilter } from './filter';

const filterOf = (values) => new PrivacyFilter({ secrets: () => values.map((value) => ({ value, apps: [] })) }, String);
const maskSecrets = (screen, values) => filterOf(values).screen(screen, true).seen.screen;

it('leaves no trace of a secret, wherever the app repeats it', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^zq[a-z0-9!$é密]{6,12}$/), fc.boolean(), (secret, inDialog) => {
      const nodes = [
        text(`Hello ${secret}`),
        field('Password', { text: `${secret}!` }),
        list([row([text('Saved'), text(secret), button('Copy', { id: secret })])]),
      ];
      const screen = maskSecrets(screenOf(inDialog ? [dialog(nodes)] : nodes), [secret]);
      expect(JSON.stringify([screen, factsOf(screen, screen.elements.at(-1))])).not.toContain(secret);
      expect(screen.elements.filter(({ masked }) => masked).map(({ role }) => role)).toEqual([
        'text',
        'field',
        'group',
      ]);
    }),
    { ...SEEDED, numRuns: 50 },
  );
});

it.each([
  ['in capitals', 'hunter22', [text('HUNTER22')]],
  ['in groups', '41112222', [field('', { text: '4111 2222' })]],
  ['across the texts of a control', 'hunter22', [row([text('hun'), text('ter22')])]],
  ['in a box for each digit', '8675', [...'8675'].map((digit) => field('', { text: digit }))],
  ['in boxes, after a Delete', '8675', [...'867'].map((digit) => text(digit))],
  ['in a text for each digit', '8675', [...'8675'].map((digit) => text(digit))],
])('hides a secret that is shown %s', (_how, secret, nodes) => {
  const screen = maskSecrets(screenOf(nodes), [secret]);
  expect(screen.elements.map(({ masked, value, label }) => [masked, value ?? label])).toEqual(
    nodes.map(() => [true, '[secret]']),
  );
  expect(['', '[secret]']).toContain(screen.title);
});

it('keeps refs and every other text, and leaves its input as it was', () => {
  const screen = screenOf([text('Sign in'), field('Token', { text: 'hunter22' })]);
  expect(renderSnapshot(maskSecrets(screen, ['hunter22', ''])).text).toBe(
    '[e1] "Sign in"\n[e2] field "Token" value="[secret]"',
  );
  expect(screen.elements[1].value).toBe('hunter22');
});

it('hides a field that was given a secret, though it no longer holds the secret', () => {
  const screen = screenOf([field('Token', { text: 'hunter2' }), field('Name', { text: 'Ann' })]);
  const filter = filterOf([]);
  filter.entrust('hunter22', undefined, screen.elements[0]);
  const { elements } = filter.screen(screen, true).seen.screen;
  expect(elements.map(({ label, value }) => [label, value])).toEqual([
    ['Token', '[secret]'],
    ['Name', 'Ann'],
  ]);
});
