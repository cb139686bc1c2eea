import type { Case } from '../../shared/case';
import { contains, type Point } from '../../shared/geometry';
import type { Element, Screen } from '../screen/model';
import { type ActionOf, activatesFocus, type SecretTerms } from './action';
import { isKind } from './apps';
import { rowOwner } from './privacy/app-pages';
import { controlHazards, isTelling, linkHazards } from './risk/control';
import { type Hazard, kindsOf, UNKNOWN_TARGET } from './risk/hazard';
import { isAddressBar, keyHazards, typingHazards } from './risk/keys';
import { leavesOrder, showsOrder } from './risk/money';
import { isDoubtful } from './risk/pictured';
import { fingersOf, scrollsOnly, swipeHazards, touchedBySwipe } from './risk/swipe';
import { wrappedBy } from './risk/wrappers';
import { settingsDoubt, settingsRefusal } from './settings';
import { matchesAny } from './text';
import { addressHost } from './url';

type Input = ActionOf<'tap' | 'swipe' | 'type' | 'press'>;
type Findings = Pick<Case, 'effect' | 'kinds' | 'why' | 'app' | 'target' | 'url' | 'page' | 'refusal' | 'doubt'>;

/** `aim` is absent for input that activates nothing, and empty where its target is unknown. */
interface Reading {
  hazards: Hazard[];
  aim?: Element[];
  /** Set where it may also reach something that is unknown, or not on the screen yet. */
  andMore?: true;
}

const COVERED =
  "That part of the screen is covered, since it may be a blocked app's. Use the rest of the screen, or call ask_human.";
const BESIDE_TOTAL: Hazard = { kind: 'unknown', why: 'The screen shows a sum to pay.' };
const SECOND_TAP: Hazard = { kind: 'unknown', why: 'The second tap lands on whatever the first one brings up.' };

export function assessInput(input: Input, screen: Screen, limitsSpending = false): Findings {
  const { hazards: seen, aim, andMore } = read(input, screen);
  // A label says little until it is known whose it is.
  const hazards = aim && !screen.state.app ? [...seen, UNKNOWN_TARGET] : [...seen];
  // No list holds every word that a shop may put on its last button, so a limit cannot rest on the words.
  if (limitsSpending && aim && !isClear(input, seen, aim[0], screen) && showsOrder(aim[0], screen))
    hazards.push(BESIDE_TOTAL);
  const secret = input.kind === 'type' && input.secret ? secretFindings(input.secret, input.field, screen) : {};
  return {
    effect: hazards.length > 0 ? 'consequential' : 'interact',
    kinds: kindsOf(hazards),
    why: reasonsFor(hazards),
    app: (aim && rowOwner(aim, screen)?.id) ?? appUnder(input, screen),
    target: aim && { labels: aim.flatMap(labelsOf), identity: aim[0]?.identity, andMore },
    url: typedUrl(input),
    page: pageUnder(input, screen),
    refusal: touchesCovered(input, screen) ? COVERED : (settingsRefusal(screen, aim ?? []) ?? secret.refusal),
    doubt: secret.doubt ?? (aim && settingsDoubt(screen, andMore ? undefined : aim[0])),
  };
}

/** Whether it only fills in a form or leaves the page. One that is known to pay needs no guess either. */
function isClear(input: Input, hazards: Hazard[], element: Element | undefined, screen: Screen): boolean {
  if (kindsOf(hazards).includes('pay')) return true;
  if (!element) return false;
  if (element.role === 'field') return input.kind === 'tap' || hazards.length === 0;
  return hazards.length === 0 && (element.checked !== undefined || leavesOrder(element, screen));
}

/** The first reason for each kind. */
function reasonsFor(hazards: Hazard[]): string[] {
  const firsts = hazards.filter(({ kind }, index) => hazards.findIndex((each) => each.kind === kind) === index);
  return [...new Set(firsts.map(({ why }) => why))];
}

/** In split screen, that need not be the app with the focus. */
function appUnder(input: Input, { state }: Screen): string | undefined {
  const element = 'target' in input ? input.target.element : input.kind === 'type' ? input.field : undefined;
  const window = element && state.windows.find(({ kind, app }) => kind === 'app' && app === element.app);
  return state.app ? window?.app || state.app : undefined;
}

