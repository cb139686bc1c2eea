import { z } from 'zod';
import { KEYS } from '../../../shared/device';
import { PlainError } from '../../../shared/errors';
import { directionOf } from '../../../shared/geometry';
import type { EntryDetail, TimelineSource } from '../../../shared/timeline';
import { NOT_STORED } from '../../gate/intent';
import { HIDDEN } from '../../screen/mask';
import { shortId } from '../../screen/query/nodes';
import { patternOf } from '../../system/java-pattern';
import { MOST_STEPS } from '../format/parse';
import { templateOf } from '../format/template';
import { FlowBuilder, type TapTarget } from './flow-builder';
import { goesBack, isOnPage, waysTo } from './ways';

const BLANKED = /\[(?:redacted|secret)\]/;
const LOOKS = ['status', 'snapshot', 'screenshot', 'list_apps', 'note', 'propose_plan', 'flow'];

const argumentsSchema = z
  .object({
    ref: z.string(),
    field: z.string(),
    pinch: z.string(),
    text: z.string(),
    secret: z.string(),
    until_text: z.string(),
    url: z.string(),
    key: z.enum(KEYS),
    direction: z.enum(['up', 'down', 'left', 'right']),
    x: z.number(),
    y: z.number(),
    to_x: z.number(),
    to_y: z.number(),
    count: z.number(),
    hold_ms: z.number(),
    timeout_ms: z.number(),
    clear: z.boolean(),
    submit: z.boolean(),
    gone: z.boolean(),
  })
  .partial();

type Arguments = z.infer<typeof argumentsSchema>;

/** The actions of one session from the step `first` to the step `last`, as far as they were done. */
export async function buildFromTimeline(
  source: TimelineSource,
  session: string,
  first: string,
  last: string,
): Promise<FlowBuilder> {
  const ids = (await source.filmstrip(session)).map(({ id }) => id);
  const [from, to] = [ids.indexOf(first), ids.indexOf(last)];
  if (from < 0 || to < from) throw new PlainError('Choose a first step, and a last one that comes after it.');
  if (to - from >= 4 * MOST_STEPS) throw new PlainError(`A flow has at most ${MOST_STEPS} steps. Choose fewer.`);
  const builder = new FlowBuilder();
  const earlier = await Promise.all(ids.slice(Math.max(0, from - MOST_STEPS), from).map((id) => source.step(id)));
  const chosen = await Promise.all(ids.slice(from, to + 1).map((id) => source.step(id)));
  if (chosen.some((step) => !step || step.contentGone))
    throw new PlainError('The content of these steps has been erased.');
  if (actionsIn(chosen).some((step) => !wasDone(step) && !step.withdrawn))
    builder.leaveOut('Steps that were denied or failed, or whose outcome is unknown, are left out.');
  addSteps(builder, actionsIn(earlier).filter(wasDone), actionsIn(chosen).filter(wasDone));
  return builder;
}

function actionsIn(steps: (EntryDetail | undefined)[]): EntryDetail[] {
  return steps.flatMap((step) => (step && !LOOKS.includes(step.tool ?? '') ? step : []));
}

/** A step that the person did in the agent's place is still part of the task. */
function wasDone({ status, choice }: EntryDetail): boolean {
  return status === 'done' || choice === 'self';
}

/** A replay finds each app wherever it was left, so the flow restarts it and goes to the page where the steps began. */
function addSteps(builder: FlowBuilder, earlier: EntryDetail[], steps: EntryDetail[]): void {
  const ways = waysTo([...earlier, ...steps]);
  let isOutside = true;
  let next = 0;
  for (const [at, step] of steps.entries()) {
    const { app, tool, arguments: args } = step;
    // A launcher differs from phone to phone, so only the app that it opens is kept.
    if (at < next || (isOutside && isOnPage(step) && step.case?.view.system)) continue;
    const launches = tool === 'launch_app';
    next = launches ? at + 1 : at;
    if (app && (launches || (isOutside && isOnPage(step)))) {
      if (args?.fresh) builder.launch(app, 'restart');
      else if (builder.hasOpened(app)) builder.launch(app);
      else next += enter(builder, app, steps.slice(next), ways);
    }
    if (at === next) addStep(builder, step);
    if (tool !== 'stop_app') isOutside = args?.key === 'home';
  }
}

