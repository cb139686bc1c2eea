import type { Point } from '../../../shared/geometry';
import { type Call, Exit, javaFailure, type Program, since, wait, withVerbs } from '../shell/call';
import { hasKeys, parseKey } from '../system/key-codes';

const DRAG_HOLD_MS = 400;
const DEFAULT_MOVE_MS = 300;

export const NO_INJECTION =
  'Injecting input events requires the caller (or the source of the instrumentation, if any) to have the INJECT_EVENTS permission.';

function numberAt({ args, process }: Call, index: number, form = /^-?\d+(\.\d+)?$/): number {
  const word = args[index];
  const verb = process.args[1] ?? '';
  if (word === undefined)
    throw javaFailure(verb, `IllegalArgumentException: Argument expected after "${args.at(-1) ?? verb}"`);
  if (!form.test(word)) throw javaFailure(verb, `NumberFormatException: For input string: "${word}"`);
  return Number(word);
}

function pointAt(call: Call, index: number): Point {
  return { x: numberAt(call, index), y: numberAt(call, index + 1) };
}

/** Unlike the two points before it, it must be a whole number. */
function durationOf(call: Call): number {
  return call.args.length > 4 ? numberAt(call, 4, /^-?\d+$/) : DEFAULT_MOVE_MS;
}

/** The gesture's duration is simulated and not waited for. Set a latency to make the command slow. */
function gesture(call: Call, from: Point, to: Point, restMs: number, moveMs: number): undefined {
  const { touchscreen } = call.android;
  touchscreen.down(from, 0);
  touchscreen.move(to, restMs);
  touchscreen.up(to, restMs + moveMs, 'shell');
}

/** Its duration counts from the touch, so one that the long press uses up never moves the finger. */
const draganddrop: Program = (call) => {
  const [from, to, moveMs] = [pointAt(call, 0), pointAt(call, 2), durationOf(call) - DRAG_HOLD_MS];
  return gesture(call, from, moveMs > 0 ? to : from, DRAG_HOLD_MS, Math.max(0, moveMs));
};

/** Only the first argument is typed, so text that was not quoted loses all after its first space. */
const text: Program = ({ android, args: [typed] }) => {
  if (typed === undefined) throw javaFailure('text', 'IllegalArgumentException: Argument expected after "text"');
  if (!hasKeys(typed)) throw javaFailure('text', 'NullPointerException: Attempt to get length of null array');
  android.keys.type(typed.replaceAll('%s', ' '), 'shell');
  return '';
};

const keyevent: Program = ({ android, args: keys }) => {
  if (keys.length === 0) throw javaFailure('keyevent', 'IllegalArgumentException: Argument expected after "keyevent"');
  for (const key of keys) android.keys.press(parseKey(key), 'shell');
  return '';
};

const keycombination: Program = ({ android, args }) => {
  if (args.length < 2)
    throw javaFailure('keycombination', 'IllegalArgumentException: keycombination requires at least 2 keycodes');
  android.keys.press(args.map((key) => parseKey(key).replace(/^(CTRL|SHIFT)_.*/, '$1')).join('+'), 'shell');
  return '';
};

const inject = withVerbs({
  tap: (call) => gesture(call, pointAt(call, 0), pointAt(call, 0), 0, 0),
  swipe: (call) => gesture(call, pointAt(call, 0), pointAt(call, 2), 0, durationOf(call)),
  draganddrop,
  text,
  keyevent,
  keycombination: since(33, keycombination, new Exit(1, 'Error: Unknown command: keycombination')),
});

export const input: Program = async (call) => {
  if (call.android.faults.has('no-injection'))
    throw javaFailure(call.args[0] ?? '', `SecurityException: ${NO_INJECTION}`);
  await inject(call);
  if (call.android.faults.has('hang-after-input')) await wait(Infinity, call.signal);
  return '';
};
