import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { ArrowUp } from 'lucide-react';
import {
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  useCallback,
  useEffect,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
} from 'react';
import type { SessionSummary } from '../../../shared/timeline';
import { Button } from '../../ui/button';
import { hasSeveralAgents, type Listed } from '../../ui/entry-fold';
import { EntryRow } from '../../ui/entry-row';
import { dayOf } from '../../ui/format';
import { Name } from '../../ui/untrusted';
import { placeAfterKey } from '../keys';
import { pick, useForeign, useTimeline } from '../state';
import { fromMatch, useHighlight } from './highlight';
import { layOut, liesBeyond, type Row, shiftAt } from './rows';
import type { Results } from './use-feed';
import './list.css';

/** More is read once the view comes within this many rows of the end. */
const READ_AHEAD = 40;

interface Props {
  results: Results;
  /** Those of the results that are not folded away. */
  listed: Listed[];
  sessions: Map<string, SessionSummary>;
  /** The id of the step on show, which may not be among the results. */
  shown: string | undefined;
  busy: boolean;
  onMore(): void;
}

/** New entries push the list down only while it is at its top. */
function useSteadyScroll(list: RefObject<HTMLElement | null>, rows: Row[]): void {
  const before = useRef(rows);
  useLayoutEffect(() => {
    const element = list.current;
    if (element?.scrollTop) element.scrollTop += shiftAt(element.scrollTop, before.current, rows);
    before.current = rows;
  }, [list, rows]);
}

function Heading({ row, session }: { row: Row; session: SessionSummary | undefined }): ReactNode {
  return (
    <div className="entry-heading row small" style={{ height: row.heading }}>
      <span className="grow">
        <Name>{session?.device.model ?? row.entry.session}</Name>
      </span>
      <span className="muted">{dayOf(row.entry.at)}</span>
    </div>
  );
}

export function EntryList({ results, listed, sessions, shown, busy, onMore }: Props): ReactNode {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const picked = useTimeline((state) => state.picked);
  const searched = useTimeline((state) => state.text);
  const foreign = useForeign();
  const named = useMemo(() => hasSeveralAgents(listed), [listed]);
  const rows = useMemo(() => layOut(listed, named), [listed, named]);
  const active = rows.findIndex(({ entry }) => entry.id === shown);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => list.current,
    getItemKey: useCallback((place: number) => rows[place]?.entry.id ?? place, [rows]),
    estimateSize: (place) => rows[place]?.height ?? 0,
    overscan: 8,
    // A screen reader follows the active row, so it stays in the page when scrolled away.
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) =>
        [...new Set([...defaultRangeExtractor(range), Math.max(active, 0)])].sort((a, b) => a - b),
      [active],
    ),
  });
  const items = virtual.getVirtualItems();
  const { startIndex = 0, endIndex = 0 } = virtual.range ?? {};
  const live = sessions.get(rows[0]?.entry.session ?? '')?.state === 'live';
  const lowest = liesBeyond(shown, rows) ? rows.length - 1 : Math.max(endIndex, active);

  useSteadyScroll(list, rows);
  useHighlight(list, searched);
  // What was pressed to open this list has gone, and the focus with it.
  useEffect(() => void (document.activeElement === document.body && list.current?.focus()), []);
  const wantMore = useEffectEvent(onMore);
  useEffect(() => {
    if (results.lookAt(listed[lowest], lowest >= listed.length - READ_AHEAD)) wantMore();
  }, [results, listed, lowest]);
  const listedPick = active >= 0 && picked;
  const showActive = useEffectEvent(() => virtual.scrollToIndex(active));
  useEffect(() => void (listedPick && showActive()), [listedPick]);

  function move(event: KeyboardEvent): void {
    const next = rows[placeAfterKey(event.key, active, rows.length, 'Down') ?? -1];
    if (!next) return;
    event.preventDefault();
    pick(next.entry.id);
  }

  function toNewest(): void {
    pick(undefined);
    list.current?.scrollTo(0, 0);
    list.current?.focus();
  }

  return (
    <div className="entries-frame">
      <div
        ref={list}
        className="entries"
        role="listbox"
        aria-label="Actions, newest first"
        aria-busy={busy}
        aria-activedescendant={active >= 0 ? `${id}${shown}` : undefined}
        tabIndex={0}
        onKeyDown={move}
      >
        <div style={{ height: virtual.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const row = rows[index] as Row;
            return (
              // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list has the focus and the keys
              <div
                key={row.entry.id}
                id={`${id}${row.entry.id}`}
                role="option"
                aria-selected={index === active}
                aria-posinset={index + 1}
                aria-setsize={results.next === undefined ? rows.length : -1}
                style={{ top: start, height: row.height }}
                onClick={() => pick(row.entry.id)}
              >
                {row.heading > 0 && <Heading row={row} session={sessions.get(row.entry.session)} />}
                <EntryRow entry={row.entry} named={named} foreign={foreign}>
                  {row.entry.excerpt && (
                    <p className="entry-quote muted small" data-searched>
                      <Name>{fromMatch(row.entry.excerpt, searched).replaceAll('\n', ' ')}</Name>
                    </p>
                  )}
                </EntryRow>
              </div>
            );
          })}
        </div>
      </div>
      {(startIndex > 2 || (live && picked)) && (
        <div className="entries-newest">
          <Button size="small" icon={ArrowUp} onPress={toNewest}>
            {live ? 'Follow live' : 'Newest'}
          </Button>
        </div>
      )}
    </div>
  );
}
