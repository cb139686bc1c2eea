import { expect, test } from 'vitest';
import { KnownValues } from './known-values';

test.each([40, 199, 200, 201, 3000])('a typed token of %i characters is kept out of the record, whole', (length) => {
  const token = 'eyJhbGc9.x_Y7-q'
    .repeat(200)
    .slice(0, length - 1)
    .concat('Z');
  const known = new KnownValues({ secrets: () => [] });
  known.addTyped(token);
  const said = `Open "app://in?token=${token}" now`;
  expect(known.hideFound(said, 'record')).toBe('Open "app://in?token=[redacted]" now');
  expect(known.hideFound(said, 'agent')).toBe(said);
});
