import { fold } from '../../shared/fold';
import type { Element, Screen } from './model';
import { distinct } from './wording';

/** What stands in place of a text that holds a secret. */
export const HIDDEN = '[secret]';

/**
 * Hides every text that holds one of `values`, also where the app has changed its case, spaced it or split it up.
 * `alsoMask` picks elements to hide whatever they hold, such as a field in which a secret was edited.
 * It gives `screen` itself if there is nothing to hide.
 */
export function maskSecrets(screen: Screen, values: string[], alsoMask?: (element: Element) => boolean): Screen {
  const secrets = distinct(values.map(bare));
  const picked = alsoMask ? screen.elements.filter(alsoMask) : [];
  if (secrets.length + picked.length === 0) return screen;
  let hidAny = false;
  const holdsSecret = (text: string): boolean => {
    const plain = bare(text);
    return secrets.some((secret) => plain.includes(secret));
  };
  const pieces = new Set([...piecesOfSecrets(screen.elements, secrets), ...picked]);
  const split = screen.elements.filter(({ labels }) => holdsSecret(labels.join('')) && !labels.some(holdsSecret));
  const pieceTexts = new Set([...pieces, ...split].flatMap(({ labels, role }) => (role === 'field' ? [] : labels)));
  const hide = (text: string): string => {
    if (!holdsSecret(text) && !text.split(', ').some((part) => pieceTexts.has(part))) return text;
    hidAny = true;
    return HIDDEN;
  };
  const hideAll = (texts: string[]): string[] => {
    const each = texts.map(hide);
    return holdsSecret(each.join('')) ? [hide(each.join(''))] : each;
  };
  const masked: Screen = {
    ...screen,
    elements: screen.elements.map((element) => maskElement(element, pieces.has(element), holdsSecret, hide)),
    title: hide(screen.title),
  };
  if (screen.dialog) masked.dialog = hideAll(screen.dialog);
  if (screen.heading) masked.heading = hideAll(screen.heading);
  return hidAny || masked.elements.some((element) => element.masked) ? masked : screen;
}

/** Without what an app may put between characters, unless there is nothing else. */
function bare(text: string): string {
  return fold(text).replace(/[\s,-]/g, '') || text.trim();
}

function shownBy({ value, labels }: Element): string {
  return value || labels.join('');
}

/** The neighbours that spell a secret between them, as the boxes of a PIN do. */
function piecesOfSecrets(elements: Element[], secrets: string[]): Set<Element> {
  const texts = elements.map((element) =>
    element.control && element.role !== 'field' ? '\n' : bare(shownBy(element)),
  );
  const pieces = new Set<Element>();
  for (const secret of secrets) {
    texts.forEach((text, first) => {
      if (text === '' || !secret.startsWith(text)) return;
      let [spelled, end] = [text, first + 1];
      while (spelled !== secret && secret.startsWith(spelled) && end < texts.length) spelled += texts[end++];
      if (spelled === secret && end > first + 1) for (const element of elements.slice(first, end)) pieces.add(element);
    });
  }
  return pieces;
}

function maskElement(
  element: Element,
  isPiece: boolean,
  holdsSecret: (text: string) => boolean,
  hide: (text: string) => string,
): Element {
  const inValue = Boolean(element.value) && (isPiece || holdsSecret(element.value ?? ''));
  const inLabels =
    (isPiece && element.role !== 'field') || [element.labels.join(''), ...element.labels].some(holdsSecret);
  const masked = { ...element, id: holdsSecret(element.id) ? '' : element.id };
  if (element.context) masked.context = hide(element.context);
  if (inValue) masked.value = HIDDEN;
  if (inLabels) {
    const each = element.labels.map(hide);
    masked.labels = isPiece || holdsSecret(each.join('')) ? [HIDDEN] : distinct(each);
    masked.label = masked.labels.includes(element.label) ? element.label : masked.labels.join(', ');
  }
  if (inValue || inLabels) masked.masked = true;
  return masked;
}
