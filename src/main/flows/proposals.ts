import { randomUUID } from 'node:crypto';
import { PlainError } from '../../shared/errors';
import { flowName, type Proposal } from '../../shared/flow';
import type { AppName } from './format/describe';
import type { Flow } from './format/flow';
import { checkFlowName, listed } from './library';
import { parseFlow } from './load';
import { readProposals, type StoredProposal, writeProposals } from './proposal-file';

const MOST_WAITING = 20;
/** It is in the text, so that it stays through a rename, an edit or an export. */
const MARK = '# An agent wrote this flow.';

/** The mark goes last, so that each step keeps its line. */
export function markProposed(source: string): string {
  return source.split(/\r?\n/).includes(MARK) ? source : `${source.replace(/(?<!\n)$/, '\n')}${MARK}\n`;
}

/** Whether an agent wrote the flow or one of its subflows. */
export function isProposed({ files }: Flow): boolean {
  return [...files.values()].some((source) => source.includes(MARK));
}

/** Flows that agents have proposed. They are kept apart from the library, which is all that an agent can read. */
export class Proposals {
  readonly #home: string;

  constructor(home: string) {
    this.#home = home;
  }

  list(secretNames: string[], appName?: AppName): Proposal[] {
    return readProposals(this.#home).map((stored) => ({
      ...stored,
      ...listed(stored.name, () => markProposed(stored.source), secretNames, appName),
    }));
  }

  add(proposal: Omit<StoredProposal, 'id' | 'at'>): void {
    checkFlowName(proposal.name);
    parseFlow(proposal.source, proposal.name);
    const waiting = readProposals(this.#home);
    if (waiting.length >= MOST_WAITING)
      throw new PlainError(`${MOST_WAITING} flows are waiting for review, which is the limit. Tell the person.`);
    writeProposals(this.#home, [
      ...waiting,
      { ...proposal, name: flowName(proposal.name), id: randomUUID(), at: Date.now() },
    ]);
  }

  remove(id: string): void {
    writeProposals(
      this.#home,
      readProposals(this.#home).filter((stored) => stored.id !== id),
    );
  }
}
