import type { Case } from '../../shared/case';
import { PlainError } from '../../shared/errors';
import type { Profile } from '../../shared/profile';
import type { Verdict } from '../../shared/verdict';
import type { Screen } from '../screen/model';
import type { SessionFacts, ToolAction } from './action';
import { assess } from './assess';
import { leadsToCompanion } from './companion';
import { judge } from './judge';
import { SITE_IS_BLOCKED } from './limits';
import { hasSpendLimit } from './spend';

/** Allow, ask or deny, with what the action was found to amount to. It never throws, and quotes nothing from the screen. */
export function decide(
  profile: Profile,
  action: ToolAction,
  screen: Screen,
  facts: SessionFacts,
): Verdict & { subject?: Case } {
  try {
    const subject = assess(action, screen, {
      ...facts,
      limitsSpending: facts.limitsSpending || hasSpendLimit(profile),
    });
    if (leadsToCompanion(profile, action)) subject.refusal = SITE_IS_BLOCKED;
    return { ...judge(profile, subject, facts.grants), kinds: subject.kinds, subject };
  } catch (error) {
    const reason = error instanceof PlainError ? error.message : 'A policy check failed, so this is denied.';
    return { decision: 'deny', effect: 'consequential', kinds: ['unknown'], reasons: [reason] };
  }
}

/** Whether an agent may see this screen unasked. */
export function decideLook(profile: Profile, screen: Screen): Verdict {
  return decide(profile, { tool: 'snapshot', kind: 'look' }, screen, { grants: [] });
}
