import { randomUUID } from 'node:crypto';
import { addMoney, compareMoney, formatMoney, type Money, money, subtractMoney } from '../../shared/money';
import { type Spend, type Spent, sumUp } from '../../shared/spend';
import type { Verdict } from '../../shared/verdict';
import type { Ledger, LedgerEntry } from '../audit/contract';
import { readsOnly } from '../policy/action';
import { layersOf } from '../policy/ceiling';
import { decodings } from '../policy/privacy/decodings';
import { hasSpendLimit, isOver, paymentDoubt, spendLimitsOf, totalOf } from '../policy/spend';
import { Written } from '../screen/money/written';
import { logError } from '../system/log';
import { Stopwatch } from '../system/stopwatch';
import type { CallContext } from './context';
import type { Execution } from './executor';
import { denial, type Judgement } from './judge';
import { continues, fillsIn, type Purchase, saysPaid } from './purchase';
import type { Ticket } from './ticket';

export const NO_LEDGER =
  "Nothing can be paid while spending.json in Chaperone's home folder is damaged or cannot be written. The person must repair it.";

type Entries = Map<string, LedgerEntry>;

/** A limit on the sum of several payments, and those that it has counted. */
interface Allowance {
  /** Such as "for this session". */
  span: string;
  limit: Money;
  spends: Spend[];
}

interface Plan {
  /** The identities of the agents whose own plan it is. */
  owners: Set<string>;
  limit: Money;
  paid: Entries;
}

export interface MoneyLeft extends Pick<Allowance, 'span' | 'limit'> {
  left: Money;
  /** False once an unknown sum or another currency has been counted, so that less may be left. */
  isKnown: boolean;
}

function spendsOf(entries: Entries, key?: string): Spend[] {
  return [...entries.values()].filter((entry) => !key || entry.key === key).map(({ spend }) => spend);
}

function leftOf({ span, limit, spends }: Allowance): MoneyLeft {
  const { sums, unread } = sumUp(spends);
  const spent = sums.find(({ currency }) => currency === limit.currency) ?? money('0', limit.currency);
  const left = subtractMoney(limit, isOver(spent, limit) ? limit : spent);
  return { span, limit, left, isKnown: unread === 0 && sums.every((sum) => sum === spent) };
}