function read(input: Input, screen: Screen): Reading {
  switch (input.kind) {
    case 'tap': {
      const { element, link } = input.target;
      const hazards = [...controlHazards(element, screen), ...linkHazards(link)];
      const reading: Reading = { hazards, aim: reached(element, screen) };
      if (element && isDoubtful(element, screen)) reading.andMore = true;
      const staysPut =
        element && !element.pictured && !link && (!element.control || (element.role === 'field' && element.focused));
      return input.count === 1 || staysPut ? reading : { ...reading, hazards: [...hazards, SECOND_TAP], andMore: true };
    }
    case 'swipe': {
      const fingers = fingersOf(input).filter(
        (finger) => swipeHazards(finger, screen).length > 0 || !scrollsOnly(finger, screen),
      );
      if (fingers.length === 0) return { hazards: [] };
      const aims = fingers.map((finger) => touchedBySwipe(finger, screen));
      const hazards = fingers.flatMap((finger) => swipeHazards(finger, screen));
      const isPartlyKnown = aims.some((aim) => aim.length === 0) && aims.some((aim) => aim.length > 0);
      return { hazards, aim: [...new Set(aims.flat())], ...(isPartlyKnown && { andMore: true }) };
    }
    case 'type':
      return { hazards: typingHazards(input, screen), aim: reached(input.field, screen) };
    case 'press': {
      const hazards = keyHazards(input, screen);
      return hazards.length > 0 || activatesFocus(input.key)
        ? { hazards, aim: reached(input.focused, screen) }
        : { hazards };
    }
  }
}

function reached(element: Element | undefined, screen: Screen): Element[] {
  return element && isTelling(element) ? [element, ...wrappedBy(element, screen)] : [];
}

/** A field is known for what it is even with no name, so it gives an empty label and not none. */
function labelsOf({ label, labels, role }: Element): string[] {
  if (role === 'field' && labels.length === 0) return [''];
  return (labels.length > 0 ? labels : [label]).filter((text) => /[\p{L}\p{N}]/u.test(text));
}

function secretFindings(secret: SecretTerms, field: Element | undefined, screen: Screen): Partial<Findings> {
  const apps = [screen.state.app, field?.app || screen.state.app];
  if (!apps.every((app) => app && matchesAny(secret.apps, app))) {
    return { refusal: 'The person has not allowed that secret in this app.' };
  }
  if (!field) return { refusal: 'A secret is typed only into a field that can be identified.' };
  if (!field.password && !secret.anyField) return { refusal: 'That secret is typed only into password fields.' };
  const browser = isKind('browser', screen.state.app) || screen.elements.some(isAddressBar);
  const unknown = screen.site ? '' : ' Its address is not showing.';
  return browser ? { doubt: `In a browser, any site could be asking for this secret.${unknown}` } : {};
}

function addressBarOf(input: Input): Element | undefined {
  const field = input.kind === 'type' ? input.field : input.kind === 'press' ? input.focused : input.target.element;
  return field && isAddressBar(field) ? field : undefined;
}

function typedUrl(input: Input): Case['url'] {
  const bar = addressBarOf(input);
  const entered = input.kind === 'press' && activatesFocus(input.key) ? bar?.value : undefined;
  const host = bar && addressHost(input.kind === 'type' ? input.text : (entered ?? ''));
  return host ? { scheme: 'https', host, typed: true } : undefined;
}

/** The address bar leads anywhere, so what a rule allows on the page does not extend to it. */
function pageUnder(input: Input, { page }: Screen): Case['page'] {
  const bar = addressBarOf(input);
  if (!page || !bar) return page;
  const completed =
    input.kind === 'type' && !input.clear && bar.focused && bar.value && addressHost(bar.value + input.text);
  return {
    hosts: completed ? [...page.hosts, completed] : page.hosts,
    match: page.match === 'exact' ? 'likely' : page.match,
  };
}

/** A scroll that Chaperone placed activates nothing, and the home screen could not be paged without it. */
function touchesCovered(input: Input, { covered = [] }: Screen): boolean {
  const isCovered = (point: Point | undefined): boolean =>
    point !== undefined && covered.some((rect) => contains(rect, point));
  switch (input.kind) {
    case 'tap':
      return isCovered(input.target.point);
    case 'swipe':
      if (input.holdMs > 0) return isCovered(input.target.point) || isCovered(input.to);
      return !input.scroll && fingersOf(input).some(({ target }) => isCovered(target.point));
    case 'type':
      return input.field ? isCovered(input.point) : covered.length > 0;
    case 'press':
      // The focus may be on what was cut out.
      return activatesFocus(input.key) && !input.focused && covered.length > 0;
  }
}
