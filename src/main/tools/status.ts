import { formatMoney } from '../../shared/money';
import type { Profile } from '../../shared/profile';
import type { Budget } from '../../shared/session';
import { describeSpent } from '../../shared/spend';
import { EFFECTS } from '../../shared/verdict';
import { NO_LEDGER } from '../gate/payments';
import { joinLines } from '../gate/result';
import { spendLimitsOf } from '../policy/spend';
import type { ToolContext } from '../session/tool-context';
import { defineTool } from './tool';

export const status = defineTool({
  name: 'status',
  description: 'The device, the profile, what is allowed, and the budget left.',
  effect: 'none',
  input: {},
  async handle(_, context) {
    const { device, link, hold, budget } = context.session;
    const { plan } = context.task;
    const secrets = context.filter.terms().map(({ name, apps }) => `${name} (${apps.join(', ')})`);
    const message = joinLines(
      describeProfile('Profile', context.profile),
      context.profile.ceiling &&
        describeProfile("The stricter of that and your key's ceiling decides. Ceiling", context.profile.ceiling),
      !context.hasPerson && 'Nobody is here to ask, so whatever would be asked is denied.',
      describeBudget(budget),
      describeMoney(context),
      secrets.length > 0 && `Secrets for type: ${secrets.join('; ')}.`,
      hold &&
        hold !== 'disconnected' &&
        'The person has paused the session or is using the phone. Your calls will wait.',
      ...context.agent.openTickets().flatMap(({ id, attended }) => (attended ? [] : `Open ticket: ${id}`)),
    );
    const quoted = joinLines(
      `Device: ${device.model}, ${device.detail}${device.simulated ? ' (simulated)' : ''}`,
      !link.connected && `Not connected. ${link.problem ?? ''}`,
      link.warning,
      plan && `Task: ${plan.goal} (in ${plan.apps.join(', ')}; ${plan.actionsLeft} routine actions left)`,
      ...context.grants.map(
        ({ summary, actionsLeft }) =>
          `Granted: ${summary}${actionsLeft === undefined ? '' : `, ${actionsLeft} actions left`}`,
      ),
    );
    return { status: 'done', message, quoted };
  },
});

function describeProfile(heading: string, profile: Profile): string {
  const { name, defaults, apps, rules, install } = profile;
  const { perPayment } = spendLimitsOf(profile);
  const listed = (label: string, values: string[] | undefined): string | undefined =>
    values?.length ? `${label}: ${values.join(', ')}.` : undefined;
  return joinLines(
    `${heading}: ${name}. ${EFFECTS.map((effect) => `${effect}: ${defaults[effect] ?? 'deny'}`).join(', ')}.`,
    !!rules?.length && 'It also has rules for particular kinds of action, apps, labels or hosts.',
    perPayment && `At most ${formatMoney(perPayment)} in one payment.`,
    listed('Only these apps', apps?.only),
    listed('Installs from', install?.folders),
    listed('Permissions that may be granted', install?.permissions),
  );
}

function describeMoney(context: ToolContext): string {
  const spent = describeSpent(context.session.spent);
  try {
    const lines = context.moneyLeft().map(({ span, limit, left, isKnown }) => {
      const doubt = isKnown ? '' : ', or less, so payments are asked about';
      return `Left to spend ${span}: ${formatMoney(left)} of ${formatMoney(limit)}${doubt}.`;
    });
    return joinLines(spent && `Spent in this session: ${spent}.`, ...lines);
  } catch {
    return NO_LEDGER;
  }
}

function describeBudget({ actions, actionLimit, endsAt }: Budget): string {
  const left = [
    actionLimit !== undefined && `${Math.max(0, actionLimit - actions)} of ${actionLimit} actions`,
    endsAt !== undefined && `${Math.max(0, Math.ceil((endsAt - Date.now()) / 60_000))} minutes`,
  ].filter(Boolean);
  return left.length > 0 ? `Budget left: ${left.join(', ')}.` : 'Budget: no limit.';
}
