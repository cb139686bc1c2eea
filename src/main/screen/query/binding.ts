import type { Fact } from '../../../shared/session';
import { digest } from '../digest';
import type { Element, Screen } from '../model';
import { shownId } from '../render/line';
import { quote, shorten, timeless } from '../wording';
import { amountsIn, figuresIn } from './amounts';

/** In the order in which they are reported. */
const CHANGES = {
  app: 'Another app is in front.',
  shape: 'The screen has been rotated or resized.',
  dialog: 'The dialog has changed.',
  title: "The screen's title has changed.",
  target: 'The target has changed.',
  window: 'Another window has the focus.',
  elements: 'What is on the screen has changed.',
  fields: 'The text in a field has changed.',
  amounts: 'An amount or another number on the screen has changed.',
  choices: 'An option on the screen has been switched.',
  context: 'The text beside the target has changed.',
  masked: 'A text that holds a secret has changed.',
};

type Aspect = keyof typeof CHANGES;

/** What an approval depends on. */
export interface Binding {
  /** Salted digests, comparable within this process. */
  aspects: Partial<Record<Aspect, string>>;
  /** What a consequential approval binds, for its card. */
  facts: Fact[];
}

export function bind(screen: Screen, element: Element | undefined, consequential: boolean): Binding {
  const { app, size, rotation, focus } = screen.state;
  const aspects: Binding['aspects'] = {
    app: digest(app),
    shape: digest(size.width, size.height, rotation),
    target: digest(element?.identity, element?.checked, element?.password),
  };
  if (!element) {
    aspects.window = digest(focus);
    aspects.elements = digest(screen.elements.map(({ identity, control, bounds }) => [identity, control && bounds]));
  }
  if (!consequential) return { aspects, facts: [] };
  return { aspects: { ...aspects, ...contentAspects(screen, element) }, facts: factsOf(screen, element) };
}

/** Why an approval given on `before` is void, if it is. */
export function bindingChange(before: Binding, now: Binding): string | undefined {
  const changed = (Object.keys(CHANGES) as Aspect[]).find(
    (aspect) => aspect in before.aspects && aspect in now.aspects && before.aspects[aspect] !== now.aspects[aspect],
  );
  if (changed) return CHANGES[changed];
  const asStrict = Object.keys(before.aspects).length === Object.keys(now.aspects).length;
  return asStrict ? undefined : 'The action no longer carries the same risk.';
}

function contentAspects(screen: Screen, element: Element | undefined): Binding['aspects'] {
  const { elements, title, heading = [], dialog } = screen;
  return {
    dialog: digest(dialog?.map(timeless)),
    title: digest([title, ...heading].map(timeless)),
    fields: digest(filledFields(screen).map(({ identity, value }) => [identity, value])),
    amounts: digest(figuresIn(elements)),
    choices: digest(elements.filter(({ checked }) => checked).map(({ identity }) => identity)),
    context: digest(timeless(element?.context ?? '')),
    masked: digest(screen.maskedDigest),
  };
}

function filledFields(screen: Screen): Element[] {
  return screen.elements.filter(({ value }) => value);
}

function factsOf(screen: Screen, element: Element | undefined): Fact[] {
  const fields = filledFields(screen).map((field) => {
    const name = shorten(field.label, 60) || shownId(field);
    return { label: name ? `Field ${quote(name)}` : 'Field', value: field.value ?? '' };
  });
  const facts = [
    { label: 'Screen', value: screen.dialog ? '' : screen.title },
    { label: 'Dialog', value: screen.dialog?.join(' · ') ?? '' },
    { label: 'Beside', value: screen.dialog ? '' : shorten(element?.context ?? '', 200) },
    ...fields,
    { label: 'Amounts', value: amountsIn(screen.elements).join(' · ') },
  ];
  return facts.filter(({ value }) => value !== '');
}
