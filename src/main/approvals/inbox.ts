/** What the person said with no call to answer, as on Hand back. Each agent gets it once, with its next result. */
export class Inbox {
  readonly #unread = new Map<object, string[]>();
  /** Said while the session had no agent, and kept for the next. */
  #unclaimed: string[] = [];

  join(agent: object): void {
    if (!this.#unread.has(agent)) this.#unread.set(agent, this.#unclaimed.splice(0));
  }

  leave(agent: object): void {
    const unread = this.take(agent);
    if (this.#unread.delete(agent) && this.#unread.size === 0) this.#unclaimed = unread;
  }

  send(words: string): void {
    if (this.#unread.size === 0) this.#unclaimed.push(words);
    for (const unread of this.#unread.values()) unread.push(words);
  }

  take(agent: object): string[] {
    return this.#unread.get(agent)?.splice(0) ?? [];
  }
}