/** Opens an app for the steps that follow. Gives the number of those that only went back, and are not needed. */
function enter(builder: FlowBuilder, app: string, steps: EntryDetail[], ways: ReturnType<typeof waysTo>): number {
  const isHere = (step: EntryDetail): boolean => step.app === app && isOnPage(step);
  const first = steps.find((step) => !isHere(step) || !goesBack(step));
  const start = first && isHere(first) ? first : steps.slice(0, 1).find(isHere);
  const way = start ? ways.get(start) : [];
  builder.launch(app, way ? 'restart' : 'resume');
  for (const step of way ?? []) addStep(builder, step);
  if (way?.length) builder.leaveOut('Earlier steps were added, to reach the page where yours began.');
  return way && start ? steps.indexOf(start) : 0;
}

function addStep(builder: FlowBuilder, step: EntryDetail): void {
  const args = argumentsSchema.parse(step.arguments ?? {});
  const { tool, app } = step;
  const { key, url, text } = args;
  if (tool === 'stop_app' && app) builder.add({ stopApp: app });
  else if (tool === 'open_url' && url && !BLANKED.test(url)) builder.add({ openLink: templateOf(url) });
  else if (tool === 'press' && key) builder.press(key);
  else if (tool === 'tap') addTap(builder, step, args);
  else if (tool === 'type') addTyping(builder, step, args);
  else if (tool === 'swipe' && !args.pinch) addSwipe(builder, step, args);
  else if (tool !== 'wait_for') builder.leaveOut(`Left out, since a flow cannot repeat it: ${step.summary}`);
  else if (text && !BLANKED.test(text)) {
    const condition = { [args.gone ? 'notVisible' : 'visible']: containing(text) };
    builder.add({ extendedWaitUntil: { ...condition, timeout: args.timeout_ms } });
  }
  // Home works in a blocked app, and a link opens from anywhere.
  if (tool !== 'open_url' && tool !== 'stop_app' && key !== 'home') builder.noteApp(app);
}

function containing(text: string): string {
  return `.*${patternOf(text.slice(0, 200))}.*`;
}

function targetOf({ target }: EntryDetail): TapTarget | undefined {
  return target && BLANKED.test(target.locator?.text ?? '') ? { area: target.area } : target;
}

function addTap(builder: FlowBuilder, step: EntryDetail, { count = 1, hold_ms = 0 }: Arguments): void {
  const target = targetOf(step);
  if (target) builder.tap((count > 1 && 'doubleTapOn') || (hold_ms > 0 && 'longPressOn') || 'tapOn', target);
  else builder.leaveOut(`Left out, since its target is not known: ${step.summary}`);
}

function addTyping(
  builder: FlowBuilder,
  step: EntryDetail,
  { ref, field: label, text = '', secret, clear, submit }: Arguments,
): void {
  const field = step.target?.label || shortId(step.target?.id ?? '');
  if (ref || label) addTap(builder, step, {});
  if (clear) builder.add('eraseText');
  if (secret || (text === NOT_STORED && step.target) || text.includes(HIDDEN))
    builder.typeSecret(field, secret ?? field);
  else if (text !== '') builder.type(field, text === NOT_STORED || BLANKED.test(text) ? undefined : text);
  if (submit) builder.press('enter');
}

function addSwipe(
  builder: FlowBuilder,
  step: EntryDetail,
  { direction, x = 0, y = 0, to_x = 0, to_y = 0 }: Arguments,
): void {
  // A swipe that found its text at once is recorded as a look.
  if (step.effect === 'observe') return;
  const finger = direction ?? directionOf({ x, y }, { x: to_x, y: to_y });
  if (finger === 'up' || finger === 'down') builder.scroll(finger);
  else builder.swipe(finger, targetOf(step)?.locator);
}
