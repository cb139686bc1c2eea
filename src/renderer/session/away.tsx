import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { ReceiptLine } from '../../shared/task';
import { type Entry, MAX_PAGE } from '../../shared/timeline';
import { chaperone } from '../bridge';
import { useApp } from '../store';
import { partsOf } from '../timeline/step-id';
import { Receipt } from '../timeline/tasks/receipt';
import { Button } from '../ui/button';
import { EntryRow } from '../ui/entry-row';
import { Section } from '../ui/page';
import { attempt } from '../ui/toasts';

/** An action is recorded a moment before its card is shown. */
const CARD_DELAY_MS = 5000;

interface Missed {
  lines: ReceiptLine[];
  /** Actions whose cards went without an answer, or whose approvals came to nothing. */
  lapsed: Entry[];
}

const NOTHING: Missed = { lines: [], lapsed: [] };

export const useAway = create<Missed>(() => NOTHING);

interface Absence {
  since: number;
  /** When the oldest card that was waiting then was made. */
  oldestCard: number;
  recordVersion: number;
}

async function endedSince<Item>(since: number, items: Item[], stepOf: (item: Item) => string): Promise<Item[]> {
  const steps = await Promise.all(items.map((item) => chaperone.timelineStep({ step: stepOf(item) })));
  return items.filter((_, place) => (steps[place]?.finishedAt ?? 0) >= since);
}

async function addMissed({ since, oldestCard }: Absence): Promise<void> {
  const [{ tasks }, { entries }] = await Promise.all([
    chaperone.timelineTasks({ query: {} }),
    chaperone.searchTimeline({ query: { decision: 'ask', from: oldestCard - CARD_DELAY_MS, limit: MAX_PAGE } }),
  ]);
  const receipts = tasks.toReversed().flatMap(({ endedAt = since, receipt }) => (endedAt >= since ? receipt : []));
  const unrun = entries.filter(({ status, choice }) =>
    choice ? choice === 'approve' && status === 'failed' : status === 'failed' || status === 'denied',
  );
  const lines = await endedSince(since, receipts, ({ entry }) => entry);
  const lapsed = await endedSince(since, unrun.toReversed(), ({ id }) => id);
  useAway.setState((known) => ({
    lines: [...known.lines, ...lines.filter(({ entry }) => !lapsed.some(({ id }) => id === entry))],
    lapsed: [...known.lapsed, ...lapsed],
  }));
}

/** For as long as the page lives, notes when the person leaves, and gathers what they missed when they return. */
export function followAbsences(): void {
  let absence: Absence | undefined;
  function leave(since = Date.now()): void {
    const { overview, recordVersion } = useApp.getState();
    absence ??= { since, recordVersion, oldestCard: Math.min(since, ...overview.cards.map((card) => card.createdAt)) };
  }
  function comeBack(): void {
    if (absence && absence.recordVersion !== useApp.getState().recordVersion) attempt(addMissed(absence));
    absence = undefined;
    if (!document.hasFocus()) leave();
  }
  window.addEventListener('blur', () => leave());
  window.addEventListener('focus', comeBack);
  document.addEventListener('visibilitychange', () => (document.hidden ? leave() : comeBack()));
  chaperone.onLocked((since) => (since ? leave(since) : comeBack()));
  if (!document.hasFocus()) leave();
}

/** It belongs below the cards, where it cannot move an Approve. */
export function WhileAway(): ReactNode {
  const { lines: all, lapsed } = useAway();
  const ended = useApp((state) => state.ended?.id);
  // The banner of a session that has ended already has its lines.
  const lines = all.filter(({ entry }) => partsOf(entry).session !== ended);
  if (lines.length + lapsed.length === 0) return null;
  const dismiss = (
    <Button variant="quiet" icon={X} aria-label="Dismiss what you missed" onPress={() => useAway.setState(NOTHING)} />
  );
  return (
    <Section title="While you were away" actions={dismiss}>
      <div className="panel padded stack">
        <Receipt lines={lines} />
        {lapsed.length > 0 && (
          <div>
            <h3 className="caption">Asked, and did not run</h3>
            {lapsed.map((entry) => (
              <EntryRow key={entry.id} entry={entry} named={false} />
            ))}
          </div>
        )}
      </div>
    </Section>
  );
}
