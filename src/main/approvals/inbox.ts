interface Unread {
  words: string;
  /** The call whose result carries them too. */
  ticket?: { delivered: boolean };
}

/** What the person said while no call was waiting to hear it. Each agent gets it once, with its next result. */
export class Inbox {
  readonly #unread = new Map<object, Unread[]>();
  /** Said while the session had no agent, and kept for the next. */
  #unclaimed: Unread[] = [];

  join(agent: object): void {
    if (!this.#unread.has(agent)) this.#unread.set(agent, this.#unclaimed.splice(0));
  }

  leave(agent: object): void {
    const unread = this.take(agent).map((words) => ({ words }));
    if (this.#unread.delete(agent) && this.#unread.size === 0) this.#unclaimed = unread;
  }

  send(words: string): void {
    if (this.#unread.size === 0) this.#unclaimed.push({ words });
    for (const unread of this.#unread.values()) unread.push({ words });
  }

  /** Keeps what was said on the cards of a call that its agent may never resume. */
  keep(agent: object, ticket: { delivered: boolean; told: string[] }): void {
    if (ticket.told.length === 0) return;
    const words = ['About an earlier call that you did not resume:', ...ticket.told].join('\n');
    this.#unread.get(agent)?.push({ words, ticket });
  }

  take(agent: object): string[] {
    const unread = this.#unread.get(agent)?.splice(0) ?? [];
    return unread.filter(({ ticket }) => !ticket?.delivered).map(({ words }) => words);
  }
}
