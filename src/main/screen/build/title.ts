import type { Rect } from '../../../shared/geometry';
import type { Screen } from '../model';
import { appBarDepth } from '../rects';
import { distinct, timeless } from '../wording';
import { hasPlainRole } from './drafts';
import { type Spot, takesTouch, textsOf } from './outline';

const TITLE_ID = /(?<!sub_?)title|collapsing_toolbar|(contact|conversation|chat)_name/i;

type Heading = Pick<Screen, 'title' | 'heading'>;

export function dialogTitle(spots: Spot[]): Heading {
  const texts = spots.filter((spot) => couldBeTitle(spot) && !takesTouch(spot.node));
  return { title: nameOf(texts.find(isNamedTitle) ?? texts[0]) };
}

export function pageTitle(spots: Spot[], screen: Rect): Heading {
  const texts = spots.filter((spot) => couldBeTitle(spot) && !spot.list?.node.collection);
  const bar = appBarDepth(screen);
  const atTop = texts.filter(({ node }) => node.bounds.y < screen.y + bar && node.bounds.height < 2 * bar);
  const fixed = atTop.filter((spot) => !spot.list);
  const named = fixed.find(isNamedTitle) ?? atTop.find(isNamedTitle);
  if (named) return { title: nameOf(named) };
  const loose = texts.filter((spot) => !isIcon(spot) && !inControl(spot));
  const guess =
    mostProminent(fixed.filter((spot) => !isIcon(spot))) ??
    spots.find(({ node }) => node.role === 'web' && textsOf(node).length > 0) ??
    loose.find((spot) => !scrolls(spot) && isNamedTitle(spot)) ??
    loose.find((spot) => !scrolls(spot) && spot.node.bounds.y < screen.y + screen.height / 2);
  return { title: nameOf(guess), heading: distinct([...fixed, loose[0]].map(nameOf)) };
}

function scrolls({ list }: Spot): boolean {
  return list?.node.scrollable === true;
}

function nameOf(spot: Spot | undefined): string {
  return spot ? (textsOf(spot.node)[0] ?? '') : '';
}

function couldBeTitle(spot: Spot): boolean {
  if (!hasPlainRole(spot.node) || spot.node.role === 'image' || !spot.visible) return false;
  if (spot.parent?.node.role === 'field') return false;
  return /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(timeless(nameOf(spot)));
}

function isNamedTitle({ node }: Spot): boolean {
  return TITLE_ID.test(node.id.slice(node.id.indexOf('/') + 1));
}

/** A description on something about as wide as it is tall names a picture, and is not written on the screen. */
function isIcon({ node }: Spot): boolean {
  return node.text === '' && node.bounds.width < node.bounds.height * 1.3;
}

function inControl(spot: Spot): boolean {
  for (let above: Spot | undefined = spot; above; above = above.parent) {
    if (takesTouch(above.node) && !above.holdsControls) return true;
  }
  return false;
}

/** A chat's name is often tappable, but so is "Cancel", so plain text goes first. An avatar's initials go last. */
function mostProminent(spots: Spot[]): Spot | undefined {
  const rank = (spot: Spot): number => (/^\p{Lu}{1,2}$/u.test(nameOf(spot)) ? 2 : Number(takesTouch(spot.node)));
  return spots.toSorted((a, b) => rank(a) - rank(b) || b.node.bounds.height - a.node.bounds.height)[0];
}