/** What a session has paid, and the limits on sums of payments. The limit on a single one is part of the policy. */
export class Payments {
  readonly written = new Written();
  readonly #ledger: Ledger;
  readonly #paid: Entries = new Map();
  /** The id of the purchase that each call would begin. A step is recorded with its card, and judged again before it runs. */
  readonly #nextIds = new WeakMap<Ticket, string>();
  #plans: Plan[] = [];
  #purchase: Purchase | undefined;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  get spent(): Spent {
    return sumUp(spendsOf(this.#paid));
  }

  get hasPlan(): boolean {
    return this.#plans.length > 0;
  }

  /** What is left of the very sum that a plan was given. */
  leftOfPlan(limit: Money): MoneyLeft | undefined {
    const plan = this.#plans.find((each) => each.limit === limit);
    return plan && leftOf({ span: '', limit, spends: spendsOf(plan.paid) });
  }

  /** Throws if there is a limit for the day and the ledger cannot be read. */
  left(context: CallContext): MoneyLeft[] {
    const needsDay = layersOf(context.profile().profile).some((layer) => spendLimitsOf(layer).perDay);
    const day = needsDay ? this.#ledger.update((entries) => entries) : new Map();
    return this.#allowances(context, day).map(leftOf);
  }

  /** Whether a plan of this sum would let the agent spend more than the plans that bind it now. */
  loosens(context: CallContext, limit: Money): boolean {
    return this.#plansOf(context).some((plan) => {
      const { left } = leftOf({ span: '', limit: plan.limit, spends: spendsOf(plan.paid) });
      return left.currency !== limit.currency || compareMoney(limit, left) > 0;
    });
  }

  /** A plan's sum binds until the session ends, or the person approves another sum for that agent. */
  bind(context: CallContext, limit: Money, approved: boolean): void {
    const owner = context.agent.identity;
    // Without an approval, an agent must not shed other agents' plans by getting one of its own.
    for (const { owners } of this.#plansOf(context)) {
      if (approved) owners.delete(owner);
      else owners.add(owner);
    }
    const kept = this.#plans.filter(({ owners }) => owners.size > 0);
    this.#plans = [...kept, { owners: new Set([owner]), limit, paid: new Map() }];
    this.#purchase = undefined;
  }

  /** Adds what the action would spend, and tightens the verdict where a limit is passed or cannot be checked. */
  judge(context: CallContext, judgement: Judgement): Judgement {
    const spend = this.#spendOf(context, judgement);
    if (!spend) return judgement;
    const spending = { ...judgement, spend };
    try {
      return { ...spending, verdict: this.#ledger.update((day) => this.#verdictOn(context, spending, day)) };
    } catch (error) {
      return withoutLedger(judgement, error);
    }
  }

  /** Checks again and counts the payment, in one durable step, and then has it run. `asked` says whether a card approved it. */
  async cover(
    context: CallContext,
    judgement: Judgement,
    asked: boolean,
    execute: () => Promise<Execution>,
  ): Promise<Execution> {
    if (readsOnly(judgement.action)) return execute();
    this.#noteWritten(judgement);
    const purchase = this.#purchase;
    this.#purchase = undefined;
    const release = judgement.spend && this.#reserve(context, { ...judgement, spend: judgement.spend }, asked);
    const execution = await execute();
    const { result, mayHaveActed } = execution;
    if (!mayHaveActed) release?.();
    if (result.status === 'done' && result.after && !saysPaid(result.after.screen)) {
      this.#purchase = purchaseAfter(context, purchase, judgement);
    }
    return execution;
  }

  /** It reads the fields, since text can also reach one by the keyboard's keys or a paste. */
  #noteWritten({ action, observation: { screen } }: Judgement): void {
    const { elements, state } = screen;
    this.written.addFields(elements, state.locale);
    if (action.kind === 'open-url') this.written.add(decodings(action.url.replaceAll('+', ' ')).join('\n'));
    if (action.kind !== 'type') return;
    const { field, text, clear } = action;
    const value = clear ? text : (field?.value ?? '') + text;
    const filled = elements.map((each) => (each.ref === field?.ref ? { ...each, value } : each));
    if (field) this.written.addFields(filled, state.locale);
    else this.written.add(text);
  }

  #reserve(context: CallContext, judgement: Judgement & { spend: Spend }, asked: boolean): () => void {
    const [id, entry] = [randomUUID(), { key: context.agent.key?.preview, spend: judgement.spend }];
    let refused: Judgement | undefined;
    try {
      this.#ledger.update((day) => {
        const verdict = this.#verdictOn(context, judgement, day);
        if (verdict.decision === 'allow' || (verdict.decision === 'ask' && asked)) day.set(id, entry);
        else refused = { ...judgement, verdict };
      });
    } catch (error) {
      refused = withoutLedger(judgement, error);
    }
    if (refused) throw denial(context, refused);
    this.#nextIds.delete(context.ticket);
    const books = [this.#paid, ...this.#plansOf(context).map(({ paid }) => paid)];
    for (const book of books) book.set(id, entry);
    return () => {
      for (const book of books) book.delete(id);
      context.changed();
      try {
        this.#ledger.update((day) => day.delete(id));
      } catch (error) {
        logError('ledger', error);
      }
    };
  }

  #spendOf(context: CallContext, judgement: Judgement): Spend | undefined {
    const { subject } = judgement;
    const hasLimit = this.hasPlan || hasSpendLimit(context.profile().profile);
    if (!subject || !(subject.payment || (subject.mayPay && hasLimit))) return undefined;
    const total = totalOf(subject);
    const earlier = this.#purchase && continues(context, this.#purchase, judgement) ? this.#purchase : undefined;
    const counted = earlier?.counted;
    const sum = total && counted ? subtractMoney(total, isOver(total, counted) ? counted : total) : total;
    return { purchase: earlier?.id ?? this.#nextId(context), sum, unread: !total || subject.mayPay ? true : undefined };
  }

  #nextId({ ticket }: CallContext): string {
    const id = this.#nextIds.get(ticket) ?? randomUUID();
    this.#nextIds.set(ticket, id);
    return id;
  }

  #verdictOn(context: CallContext, { verdict, subject, spend }: Judgement & { spend: Spend }, day: Entries): Verdict {
    const { effect, kinds } = verdict;
    const doubts: string[] = [];
    for (const allowance of this.#allowances(context, day)) {
      const { span, limit } = allowance;
      const spends = [...allowance.spends, spend];
      if (subject?.payment && sumUp(spends).sums.some((sum) => isOver(sum, limit))) {
        const left = formatMoney(leftOf(allowance).left);
        const reason = `This would pass the limit of ${formatMoney(limit)} ${span}, of which ${left} is left.`;
        return { decision: 'deny', effect, kinds, reasons: [reason] };
      }
      const doubt =
        (subject && paymentDoubt(limit, subject)) ||
        (!leftOf({ ...allowance, spends }).isKnown &&
          `An earlier payment's sum in ${limit.currency} is not known, so neither is what is left ${span}.`);
      if (doubt) doubts.push(doubt);
    }
    if (doubts.length === 0) return verdict;
    const others = verdict.decision === 'ask' ? verdict.reasons : (subject?.why ?? []);
    return { decision: 'ask', effect, kinds, reasons: [...new Set([...doubts, ...others])] };
  }

  #allowances(context: CallContext, day: Entries): Allowance[] {
    const { profile } = context.profile();
    const ofProfiles = layersOf(profile).flatMap((layer) => {
      const { perSession, perDay } = spendLimitsOf(layer);
      const key = layer === profile ? undefined : context.agent.key?.preview;
      const whose = key ? 'for this key in' : 'for';
      return [
        perSession && { span: `${whose} this session`, limit: perSession, spends: spendsOf(this.#paid, key) },
        perDay && { span: `${whose} 24 hours`, limit: perDay, spends: spendsOf(day, key) },
      ];
    });
    const ofPlans = this.#plansOf(context).map(({ limit, paid }) => ({
      span: 'for the plan',
      limit,
      spends: spendsOf(paid),
    }));
    return [...ofPlans, ...ofProfiles.filter((allowance) => allowance !== undefined)];
  }

  /** An agent with no plan of its own is held to all the others, since it may be one of them under a new name. */
  #plansOf({ agent }: CallContext): Plan[] {
    const own = this.#plans.filter(({ owners }) => owners.has(agent.identity));
    return own.length > 0 ? own : this.#plans;
  }
}

function withoutLedger(judgement: Judgement, error: unknown): Judgement {
  logError('ledger', error);
  const { effect, kinds } = judgement.verdict;
  return { ...judgement, verdict: { decision: 'deny', effect, kinds, reasons: [NO_LEDGER] } };
}

function purchaseAfter({ agent }: CallContext, before: Purchase | undefined, last: Judgement): Purchase | undefined {
  const { spend } = last;
  if (!spend) return before && fillsIn(before, last) ? before : undefined;
  if (before?.id !== spend.purchase) {
    return { id: spend.purchase, counted: spend.sum, last, agent, age: new Stopwatch() };
  }
  return {
    ...before,
    last,
    counted: before.counted && spend.sum ? addMoney(before.counted, spend.sum) : (spend.sum ?? before.counted),
  };
}
