export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** In milliseconds. */
export async function timeOf(run: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await run();
  return performance.now() - started;
}

/** The median time of `rounds` runs in milliseconds, after one to warm up. */
export async function medianMs(rounds: number, run: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  await run();
  while (times.length < rounds) times.push(await timeOf(run));
  return median(times);
}

/** Prints a ratio, and fails the bench if it is over its target. */
export function reportRatio(what: string, ours: number, theirs: number, target?: number, unit = 'ms'): void {
  const ratio = ours / theirs;
  const verdict = target === undefined ? '' : ` (target ${target}x${ratio > target ? ': MISSED' : ''})`;
  const shown = (value: number): string => `${value.toFixed(value < 10 && unit === 'ms' ? 2 : 0)} ${unit}`;
  console.log(`${what}: ${shown(ours)} against ${shown(theirs)}, ${ratio.toFixed(2)}x${verdict}`);
  if (target !== undefined && ratio > target) process.exitCode = 1;
}
