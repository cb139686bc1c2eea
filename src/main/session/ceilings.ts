import { agentLabel } from '../../shared/agent-label';
import type { Profile } from '../../shared/profile';
import type { Budget } from '../../shared/session';
import { Spending } from '../gate/budget';
import type { CallContext, SessionParts } from '../gate/context';
import { bareIntent, toolSummary } from '../gate/intent';
import { Refusal } from '../gate/result';
import type { Call } from '../gate/step';
import type { LoadedProfile } from '../policy/profiles/profile-store';

const NO_CEILING = "The profile that is the ceiling of the agent's key is missing or broken.";

/** Holds keyed agents to their ceilings, by narrowing the parts that all their steps work with. */
export class Ceilings {
  /** By identity, so that reconnecting does not refill a budget. */
  readonly #spent = new Map<string, Spending>();
  readonly #recordedHashes = new Map<string, string>();

  /** Throws a recorded refusal if the agent's ceiling cannot be read. */
  partsFor(errand: CallContext, request: Call): SessionParts {
    const { parts, agent } = errand;
    const ceiling = readCeiling(errand, request);
    if (!ceiling) return parts;
    this.#record(errand, ceiling);
    const spent = this.#spent.get(agent.identity) ?? new Spending('key');
    this.#spent.set(agent.identity, spent);
    const capped = (): Profile => ({ ...parts.profile.profile, ceiling: ceiling.profile });
    return {
      ...parts,
      get profile() {
        return { ...parts.profile, profile: capped() };
      },
      observer: parts.observer.under(capped),
      spending: bothBudgets(parts.spending, spent, ceiling.profile.limits),
    };
  }

  #record({ parts, agent }: CallContext, { name, hash, json }: LoadedProfile): void {
    if (this.#recordedHashes.get(agent.identity) === hash) return;
    const text = `${agentLabel(agent.tag)} is held to the ceiling ${name}.`;
    if (parts.journal.happening('profile', text, { ...agent.tag, profile: { name, hash, json } })) {
      this.#recordedHashes.set(agent.identity, hash);
    }
  }
}

function readCeiling(errand: CallContext, { tool }: Call): LoadedProfile | undefined {
  try {
    return errand.agent.key?.ceiling?.();
  } catch {
    const refusal = new Refusal('denied', `${NO_CEILING} Ask the person to repair it, or to give you a new key.`);
    // Without its arguments, which might hold a password.
    const intent = bareIntent(errand, { tool, arguments: {} }, toolSummary(tool), {
      decision: 'deny',
      effect: 'interact',
      reasons: [NO_CEILING],
    });
    errand.parts.journal.intent(intent).outcome(refusal.result);
    throw refusal;
  }
}

function bothBudgets(
  session: SessionParts['spending'],
  key: Spending,
  keyLimits: Profile['limits'],
): SessionParts['spending'] {
  return {
    startedAt: session.startedAt,
    view: (limits) => tighter(session.view(limits), key.view(keyLimits)),
    objection: (limits, counted) => session.objection(limits, counted) ?? key.objection(keyLimits, counted),
    spend() {
      session.spend();
      key.spend();
    },
  };
}

function tighter(a: Budget, b: Budget): Budget {
  const left = ({ actions, actionLimit = Infinity }: Budget): number => actionLimit - actions;
  const endsAt = (b.endsAt ?? Infinity) < (a.endsAt ?? Infinity) ? b.endsAt : a.endsAt;
  return { ...(left(b) < left(a) ? b : a), endsAt };
}
