import type { EntryDetail } from '../../../shared/timeline';

const UP = '(?:navigate up|back|go back)';

/** A page that an app has open, and the steps that lead there from its first page, if those are known. */
interface Page {
  title: string;
  way: EntryDetail[] | undefined;
  /** What has been done on it since it last came to the front. */
  done: EntryDetail[];
}

/** Whether a screen, as text, has a button that leads up. A restart would not show it. */
export function isInnerPage(screen = ''): boolean {
  return new RegExp(`^\\[e\\d+\\] (?:button|clickable) "${UP}"`, 'im').test(screen);
}

export function goesBack({ tool, arguments: args, target }: EntryDetail): boolean {
  if (tool === 'press') return args?.key === 'back';
  return tool === 'tap' && new RegExp(`^${UP}$`, 'i').test(target?.label ?? '');
}

/** Whether a step acts on the page in front, as opposed to opening or leaving an app. */
export function isOnPage({ tool = '', arguments: args }: EntryDetail): boolean {
  return ['tap', 'type', 'swipe', 'press', 'wait_for'].includes(tool) && args?.key !== 'home';
}

function titleOf(screen = ''): string {
  return `${isInnerPage(screen)} ${/^\[e\d+\] (".*")/m.exec(screen)?.[1]}`;
}

/** For each step, the earlier routine steps that lead from a restart of its app to its page, where there are such. */
export function waysTo(steps: EntryDetail[]): Map<EntryDetail, EntryDetail[] | undefined> {
  const stacks = new Map<string | undefined, Page[]>();
  const ways = new Map<EntryDetail, EntryDetail[] | undefined>();
  for (const step of steps) {
    if (step.tool === 'stop_app' || step.arguments?.fresh) stacks.delete(step.app);
    if (!isOnPage(step)) continue;
    const stack = stacks.get(step.app) ?? [];
    const title = titleOf(step.screenBefore);
    const known = stack.find((page) => page.title === title);
    const page = known ?? { title, way: wayFrom(stack.at(-1), step.screenBefore), done: [] };
    page.done = page === stack.at(-1) ? [...page.done, step] : [step];
    stacks.set(step.app, [...(known ? stack.slice(0, stack.indexOf(known)) : stack), page]);
    ways.set(step, page.way);
  }
  return ways;
}

function wayFrom(from: Page | undefined, screen: string | undefined): EntryDetail[] | undefined {
  const last = from?.done.findLast(({ tool }) => tool !== 'wait_for');
  const ledHere = from && last && !goesBack(last) && titleOf(last.screenAfter) === titleOf(screen);
  if (!ledHere) return isInnerPage(screen) ? undefined : [];
  // A tap that stayed on its page, such as Add to cart, did something that the chosen steps do not include.
  const leading = from.done.filter((step) => step === last || step.tool === 'type' || step.tool === 'swipe');
  const isRoutine = leading.every(({ effect }) => effect === 'interact' || effect === 'observe');
  return from.way && isRoutine ? [...from.way, ...leading] : undefined;
}
