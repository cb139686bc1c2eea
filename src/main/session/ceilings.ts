import { agentSubject } from '../../shared/agent-label';
import { Refusal } from '../../shared/errors';
import type { Profile } from '../../shared/profile';
import type { Budget } from '../../shared/session';
import { attemptSummary } from '../gate/attempt';
import { BudgetMeter } from '../gate/budget';
import type { CallContext, SessionParts } from '../gate/context';
import { bareIntent } from '../gate/intent';
import type { LoadedProfile } from '../policy/profiles/profile-store';

const NO_CEILING = "The profile that is the ceiling of the agent's key is missing or broken.";

/** Holds keyed agents to their ceilings, by narrowing the context that all their steps work with. */
export class Ceilings {
  /** By identity, so that reconnecting does not refill a budget. */
  readonly #meters = new Map<string, BudgetMeter>();
  readonly #recordedHashes = new Map<string, string>();

  /** Throws a recorded refusal if the agent's ceiling cannot be read. */
  narrow(context: CallContext): CallContext {
    const { agent, profile } = context;
    const ceiling = readCeiling(context);
    if (!ceiling) return context;
    this.#record(context, ceiling);
    const meter = this.#meters.get(agent.identity) ?? new BudgetMeter('key');
    this.#meters.set(agent.identity, meter);
    const capped = (): Profile => ({ ...profile().profile, ceiling: ceiling.profile });
    return {
      ...context,
      profile: () => ({ ...profile(), profile: capped() }),
      observer: context.observer.under(capped),
      budget: bothBudgets(context.budget, meter, ceiling.profile.limits),
    };
  }

  #record({ journal, agent }: CallContext, { name, hash, json }: LoadedProfile): void {
    if (this.#recordedHashes.get(agent.identity) === hash) return;
    const text = `${agentSubject(agent.tag)} is held to the ceiling ${name}.`;
    if (journal.happening('profile', text, { ...agent.tag, profile: { name, hash, json } })) {
      this.#recordedHashes.set(agent.identity, hash);
    }
  }
}

function readCeiling(context: CallContext): LoadedProfile | undefined {
  try {
    return context.agent.key?.ceiling?.();
  } catch {
    const refusal = new Refusal('denied', `${NO_CEILING} Ask the person to repair it, or to give you a new key.`);
    const { tool } = context.call;
    // Without its arguments, which might hold a password.
    const intent = bareIntent({ ...context, call: { tool, arguments: {} } }, attemptSummary(tool), {
      decision: 'deny',
      effect: 'interact',
      reasons: [NO_CEILING],
    });
    context.journal.intent(intent).outcome(refusal.result);
    throw refusal;
  }
}

function bothBudgets(
  session: SessionParts['budget'],
  key: BudgetMeter,
  keyLimits: Profile['limits'],
): SessionParts['budget'] {
  return {
    view: (limits) => tighter(session.view(limits), key.view(keyLimits)),
    objection: (limits, counted) => session.objection(limits, counted) ?? key.objection(keyLimits, counted),
    count() {
      session.count();
      key.count();
    },
  };
}

function tighter(a: Budget, b: Budget): Budget {
  const left = ({ actions, actionLimit = Infinity }: Budget): number => actionLimit - actions;
  const endsAt = (b.endsAt ?? Infinity) < (a.endsAt ?? Infinity) ? b.endsAt : a.endsAt;
  return { ...(left(b) < left(a) ? b : a), endsAt };
}
