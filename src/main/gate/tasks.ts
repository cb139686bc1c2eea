import type { App } from '../../shared/device';
import { listed } from '../../shared/listed';
import type { Money } from '../../shared/money';
import { IDLE_TASK_MS, type TaskOutcome, type TaskView } from '../../shared/task';
import type { Grants } from '../approvals/grants';
import { Stopwatch } from '../system/stopwatch';
import type { Agent } from './agent';
import type { Journal } from './journal';
import type { Payments } from './payments';

const MINUTE_MS = 60_000;

export interface Plan {
  goal: string;
  apps: App[];
  actions: number;
  minutes: number;
  /** The most that may be paid from here on. It outlasts the task, which the agent can end by itself. */
  spend?: Money;
}

/** One errand of one agent. */
export class Task {
  actions = 0;
  /** The grants that end with it. */
  readonly grants: (string | undefined)[] = [];
  /** The apps in which the person has been offered to allow routine input. */
  readonly offered = new Set<string>();
  readonly #startedAt = Date.now();
  #routineActions = 0;
  #sinceUse = new Stopwatch();
  #planned: { plan: Plan; stopwatch: Stopwatch } | undefined;

  constructor(
    readonly number: number,
    readonly tag: Agent['tag'],
  ) {}

  get plan(): Plan | undefined {
    return this.#planned?.plan;
  }

  get isIdle(): boolean {
    return this.#sinceUse.elapsedMs > IDLE_TASK_MS;
  }

  get isUsedUp(): boolean {
    if (!this.#planned) return false;
    const { plan, stopwatch } = this.#planned;
    return this.#routineActions >= plan.actions || stopwatch.elapsedMs >= plan.minutes * MINUTE_MS;
  }

  follow(plan: Plan): void {
    this.#planned = { plan, stopwatch: new Stopwatch() };
    this.#routineActions = 0;
  }

  use(): void {
    this.#sinceUse = new Stopwatch();
  }

  count(isRoutine: boolean): void {
    this.actions++;
    if (isRoutine) this.#routineActions++;
  }

  view(payments: Payments): TaskView {
    const view = { ...this.tag, number: this.number, startedAt: this.#startedAt, actions: this.actions };
    if (!this.#planned) return view;
    const { plan, stopwatch } = this.#planned;
    const left = {
      actionLimit: plan.actions,
      actionsLeft: Math.max(0, plan.actions - this.#routineActions),
      moneyLeft: plan.spend && payments.leftOfPlan(plan.spend),
      endsAt: stopwatch.reaches(plan.minutes * MINUTE_MS),
    };
    return { ...view, plan: { goal: plan.goal, apps: plan.apps.map(({ name }) => name), ...left } };
  }
}

/** The tasks of one session. Each agent has one at a time, and every call of its belongs to one. */
export class Tasks {
  readonly #planned = new Map<Agent, Task>();
  /** By the agent's identity, so that a client which connects anew for each call stays in one task. */
  readonly #unplanned = new Map<string, Task>();
  readonly #journal: Journal;
  readonly #grants: Grants;
  readonly #changed: () => void;
  #count = 0;

  constructor(journal: Journal, grants: Grants, changed: () => void) {
    this.#journal = journal;
    this.#grants = grants;
    this.#changed = changed;
  }

  /** Those that have a plan, or have lately done something. */
  views(payments: Payments): TaskView[] {
    const working = [...this.#unplanned.values()].filter(({ actions, isIdle }) => actions > 0 && !isIdle);
    return [...this.#planned.values(), ...working].map((task) => task.view(payments));
  }

  of(agent: Agent): Task {
    const known = this.#unplanned.get(agent.identity);
    const task = this.#planned.get(agent) ?? (known && !known.isIdle ? known : this.#begin(agent));
    task.use();
    return task;
  }

  /** Work that has been done with no plan is closed, so that a plan's card is part of the task that it opens. */
  makeWayForPlan(agent: Agent): void {
    if (this.#unplanned.get(agent.identity)?.actions) this.#closeUnplanned(agent);
  }

  /** The looks that led up to a plan are part of its task. */
  open(agent: Agent, plan: Plan): Task {
    this.leave(agent, 'a new plan replaced it');
    const task = this.of(agent);
    task.follow(plan);
    this.#unplanned.delete(agent.identity);
    this.#planned.set(agent, task);
    const apps = listed(plan.apps.map(({ name }) => name));
    this.#journal.happening('task', `A task began in ${apps}.`, { ...task.tag, task: task.number, claim: plan.goal });
    this.#changed();
    return task;
  }

  /** Makes one run of a flow a task of its own, unless it is part of a planned one. Gives the function that ends it. */
  openRun(agent: Agent, name: string): (outcome: TaskOutcome) => void {
    if (this.#planned.has(agent)) return () => {};
    const task = this.#begin(agent);
    this.#journal.happening('task', `The flow "${name}" began.`, { ...task.tag, task: task.number, claim: name });
    return (outcome) => {
      if (this.#unplanned.get(agent.identity) !== task) return;
      this.#end(agent, `its flow ${outcome === 'done' ? 'ran to its end' : 'stopped'}`);
    };
  }

  finish(agent: Agent, outcome: TaskOutcome, claim: string): void {
    this.#end(agent, `the agent says that it ${outcome === 'done' ? 'is done' : 'failed'}`, { outcome, claim });
  }

  /** Ends the agent's planned task, if it has one. */
  leave(agent: Agent, why: string): void {
    if (this.#planned.has(agent)) this.#end(agent, why);
  }

  #closeUnplanned(agent: Agent): void {
    const task = this.#unplanned.get(agent.identity);
    this.#unplanned.delete(agent.identity);
    if (task) this.#endGrants(task);
  }

  #endGrants({ grants }: Task): void {
    for (const grant of grants) if (grant) this.#grants.end(grant, 'its task ended');
  }

  #begin(agent: Agent): Task {
    this.#closeUnplanned(agent);
    const task = new Task(++this.#count, agent.tag);
    this.#unplanned.set(agent.identity, task);
    return task;
  }

  #end(agent: Agent, why: string, report?: { outcome: TaskOutcome; claim: string }): void {
    const task = this.of(agent);
    if (!this.#planned.delete(agent)) this.#unplanned.delete(agent.identity);
    this.#endGrants(task);
    this.#journal.happening('task-ended', `The task ended: ${why}.`, { ...task.tag, task: task.number, ...report });
    this.#changed();
  }
}
