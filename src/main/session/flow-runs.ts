import type { App } from '../../shared/device';
import type { FlowRun } from '../../shared/flow';
import type { Fact } from '../../shared/session';
import type { CallContext } from '../gate/context';
import { resultOfError } from '../gate/failure';
import { asksAboutRoutine, putToPerson, recordAside } from '../gate/requests';
import { joinLines, Refusal, type Result } from '../gate/result';
import type { Call } from '../gate/step';
import type { Ticket } from '../gate/ticket';

const GRANT_MINUTES = 60;
const REASON = 'It covers this one run’s routine taps, swipes and typing. Anything risky is still asked on its own.';

export interface FlowTerms {
  run: FlowRun;
  apps: App[];
  details: Fact[];
  /** For the card alone, since one might be a password. */
  parameters: Fact[];
}

/** Where a session's flows run, one at a time, each under an approval that lasts as long as it does. */
export class FlowRuns {
  /** The run under way, or the last one. */
  run: FlowRun | undefined;

  readonly #changed: () => void;
  #ticket: Ticket | undefined;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  /** `replay` changes the states of the run's steps, and calls `moved` when it has. */
  async host(
    errand: CallContext,
    request: Call,
    terms: FlowTerms,
    replay: (moved: () => void) => Promise<Result>,
  ): Promise<Result> {
    if (this.#ticket)
      throw new Refusal('failed', 'Another flow is running on this phone. Try again when it has ended.');
    const { run } = terms;
    const { parts, ticket } = errand;
    this.#ticket = ticket;
    this.run = run;
    this.#changed();
    const result = await approve(errand, request, terms)
      .then((approval) => (approval.status === 'done' ? replay(this.#changed) : approval))
      .catch(resultOfError);
    parts.grants.endFor(ticket, 'its flow ended');
    this.#ticket = undefined;
    run.state = result.status === 'done' ? 'done' : 'stopped';
    if (run.state === 'stopped') run.problem = parts.filter.scrub(joinLines(result.message, result.quoted));
    this.#changed();
    return result;
  }

  /** Ends the run that is under way, or else puts the last one away. */
  dismiss(): void {
    if (this.#ticket) this.#ticket.void(new Refusal('denied', 'The person cancelled the run.'));
    else this.run = undefined;
    this.#changed();
  }
}

/** A card is shown only where it can save others. */
async function approve(errand: CallContext, request: Call, terms: FlowTerms): Promise<Result> {
  const { parts, agent, ticket } = errand;
  const { run, apps, details, parameters } = terms;
  const summary = `Run the flow "${run.name}"`;
  if (!asksAboutRoutine(errand) || parts.decider === 'nobody')
    return recordAside(errand, request, summary, { status: 'done', message: '' });
  const card = { kind: 'plan' as const, summary, reasons: [REASON], details, claim: request.claim };
  const conclude = async (answered: Promise<unknown>): Promise<string> => {
    await answered;
    const scope = { kind: 'plan' as const, goal: summary, apps: apps.map(({ id }) => id) };
    parts.grants.give(agent, { scope, summary: `The flow "${run.name}"`, minutes: GRANT_MINUTES, ticket });
    return '';
  };
  return putToPerson(errand, request, card, conclude, parameters);
}
