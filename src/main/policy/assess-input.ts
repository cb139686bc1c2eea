import type { Case } from '../../shared/case';
import type { Element, Screen } from '../screen/model';
import type { ActionOf, SecretTerms } from './action';
import { isKind } from './apps';
import { rowOwner } from './privacy/app-pages';
import { controlRisk, isTelling, UNKNOWN_TARGET } from './risk/control';
import { isAddressBar, keyRisk, typingRisk } from './risk/keys';
import { scrollsOnly, swipeRisk, touchedBySwipe } from './risk/swipe';
import { wrappedBy } from './risk/wrappers';
import { settingsDoubt, settingsRefusal } from './settings';
import { matchesAny } from './text';
import { addressHost } from './url';

type Input = ActionOf<'tap' | 'swipe' | 'type' | 'press'>;
type Findings = Pick<Case, 'effect' | 'why' | 'app' | 'target' | 'url' | 'refusal' | 'doubt'>;

/** `aim` is absent for input that activates nothing, and empty where its target is unknown. */
interface Reading {
  risk?: string;
  aim?: Element[];
  /** Set where it may also reach something that is not on the screen yet. */
  andMore?: true;
}

const SECOND_TAP = 'The second tap lands on whatever the first one brings up.';

export function assessInput(input: Input, screen: Screen): Findings {
  const { risk: seen, aim, andMore } = read(input, screen);
  // A label says little until it is known whose it is.
  const risk = seen ?? (aim && !screen.state.app ? UNKNOWN_TARGET : undefined);
  const secret = input.kind === 'type' && input.secret ? secretFindings(input.secret, input.field, screen) : {};
  return {
    effect: risk ? 'consequential' : 'interact',
    why: risk ? [risk] : [],
    app: (aim && rowOwner(aim, screen)?.id) ?? appUnder(input, screen),
    target: aim && { labels: aim.flatMap(labelsOf), identity: aim[0]?.identity, andMore },
    url: typedUrl(input),
    refusal: settingsRefusal(screen, aim ?? []) ?? secret.refusal,
    doubt: secret.doubt ?? (aim && settingsDoubt(screen, andMore ? undefined : aim[0])),
  };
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
      const { element } = input.target;
      const reading = { risk: controlRisk(element, screen), aim: reached(element, screen) };
      const staysPut = element && (!element.control || (element.role === 'field' && element.focused));
      return input.count === 1 || staysPut ? reading : { ...reading, risk: reading.risk ?? SECOND_TAP, andMore: true };
    }
    case 'swipe': {
      const risk = swipeRisk(input, screen);
      return !risk && scrollsOnly(input, screen) ? {} : { risk, aim: touchedBySwipe(input, screen) };
    }
    case 'type':
      return { risk: typingRisk(input, screen), aim: reached(input.field, screen) };
    case 'press': {
      const risk = keyRisk(input, screen);
      return risk || input.key === 'enter' ? { risk, aim: reached(input.focused, screen) } : {};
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
  const unknown = shownHost(screen) ? '' : ' Its address is not showing.';
  return browser ? { doubt: `In a browser, any site could be asking for this secret.${unknown}` } : {};
}

function typedUrl(input: Input): Case['url'] {
  let text = '';
  if (input.kind === 'type' && input.field && isAddressBar(input.field)) text = input.text;
  if (input.kind === 'press' && input.key === 'enter' && input.focused && isAddressBar(input.focused)) {
    text = input.focused.value ?? '';
  }
  const host = addressHost(text);
  return host ? { scheme: 'https', host, typed: true } : undefined;
}

/** The host in a browser's address bar, for the card that asks about a secret. It comes from the phone. */
export function shownHost(screen: Screen): string | undefined {
  const bar = screen.elements.find(isAddressBar);
  return bar && addressHost(bar.value || bar.label);
}
