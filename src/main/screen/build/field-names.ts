import { digest } from '../digest';
import { coincide } from '../rects';
import type { Draft } from './drafts';
import { kindOf } from './identity';
import { textsOf } from './outline';
import type { Refs, SeenField } from './refs';

/** Bounds the search for a field's past. A form with more fields than this in view is not for a phone. */
const MOST_FIELDS = 100;

/**
 * The name that goes into each field's identity. A placeholder goes away once the field holds text, so a field
 * without a name takes the one that it had at the last read.
 */
export function nameFields(drafts: Draft[], scope: string, refs: Refs): Map<Draft, string> {
  const fields = new Map(
    drafts.filter(({ element }) => element.role === 'field').map((draft) => [draft, seen(draft, scope)]),
  );
  const now = [...fields.values()].slice(0, MOST_FIELDS);
  const isTaken = (old: SeenField): boolean => now.some(({ kind, name }) => kind === old.kind && name === old.name);
  for (const field of now.filter(({ name }) => name === '')) {
    const free = refs.fields.filter((old) => old.kind === field.kind && old.name !== '' && !isTaken(old));
    field.name = formerSelf(field, free)?.name ?? '';
  }
  refs.fields = now;
  return new Map([...fields].map(([draft, field]) => [draft, field.name]));
}

/** Of the texts inside a field only the first is its name: the rest are counters and error messages. */
function seen(draft: Draft, scope: string): SeenField {
  const { labels, value = '', bounds, focused } = draft.element;
  const name = textsOf(draft.spot.node).find((text) => labels.includes(text)) ?? labels[0];
  return {
    kind: JSON.stringify([scope, kindOf(draft)]),
    name: name === undefined ? '' : digest(name),
    valueDigest: value === '' ? '' : digest(value),
    bounds,
    focused,
  };
}

function formerSelf(field: SeenField, candidates: SeenField[]): SeenField | undefined {
  if (field.valueDigest === '' && !field.focused) return undefined;
  const likenesses: ((old: SeenField) => boolean)[] = [
    (old) => old.valueDigest !== '' && old.valueDigest === field.valueDigest,
    (old) => coincide(old.bounds, field.bounds),
    (old) => field.focused && old.focused,
    () => field.focused,
  ];
  return likenesses.map((isLike) => candidates.filter(isLike)).find((found) => found.length === 1)?.[0];
}
