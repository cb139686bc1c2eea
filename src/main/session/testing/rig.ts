import { RecordError } from '../../audit/contract';
import { Agent } from '../../gate/agent';
import { dispatch } from '../../tools/dispatch';
import { Session } from '../session';
import { FakeDevice } from './fake-device';

export const ASK_ALL = { observe: 'allow', private: 'ask', interact: 'ask', consequential: 'ask', manage: 'ask' };
export const ASK_RISKY = { ...ASK_ALL, interact: 'allow' };
export const ALLOW_ALL = { ...ASK_RISKY, private: 'allow', consequential: 'allow' };

export function profileOf(defaults, rest = {}) {
  const profile = { version: 1, name: 'Test', defaults, ...rest };
  return { id: 'test', name: 'Test', hash: 'hash', json: JSON.stringify(profile), profile };
}

export class MemoryRecord {
  id = 'session';
  steps = [];
  happenings = [];
  full = false;

  intent(intent, before) {
    this.#write();
    const step = { intent, before };
    this.steps.push(step);
    return {
      ruling: (ruling) => Object.assign(step, this.#write(), { ruling }),
      outcome: (outcome, after) => Object.assign(step, this.#write(), { outcome, after }),
    };
  }

  happening(kind, text) {
    this.#write();
    this.happenings.push({ kind, text });
  }

  end() {}

  #write() {
    if (this.full) throw new RecordError('The disk is full.');
  }
}

export function memoryLedger(day = new Map()) {
  return { update: (change) => change(day) };
}

/** A real session, with the real tools, on a fake device and a record in memory. */
export function rig(
  profile = profileOf(ASK_ALL),
  {
    decider = 'person',
    secrets = [],
    reader = undefined,
    home = '',
    device = new FakeDevice(),
    inFlight = new Set(),
    ledger = memoryLedger(),
    hasWindow = false,
    choices = new Map(),
    record = new MemoryRecord(),
    ...companion
  } = {},
) {
  const session = new Session({
    home,
    device,
    profile,
    record,
    inFlight,
    ledger,
    secrets: { secrets: () => secrets },
    reader,
    decider,
    hasWindow,
    choices: { read: () => new Map(choices), write: (app, choice) => choices.set(app, choice) },
    changed() {},
    ...companion,
  });
  const agent = new Agent('Agent');
  const call = (tool, args = {}, { as = agent, holdMs = 45_000, signal = new AbortController().signal } = {}) =>
    dispatch(session.stopped ? undefined : session, as, tool, args, { signal, holdMs });
  const answer = (choice, rest = {}) => session.answer(session.cards()[0].id, { choice, ...rest });
  return { device, record, session, agent, call, answer };
}

export const ticketOf = ({ message }) => /^ticket: (\S+)/.exec(message)[1];
