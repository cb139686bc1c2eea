import { areaOf, centreOf } from '../../shared/geometry';
import type { Card, Change, GrantOffer, RuleOffer } from '../../shared/session';
import type { GrantScope, Verdict } from '../../shared/verdict';
import type { PostedCard, Question } from '../approvals/cards';
import type { Observation } from '../observe/observer';
import { readsOnly, targetOf } from '../policy/action';
import { addressesAgent } from '../policy/privacy/injection';
import { unlabelledRisks } from '../policy/risk/pictured';
import { ruleOffer } from '../policy/rule-offer';
import { receiverAt } from '../screen/build/layers';
import type { Screen } from '../screen/model';
import { describeElement } from '../screen/render/text';
import { quote, shorten } from '../screen/wording';
import { type Admission, admissionOf, appsOpenedBy, namesakeFacts } from './app-question';
import { consequenceOf } from './consequence/consequence';
import { type CallContext, untilLive } from './context';
import { bindsOf, describeConsequence, describePayment, nameOfAppInFront } from './describe';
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
    : describeConsequence(consequenceOf(action, verdict, screen), judgement.description);
  const target = targetOf(action);
  const warnings = [...(description.warnings ?? []), ...(await pictureWarnings(context, judgement))];
  if (ordersOn(screen)) warnings.push(ordersWarning(observation));
  const details = description.details ?? [];
  const app = details.some(({ label }) => label === 'App') && 'app' in action && action.app;
  return {
    kind: 'action',
    ...agent.tag,
    summary: description.summary,
    effect: verdict.effect,
    reasons: verdict.reasons,
    details: [...details, ...(app ? await namesakeFacts(context, app) : [])],
    binds: bindsOf(judgement, screen),
    changes,
    warnings,
    claim: call.claim && filter.hideSecrets(call.claim),
    target: target?.element && areaOf(target.element.bounds, screen.state.size),
    picture: cardPicture,
    offers: offersFor(judgement),
    rules: rulesFor(context, judgement),
    routineIn: routineOffer(context, judgement),
    text: (action.kind === 'type' && !action.secret && action.text) || undefined,
    doable: !readsOnly(action) && action.kind !== 'record-screen' && !(action.kind === 'swipe' && action.until),
  };
}

/** The text that seems to address an agent, narrowed to one sentence where that is enough. */
function ordersOn({ elements }: Screen): string | undefined {
  const text = elements.flatMap(({ labels }) => labels).find(addressesAgent);
  return text?.split(/(?<=[.!?])\s+/).find(addressesAgent) ?? text;
}

/** A warning is recorded, so it quotes the screen as that may be stored. */
function ordersWarning({ hidden, stored }: Observation): string {
  const orders = !hidden && ordersOn(stored.screen);
  const quoted = orders ? `: ${quote(shorten(orders, 200))}` : '.';
  return `Text on this screen seems to give orders to an AI agent${quoted} The agent may be following them.`;
}

/** A label is the app's claim, so the target's pixels are read to check it. */
async function pictureWarnings(
  { decider, ticket }: CallContext,
  { action, observation }: Judgement,
): Promise<string[]> {
  const element = action.kind === 'tap' ? action.target.element : undefined;
  if (!element || decider() === 'nobody') return [];
  if (element.pictured) return ["The target's words were read from the picture. Check them against it."];
  if (element.role === 'field') return [];
  const lines = await observation.readPicture(element.bounds, ticket.signal);
  // A row may hold a button of its own.
  const own = lines.filter(({ bounds }) => (receiverAt(observation.screen, centreOf(bounds)) ?? element) === element);
  const risks = unlabelledRisks(own, element);
  if (risks.length === 0) return [];
  return [`In the picture, the target reads ${quote(shorten(risks.join(' '), 120))}. Its label does not say that.`];
}

/** Ends a step that the person has done themselves. */
export class DoneByHand extends Error {}

/** The card that asks about one judgement, from when it is shown until the action runs or ends. */
export class ActionCard {
  readonly judgement: Judgement;
  /** `approved` once the approval is in the record. */
  state: Card['state'] = 'waiting';
  /** An approval of another text than the card's. It lets nothing run until that text has been judged. */
  correction: { text: string; approval: Approval } | undefined;

  readonly #context: CallContext;
  readonly #entry: JournalEntry;
  readonly #posted: PostedCard;
  readonly #admission: Admission;
  readonly #question: Question;
  #lastChecked: Observation;

  constructor(
    context: CallContext,
    judgement: Judgement,
    question: Question,
    entry: JournalEntry,
    approval?: Approval,
  ) {
    this.judgement = judgement;
    this.#context = context;
    this.#entry = entry;
    this.#question = question;
    this.#lastChecked = judgement.observation;
    this.#admission = admissionOf(context, appsOpenedBy(judgement.action));
    this.#posted = post(
      context,
      entry,
      {
        ...question,
        reasons: [...question.reasons, ...this.#admission.reasons],
        admits: this.#admission.reasons.length > 0,
      },
      approval,
    );
  }

  get hasNewAnswer(): boolean {
    return this.state === 'waiting' && this.#posted.answer !== undefined;
  }

  checkedOn(observation: Observation): void {
    this.#lastChecked = observation;
  }

  /** Waits until the screen is to be checked again: after an approval, or after a takeover. Throws any other answer. */
  async untilDue(): Promise<void> {
    const { ticket, leases } = this.#context;
    if (this.state === 'waiting') {
      ticket.waitingFor = 'The person has not answered yet.';
      await ticket.until(() => this.hasNewAnswer || (!leases.hold && leases.personHadPhoneSince(this.#lastChecked)));
      if (!this.hasNewAnswer) return;
      const answer = takeAnswer(this.#context, this.#entry, this.#posted, this.#question);
      if (answer.choice !== 'approve') throw new DoneByHand();
      const { text, message: _, ...approval } = answer;
      if (text !== undefined && text !== this.#question.text) this.correction = { text, approval };
      else this.#giveGrant(approval);
      this.#admission.approved();
      this.state = 'approved';
      ticket.setPatience(APPROVAL_PATIENCE);
    }
    await untilLive(this.#context);
  }

  /** Whether the card told the person of every risk in this verdict. */
  covers({ decision, effect, kinds = [], reasons }: Verdict): boolean {
    const shown = this.judgement.verdict;
    const isNoGraver = effect === shown.effect && kinds.every((kind) => shown.kinds?.includes(kind));
    return decision === 'allow' || (isNoGraver && reasons.every((reason) => shown.reasons.includes(reason)));
  }

  withdraw(why?: string): void {
    this.#posted.withdraw(why);
    this.#context.ticket.setPatience(ORDINARY_PATIENCE);
  }

  #giveGrant({ grant, allowRoutine }: Approval): void {
    const { agent, device, grants, tasks } = this.#context;
    const { subject } = this.judgement;
    const { routineIn } = this.#question;
    if (routineIn && subject?.app) {
      const task = tasks.of(agent);
      task.offered.add(subject.app);
      const terms = { summary: `Routine input in ${routineIn}`, minutes: ROUTINE_MINUTES };
      if (allowRoutine) task.grants.push(grants.give(agent, { ...terms, scope: { kind: 'app', app: subject.app } }));
    }
    const { app } = this.judgement.observation.screen.state;
    if (!grant || !app || !offersFor(this.judgement).includes(grant.scope)) return;
    const element = grant.scope === 'control' ? targetOf(this.judgement.action)?.element : undefined;
    const scope: GrantScope = element ? { kind: 'control', app, control: element.identity } : { kind: 'app', app };
    const what = element ? `Using ${describeElement(element)}` : 'Routine input';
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
