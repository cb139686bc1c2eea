import type { Change, Fact } from './session';

/** A change on screen as labelled lines. */
export function changeFacts({ before, after }: Change): Fact[] {
  if (before === undefined) return after === undefined ? [] : [{ label: 'Added', value: after }];
  if (after === undefined) return [{ label: 'Removed', value: before }];
  return [
    { label: 'Was', value: before },
    { label: 'Now', value: after },
  ];
}
