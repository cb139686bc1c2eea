import { SECRET_PREFIX } from '../../../shared/flow';
import { describeSettings } from '../../gate/describe';
import type { Action, Command, Of, Press } from './commands';
import { OPPOSITE } from './commands';
import { type Selector, STATES } from './selector';
import { soleVariable } from './template';
import type { Place } from './values';

export type AppName = (id: string) => string;

const PRESSES: Record<Press, string> = { tap: 'Tap', double: 'Double-tap', long: 'Press and hold' };
const RELATIONS = {
  below: 'below',
  above: 'above',
  leftOf: 'left of',
  rightOf: 'right of',
  childOf: 'inside',
  containsChild: 'holding',
  containsDescendants: 'holding',
} as const;
const MODES = { airplaneMode: 'airplane mode', darkMode: 'dark mode' };

const ORDINALS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };

/** The text that a pattern stands for, if it is plain text with its signs escaped. */
function plain(pattern: string): string | undefined {
  return /^(?:[^\\.*+?()[\]|^]|\\\W)*$/.test(pattern) ? pattern.replace(/\\(\W)/g, '$1') : undefined;
}

function describeText(pattern: string): string {
  const part = plain(/^\.\*(.+)\.\*$/s.exec(pattern)?.[1] ?? '');
  return part ? `text that contains "${part}"` : `"${plain(pattern) ?? pattern}"`;
}

