import { intersection } from '../../../shared/geometry';
import { freeParts } from '../rects';
import { type Draft, hasPlainRole } from './drafts';

/** How many of the controls in front of one are tried as its cover. It keeps the work linear. */
const LOOKAHEAD = 48;

/** Leaves out what has nothing to read and nothing to touch. Some toolkits make every layout clickable. */
export function prune(drafts: Draft[]): Draft[] {
  const controls = drafts
    .filter(({ receiver }) => receiver?.visible)
    .sort((a, b) => (a.receiver?.z ?? 0) - (b.receiver?.z ?? 0));
  const buried = new Set(
    controls.filter(
      (draft, index) => isBlank(draft) && isBuried(draft, controls.slice(index + 1, index + 1 + LOOKAHEAD)),
    ),
  );
  return drafts.filter((draft) => !buried.has(draft) && !isIdleContainer(draft));
}

function isBlank({ element }: Draft): boolean {
  return hasPlainRole(element) && element.labels.length === 0 && !element.scrollable && element.checked === undefined;
}

function isBuried({ element }: Draft, inFront: Draft[]): boolean {
  const covers = inFront.map((other) => other.element.bounds).filter((bounds) => intersection(bounds, element.bounds));
  return covers.length > 0 && freeParts(element.bounds, covers).length === 0;
}

function isIdleContainer({ element, spot }: Draft): boolean {
  if (element.label !== '' || element.scrollable) return false;
  return element.role === 'list' || (element.role === 'web' && spot.children.some(({ node }) => node.role === 'web'));
}
