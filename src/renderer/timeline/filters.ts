import type { Query } from '../../shared/timeline';

/** What narrows the list, besides the search's text. */
export interface Filters
  extends Pick<Query, 'session' | 'task' | 'agent' | 'app' | 'tool' | 'decision' | 'status' | 'effect'> {
  /** Days on this computer's calendar, as a date input gives them. Both are included. */
  firstDay?: string;
  lastDay?: string;
}

/** Counts in days, not hours, since a day on which the clocks change is not 24 hours long. */
function midnight(day: string | undefined, daysLater: number): number | undefined {
  const time = new Date(`${day}T00:00`);
  return time.setDate(time.getDate() + daysLater) || undefined;
}

export function queryOf(text: string, { firstDay, lastDay, ...exact }: Filters): Query {
  return { ...exact, text: text.trim() || undefined, from: midnight(firstDay, 0), to: midnight(lastDay, 1) };
}

export function countFilters({ task: _, ...filters }: Filters): number {
  return Object.values(filters).filter(Boolean).length;
}