/** An id as words, which are not quoted, since the phone may show others. A pattern is given as it is written. */
function describeId(pattern: string): string {
  const id = /^(?:[\w.\\]+:id\/)?(\p{L}[\p{L}\p{N}_-]*)$/u.exec(pattern)?.[1];
  if (!id) return `the item with the id "${plain(pattern) ?? pattern}"`;
  const words = id.replace(/(?<=\p{Ll})(?=\p{Lu})|[_-]+/gu, ' ').trim();
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

function describeIndex(index: number): string {
  const place = index < 0 ? -index : index + 1;
  const ordinal = `${place}${ORDINALS[new Intl.PluralRules('en', { type: 'ordinal' }).select(place)] ?? 'th'}`;
  if (index >= 0) return `the ${ordinal}`;
  return index === -1 ? 'the last' : `the ${ordinal} from last`;
}

export function describeSelector(selector: Selector): string {
  const { text, id, index, width, height, traits = [] } = selector;
  const name = text === undefined ? (id === undefined ? 'an item' : describeId(id)) : describeText(text);
  // A pattern or a parameter could match anything, and then it is the id that picks the target.
  const isOpen = text !== undefined && (!plain(text)?.trim() || text.includes('${'));
  const notes = [
    isOpen && id !== undefined && describeId(id),
    index !== undefined && describeIndex(index),
    ...STATES.map((state) => selector[state] !== undefined && `${selector[state] ? '' : 'not '}${state}`),
    width !== undefined && `${width} wide`,
    height !== undefined && `${height} high`,
    ...traits.map((trait) => (trait === 'square' ? trait : `with ${trait.replace('-', ' ')}`)),
    ...Object.entries(RELATIONS).flatMap(([key, words]) =>
      [selector[key as keyof typeof RELATIONS] ?? []].flat().map((other) => `${words} ${describeSelector(other)}`),
    ),
  ].filter(Boolean);
  return notes.length > 0 ? `${name} (${notes.join(', ')})` : name;
}

function describePlace({ x, y, percent }: Place): string {
  return percent ? `${x}%, ${y}%` : `${x}, ${y}`;
}

/** From what the step does and never from its `label`, which could say anything. */
export function describeStep(step: Command, appId: string, appName: AppName = (id) => id): string {
  const id = ('app' in step && step.app) || appId;
  return `${describeAction(step, id.includes('${') ? id : appName(id))}${step.optional ? ', if it can' : ''}`;
}

function describeAction(step: Action, app: string): string {
  switch (step.kind) {
    case 'launch':
      return describeLaunch(step, app);
    case 'kill':
      return `End the process of ${app}`;
    case 'clear':
      return `Erase the data of ${app}`;
    case 'clear-keychain':
      return 'Clear the keychain';
    case 'permissions':
      return `Set the permissions of ${app} (${describePermissions(step.permissions)})`;
    case 'stop':
      return `Force ${app} to stop`;
    case 'tap':
      return describeTap(step);
    case 'type-random':
      return `Type a random ${step.what}`;
    case 'copy':
      return `Copy the text of ${describeSelector(step.selector)}`;
    case 'set-copied':
      return `Copy "${step.text}"`;
    case 'paste':
      return 'Type the copied text';
    case 'type':
      return soleVariable(step.text)?.startsWith(SECRET_PREFIX)
        ? `Type the secret ${soleVariable(step.text)?.slice(SECRET_PREFIX.length)}`
        : `Type "${step.text}"`;
    case 'erase':
      return `Erase up to ${step.count} characters`;
    case 'key':
      return step.key === 'hide_keyboard' ? 'Hide the keyboard' : `Press ${step.key.replaceAll('_', ' ')}`;
    case 'swipe':
      return `Swipe ${step.direction}${step.selector ? ` from ${describeSelector(step.selector)}` : ''}`;
    case 'stroke':
      return `Swipe from ${describePlace(step.start)} to ${describePlace(step.end)}`;
    case 'scroll-to':
      return `Scroll ${OPPOSITE[step.direction]} to ${describeSelector(step.selector)}`;
    case 'link':
      return `Open the link "${step.url}"${step.browser ? ' in the browser' : ''}`;
    case 'expect':
      return `Check that ${describeSelector(step.selector)} ${step.visible ? 'shows' : 'does not show'}${step.gone ? `, and ${describeSelector(step.gone)} does not` : ''}`;
    case 'screenshot':
      return `Take the screenshot "${step.name}"`;
    case 'expect-screenshot':
      return `Check that ${step.selector ? describeSelector(step.selector) : 'the screen'} looks like "${step.name}"`;
    case 'settle':
      return 'Wait for the screen to be still';
    case 'settings':
      return describeSettings(step.settings);
    case 'toggle':
      return `Switch ${MODES[step.mode]} on or off`;
    case 'expect-dark':
      return `Check that dark mode is ${step.dark ? 'on' : 'off'}`;
    case 'travel':
      return `Move the location through ${step.points.map((at) => `${at.latitude}, ${at.longitude}`).join('; ')}`;
    case 'media':
      return `Add ${step.files.map((file) => `"${file}"`).join(', ')} to the phone`;
    case 'recording':
      return `${step.action === 'start' ? 'Start' : 'Stop'} recording the screen`;
  }
}

function describePermissions(permissions: Record<string, string>): string {
  return Object.entries(permissions)
    .map(([name, value]) => `${name}: ${value}`)
    .join(', ');
}

function describeLaunch(step: Of<'launch'>, app: string): string {
  const opening = step.clear ? `Erase the data of ${app} and open it` : `Open ${app}${step.stop ? ' afresh' : ''}`;
  const notes = [
    step.clearKeychain && 'the keychain cleared',
    step.permissions && `permissions (${describePermissions(step.permissions)})`,
    ...(step.arguments ?? []).map(({ name, value }) => `${name}=${value}`),
  ].filter(Boolean);
  return notes.length > 0 ? `${opening}, with ${notes.join(', ')}` : opening;
}

function describeTap({ press, selector, point, times }: Of<'tap'>): string {
  const parts = [point && `the point ${describePlace(point)}`, selector && describeSelector(selector)];
  const repeats = press === 'tap' && times > 1 ? ` ${times} times` : '';
  return `${PRESSES[press]} ${parts.filter(Boolean).join(' of ')}${repeats}`;
}
