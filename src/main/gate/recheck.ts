import type { Input } from '../devices/device';
import type { Observation } from '../observe/observer';
import { shownHost } from '../policy/assess-input';
import type { Screen } from '../screen/model';
import { amountsIn } from '../screen/query/amounts';
import { focusedElement } from '../screen/query/target';
import type { Judgement } from './judgement';

/**
 * Why a step of several inputs may not send its next one, on the screen as it was last read. The whole binding cannot
 * be asked for, since the step's own tap and typing change the screen. It quotes nothing from the phone.
 */
export function offCourse(
  { view: then, plan, action, verdict }: Judgement,
  now: Observation,
  next: Input,
): string | undefined {
  const [was, is] = [then.screen, now.screen];
  if (was.state.app !== is.state.app || was.title !== is.title || (now.hidden && !then.hidden))
    return 'Another screen has come up.';
  const focused = focusedElement(is);
  if (focused?.control && focused.ref !== plan.aim?.element?.ref) return 'The focus has moved.';
  const host = action.kind === 'type' && action.secret && shownHost(is);
  if (host && host !== shownHost(was)) return 'The browser has gone to another site.';
  const commits = next.kind === 'key' && verdict.effect === 'consequential';
  return commits && showsNewAmount(was, is) ? 'An amount on the screen has changed.' : undefined;
}

/** One that has gone is no news: the keyboard pushes things out of view. */
function showsNewAmount(was: Screen, is: Screen): boolean {
  const known = amountsIn(was.elements);
  return amountsIn(is.elements).some((amount) => !known.includes(amount));
}
