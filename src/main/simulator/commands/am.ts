import { Exit, javaFailure, lines, type Program, readOptions, withVerbs } from '../shell/call';
import { type Android, remember } from '../system/android';
import { HELPER_APP } from '../system/packages';
import { instrument } from './automation';
import { describeIntent, entryOf, readIntent, resolveIntent } from './intents';

const FIRST_API_WITH_DOUBLES = 33;
const ALREADY_RUNNING = 'Warning: Activity not started, its current task has been brought to the front';
const ACCESSIBILITY = 'secure/enabled_accessibility_services';

/** Android also turns off the app's accessibility services, and nothing turns them on again. */
export function forceStop(android: Android, id: string): void {
  const others = android.settings
    .get(ACCESSIBILITY)
    ?.split(':')
    .filter((service) => !service.startsWith(`${id}/`));
  if (others) android.setSetting(ACCESSIBILITY, others.join(':'));
  const app = android.windowManager.app(id);
  if (app) android.windowManager.stop(app);
  if (id === HELPER_APP && android.automation?.args[0] === 'am') android.automation.kill();
}

function isInteger(value: string, bits: number): boolean {
  return /^-?\d+$/.test(value) && BigInt.asIntN(bits, BigInt(value)) === BigInt(value);
}

const EXTRAS = new Map<string, (value: string) => boolean>([
  ['--es', () => true],
  ['--ez', (value) => /^(t|true|f|false)$/i.test(value) || isInteger(value, 32)],
  ['--ei', (value) => isInteger(value, 32)],
  ['--el', (value) => isInteger(value, 64)],
  ['--ed', (value) => /^-?\d+(\.\d+)?$/.test(value)],
]);

/** Checks each extra's value against its type. No demo app reads one. */
function withoutExtras(android: Android, args: string[]): string[] {
  const at = args.findIndex((arg) => EXTRAS.has(arg));
  if (at < 0) return args;
  const [option = '', , value, ...rest] = args.slice(at);
  if (option === '--ed' && android.build.api < FIRST_API_WITH_DOUBLES)
    throw javaFailure('start', 'IllegalArgumentException: Unknown option: --ed');
  if (value === undefined)
    throw javaFailure('start', `IllegalArgumentException: Argument expected after "${args.at(-1)}"`);
  if (!EXTRAS.get(option)?.(value)) throw javaFailure('start', `NumberFormatException: For input string: "${value}"`);
  return [...args.slice(0, at), ...withoutExtras(android, rest)];
}

const start: Program = ({ android, args, out }) => {
  const intent = readIntent(withoutExtras(android, args), '-W');
  const [app] = resolveIntent(android, { ...intent, byDefault: true });
  out(lines(`Starting: ${describeIntent(intent)}`));
  if (!app && intent.activity)
    throw new Exit(1, `Error type 3\nError: Activity class {${intent.app}/${intent.activity}} does not exist.`);
  if (!app) throw new Exit(1, `Error: Activity not started, unable to resolve ${describeIntent(intent)}`);
  const { id, name } = app.facts;
  const state = android.windowManager.recent.includes(app) ? 'HOT' : 'COLD';
  if (state === 'HOT' && !intent.data) out(lines(ALREADY_RUNNING));
  remember(android.inputs, {
    route: 'shell',
    app: id,
    label: name,
    ...(intent.data ? { kind: 'url', text: intent.data } : { kind: 'launch' }),
  });
  android.logAs(undefined, 'I', 'ActivityTaskManager', `START u0 {cmp=${entryOf(app)}} from uid 2000`);
  if (intent.data && app === android.windowManager.named.browser) android.windowManager.openUrl(intent.data);
  else if (!android.faults.has('dies-at-launch')) android.windowManager.launch(app);
  return intent.given.has('-W')
    ? lines('Status: ok', `LaunchState: ${state}`, `Activity: ${entryOf(app)}`, 'Complete')
    : '';
};

const stop: Program = ({ android, args }) => {
  const [id] = readOptions(args, '', '--user').operands;
  if (!id) throw javaFailure('force-stop', 'IllegalArgumentException: Argument expected after "force-stop"');
  const app = android.windowManager.app(id);
  if (app) remember(android.inputs, { kind: 'stop', route: 'shell', app: id, label: app.facts.name });
  forceStop(android, id);
  return '';
};

/** It spares the apps on the screen. */
const kill: Program = ({ android: { windowManager }, args }) => {
  const app = windowManager.app(readOptions(args, '', '--user').operands[0] ?? '');
  if (app && app !== windowManager.front && app !== windowManager.beside) windowManager.stop(app);
  return '';
};

/** As on a phone, it completes whether or not anything came of it. */
const broadcast: Program = ({ android, args }) => {
  const intent = readIntent(args, '');
  const url = URL.parse(intent.data ?? '');
  if (intent.action === 'android.intent.action.MEDIA_SCANNER_SCAN_FILE' && url?.protocol === 'file:') {
    const path = decodeURIComponent(url.pathname);
    if (android.files.has(path)) android.scanned.add(path);
  }
  return lines(`Broadcasting: ${describeIntent(intent)}`, 'Broadcast completed: result=0');
};

export const am = withVerbs({
  broadcast,
  start,
  'force-stop': stop,
  kill,
  instrument,
  'get-current-user': () => '0\n',
});

/** Only as other tools use it: to send one event, which launches an app. */
export const monkey: Program = ({ android, args }) => {
  const [app] = resolveIntent(android, { ...readIntent(args, ''), action: 'android.intent.action.MAIN' });
  if (!app || !args.includes('-p')) throw new Exit(252, '** No activities found to run, monkey aborted.');
  remember(android.inputs, { kind: 'launch', route: 'shell', app: app.facts.id, label: app.facts.name });
  android.windowManager.launch(app);
  return lines('Events injected: 1');
};
