/**
 * Runs work one piece at a time, and of what waits keeps only the newest. Answers then come in order, no
 * backlog builds up, and results still appear while an agent keeps changing the record.
 */
export function latestOnly(): (work: () => Promise<void>) => void {
  let waiting: (() => Promise<void>) | undefined;
  let running = false;
  function runNext(): void {
    const work = waiting;
    waiting = undefined;
    running = work !== undefined;
    void work?.().finally(runNext);
  }
  return (work) => {
    waiting = work;
    if (!running) runNext();
  };
}
