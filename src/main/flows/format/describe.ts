import { SECRET_PREFIX } from '../../../shared/flow';
import type { Action, Command, Press, Selector } from './commands';
import { OPPOSITE } from './commands';
import { soleVariable } from './template';
import type { Place } from './values';

export type AppName = (id: string) => string;

const PRESSES: Record<Press, string> = { tap: 'Tap', double: 'Double-tap', long: 'Press and hold' };
const TRAITS = ['enabled', 'checked', 'focused', 'selected'] as const;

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
  const { text, id, index } = selector;
  const name = text === undefined ? describeId(id ?? '') : describeText(text);
  // A pattern or a parameter could match anything, and then it is the id that picks the target.
  const isOpen = text !== undefined && (!plain(text)?.trim() || text.includes('${'));
  const notes = [
    isOpen && id !== undefined && describeId(id),
    index !== undefined && describeIndex(index),
    ...TRAITS.map((trait) => selector[trait] !== undefined && `${selector[trait] ? '' : 'not '}${trait}`),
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
      return step.clear ? `Erase the data of ${app} and open it` : `Open ${app}${step.stop ? ' afresh' : ''}`;
    case 'stop':
      return `Force ${app} to stop`;
    case 'tap':
      return `${PRESSES[step.press]} ${describeSelector(step.selector)}`;
    case 'tap-point':
      return `${PRESSES[step.press]} the point ${describePlace(step.point)}`;
    case 'type':
      return soleVariable(step.text)?.startsWith(SECRET_PREFIX)
        ? `Type the secret ${soleVariable(step.text)?.slice(SECRET_PREFIX.length)}`
        : `Type "${step.text}"`;
    case 'erase':
      return `Erase up to ${step.count} characters`;
    case 'key':
      return step.key === 'hide_keyboard' ? 'Hide the keyboard' : `Press ${step.key.replace('_', ' ')}`;
    case 'swipe':
      return `Swipe ${step.direction}${step.selector ? ` from ${describeSelector(step.selector)}` : ''}`;
    case 'stroke':
      return `Swipe from ${describePlace(step.start)} to ${describePlace(step.end)}`;
    case 'scroll-to':
      return `Scroll ${OPPOSITE[step.direction]} to ${describeSelector(step.selector)}`;
    case 'link':
      return `Open the link "${step.url}"`;
    case 'expect':
      return `Check that ${describeSelector(step.selector)} ${step.visible ? 'shows' : 'does not show'}`;
    case 'screenshot':
      return `Take the screenshot "${step.name}"`;
  }
}
