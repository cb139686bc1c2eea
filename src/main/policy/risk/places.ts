import type { Element, Screen } from '../../screen/model';
import { gapBetween } from '../../screen/rects';
import { hasWords } from '../../screen/wording';
import { idSays } from './ids';
import { read } from './label';
import { VOCABULARY } from './vocabulary';
import { isWithin } from './wrappers';

/** As shares of the screen's short side: about 2 dp, a status bar, and the corner that holds Back. */
const HAIRLINE = 0.005;
const STATUS_BAR = 0.1;
const CORNER = { width: 0.17, height: 0.3 };
/** As a share of the same side: lower than any button. */
const TALLEST_STARS = 0.07;
const FEWEST_TOOLS = 5;
const AVERAGE_RATING = /^[0-5][.,]\d$/;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

/**
 * Whether where an unlabelled control stands shows that it commits nothing. An icon at the end of a row or of a
 * toolbar never does: it could as well be a bin as a menu.
 */
export function isRoutineByPlace(element: Element, screen: Screen): boolean {
  const { width, height } = screen.state.size;
  const side = Math.min(width, height);
  const box = element.bounds;
  const spans = box.width >= width * 0.9;
  const isDivider = spans && box.height <= side * HAIRLINE;
  const isUnderStatusBar = spans && box.y + box.height <= side * STATUS_BAR;
  const isWallpaper = spans && box.height >= height / 2 && screen.state.surface === 'launcher';
  const isInCorner = box.x + box.width <= side * CORNER.width && box.y + box.height <= side * CORNER.height;
  return (
    isDivider ||
    isUnderStatusBar ||
    isWallpaper ||
    (isInCorner && isBack(element, screen)) ||
    (box.height <= side * TALLEST_STARS && isStars(element, screen)) ||
    isEditorTool(element, screen)
  );
}

/** Where text runs from right to left, that corner holds the page's action instead. A list's first row may reach it too. */
function isBack(element: Element, screen: Screen): boolean {
  const { role, bounds } = element;
  const { dialog, elements } = screen;
  const isBefore = (other: Element): boolean =>
    other.control && other.bounds.x + other.bounds.width <= bounds.x && gapBetween(bounds, other.bounds) < 0;
  if (elements.some(isBefore) || isWithin(element, screen, ({ row }) => row)) return false;
  const labels = elements.map(({ label }) => label).join('');
  return (role === 'button' || role === 'image') && !dialog && hasWords(labels) && !RIGHT_TO_LEFT.test(labels);
}

/** The strip of stars beside an average such as 4.2. */
function isStars({ bounds }: Element, { elements }: Screen): boolean {
  const isStrip = bounds.width > bounds.height * 3 && bounds.width < bounds.height * 6;
  const isBeside = (other: Element): boolean =>
    AVERAGE_RATING.test(other.label) && gapBetween(bounds, other.bounds) < bounds.height / 2;
  return isStrip && elements.some(isBeside);
}

/** One of a strip of like icons under a text editor, for photos, emoji and so on. Send would stand at one of its ends. */
function isEditorTool({ id, bounds }: Element, { elements }: Screen): boolean {
  const strip = elements.filter(
    (other) => other.id === id && other.bounds.y === bounds.y && other.bounds.width === bounds.width,
  );
  const isInside = strip.some((other) => other.bounds.x < bounds.x) && strip.some((other) => other.bounds.x > bounds.x);
  const fields = elements.filter(({ role }) => role === 'field');
  // A lone field that is not being typed in may be a search box, whatever its name.
  const written = fields.filter((field) => !idSays('search', field.id) && !VOCABULARY.search.has(read(field.label)));
  const isEditor = written.length > 1 || written.some(({ focused }) => focused);
  const isUnderEditor = isEditor && fields.every((field) => field.bounds.y + field.bounds.height <= bounds.y);
  return id !== '' && strip.length >= FEWEST_TOOLS && isInside && isUnderEditor;
}

/** An icon's label on the home screen is an app's name, even if that is "Pay" or "Call". Its menu's items have ids. */
export function isAppIcon({ id, role, bounds, labels, pictured }: Element, { state, dialog }: Screen): boolean {
  const isTile = bounds.width < bounds.height * 1.5 && bounds.width < state.size.width / 3;
  return (
    state.surface === 'launcher' &&
    !dialog &&
    !pictured &&
    role === 'text' &&
    id === '' &&
    labels.length === 1 &&
    isTile
  );
}
