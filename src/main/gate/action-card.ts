import { areaOf, centreOf } from '../../shared/geometry';
import type { Card, Change, GrantOffer, RuleOffer } from '../../shared/session';
import type { GrantScope } from '../../shared/verdict';
import type { PostedCard, Question } from '../approvals/cards';
import type { Observation } from '../observe/observer';
import { targetOf } from '../policy/action';
import { addressesAgent } from '../policy/privacy/injection';
import { unlabelledRisks } from '../policy/risk/pictured';
import { ruleOffer } from '../policy/rule-offer';
import { receiverAt } from '../screen/build/layers';
import { describeElement } from '../screen/render/text';
import { quote, shorten } from '../screen/wording';
import { type Admission, admissionOf, appsOpenedBy } from './app-question';
import { type CallContext, untilLive } from './context';
import { bindsOf, describePayment, nameOfAppInFront } from './describe';
import type { JournalEntry } from './journal';
import type { Judgement } from './judge';
import { type Approval, post, takeAnswer } from './question';
import { APPROVAL_PATIENCE, ORDINARY_PATIENCE } from './ticket';

/** The longest that routine input stays allowed in an app, if its task has not ended by then. */
const ROUTINE_MINUTES = 15;

export async function questionFor(context: CallContext, judgement: Judgement, changes?: Change[]): Promise<Question> {
  const { agent, call, device, filter, flowSums } = context;
  const { action, observation, subject, verdict } = judgement;
  const { screen, cardPicture } = observation;
  const description = subject?.payment
    ? describePayment(subject.payment, judgement.description, nameOfAppInFront(device, screen), flowSums?.last)
    : judgement.description;
  const target = targetOf(action);
  const warnings = [...(description.warnings ?? []), ...(await pictureWarnings(context, judgement))];
  if (screen.elements.some(({ labels }) => labels.some(addressesAgent))) {
    warnings.push('Text on this screen seems to give orders to an AI agent. The agent may be following them.');
  }
  return {
    kind: 'action',
    ...agent.tag,
    summary: description.summary,
    effect: verdict.effect,
    reasons: verdict.reasons,
    details: description.details ?? [],
    binds: bindsOf(judgement, screen),
    changes,
    warnings,
    claim: call.claim && filter.hideSecrets(call.claim),
    target: target?.element && areaOf(target.element.bounds, screen.state.size),
    picture: cardPicture,
    offers: offersFor(judgement),
    rules: rulesFor(context, judgement),
    routineIn: routineOffer(context, judgement),
  };
}

/** A label is the app's claim, so the target's pixels are read to check it. */
async function pictureWarnings(
  { decider, ticket }: CallContext,
  { action, observation }: Judgement,
): Promise<string[]> {
  const element = action.kind === 'tap' ? action.target.element : undefined;
  if (!element || decider === 'nobody') return [];
  if (element.pictured) return ["The target's words were read from the picture. Check them against it."];
  if (element.role === 'field') return [];
  const lines = await observation.readPicture(element.bounds, ticket.signal);
  // A row may hold a button of its own.
  const own = lines.filter(({ bounds }) => (receiverAt(observation.screen, centreOf(bounds)) ?? element) === element);
  const risks = unlabelledRisks(own, element);
  if (risks.length === 0) return [];
  return [`In the picture, the target reads ${quote(shorten(risks.join(' '), 120))}. Its label does not say that.`];
}

/** The card that asks about one judgement, from when it is shown until the action runs or ends. */
export class ActionCard {
  readonly judgement: Judgement;
  /** `approved` once the approval is in the record. */
  state: Card['state'] = 'waiting';

  readonly #context: CallContext;
  readonly #entry: JournalEntry;
  readonly #posted: PostedCard;
  readonly #admission: Admission;
  readonly #routineIn: string | undefined;
  #lastChecked: Observation;

  constructor(context: CallContext, judgement: Judgement, question: Question, entry: JournalEntry) {
    this.judgement = judgement;
    this.#context = context;
    this.#entry = entry;
    this.#routineIn = question.routineIn;
    this.#lastChecked = judgement.observation;
    this.#admission = admissionOf(context, appsOpenedBy(judgement.action));
    this.#posted = post(context, entry, { ...question, reasons: [...question.reasons, ...this.#admission.reasons] });
  }

  get hasNewAnswer(): boolean {
    return this.state === 'waiting' && this.#posted.answer !== undefined;
  }

  checkedOn(observation: Observation): void {
    this.#lastChecked = observation;
  }

  /** Waits until the screen is to be checked again: after an approval, or after a takeover. Throws a denial. */
  async untilDue(): Promise<void> {
    const { ticket, leases } = this.#context;
    if (this.state === 'waiting') {
      ticket.waitingFor = 'The person has not answered yet.';
      await ticket.until(() => this.hasNewAnswer || (!leases.hold && leases.personHadPhoneSince(this.#lastChecked)));
      if (!this.hasNewAnswer) return;
      this.#giveGrant(takeAnswer(this.#context, this.#entry, this.#posted));
      this.#admission.approved();
      this.state = 'approved';
      ticket.setPatience(APPROVAL_PATIENCE);
    }
    await untilLive(this.#context);
  }

  withdraw(): void {
    this.#posted.withdraw();
    this.#context.ticket.setPatience(ORDINARY_PATIENCE);
  }

  #giveGrant({ grant, allowRoutine }: Approval): void {
    const { agent, device, grants, tasks } = this.#context;
    const { subject } = this.judgement;
    if (this.#routineIn && subject?.app) {
      const task = tasks.of(agent);
      task.offered.add(subject.app);
      const terms = { summary: `Routine actions in ${this.#routineIn}`, minutes: ROUTINE_MINUTES };
      if (allowRoutine) task.grants.push(grants.give(agent, { ...terms, scope: { kind: 'app', app: subject.app } }));
    }
    const { app } = this.judgement.observation.screen.state;
    if (!grant || !app || !offersFor(this.judgement).includes(grant.scope)) return;
    const element = grant.scope === 'control' ? targetOf(this.judgement.action)?.element : undefined;
    const scope: GrantScope = element ? { kind: 'control', app, control: element.identity } : { kind: 'app', app };
    const what = element ? `Using ${describeElement(element)}` : 'Routine actions';
    grants.give(agent, { scope, summary: `${what} in ${device.appName(app)}`, minutes: grant.minutes });
  }
}

/** A grant is about the app in front, so it is offered only for a step that stays on its screen. */
function offersFor({ action, verdict, observation }: Judgement): GrantOffer[] {
  const leavesScreen = action.kind === 'launch-app' || action.kind === 'stop-app';
  if (!verdict.grantable || !observation.screen.state.app || leavesScreen) return [];
  return targetOf(action)?.element ? ['control', 'app'] : ['app'];
}

/** A fresh launch is judged in two parts, so a rule about one of them might not spare the next card. */
function rulesFor({ profile }: CallContext, { action, subject }: Judgement): RuleOffer | undefined {
  return subject && action.kind !== 'launch-app' ? ruleOffer(profile().profile, subject) : undefined;
}

/** Made once for each app, so that an agent which proposes no plan costs few cards too. */
function routineOffer(
  { agent, tasks, device }: CallContext,
  { action, verdict, subject }: Judgement,
): string | undefined {
  const { plan, offered } = tasks.of(agent);
  const app = subject?.app;
  if (plan || !app || offered.has(app) || !verdict.grantable || action.kind === 'stop-app') return undefined;
  return device.appName(app);
}
