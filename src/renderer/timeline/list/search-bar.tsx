import { ListFilter, Search, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Input, SearchField } from 'react-aria-components';
import type { SessionSummary } from '../../../shared/timeline';
import { Button } from '../../ui/button';
import { countFilters } from '../filters';
import { searchFor, useTimeline } from '../state';
import { FilterFields } from './filter-fields';

const MOST_CHARACTERS = 1000;

export function SearchBar({ sessions }: { sessions: SessionSummary[] }): ReactNode {
  const text = useTimeline((state) => state.text);
  const count = useTimeline((state) => countFilters(state.filters));
  const [open, setOpen] = useState(false);
  return (
    <search className="timeline-search">
      <div className="row">
        <SearchField
          className="search-field grow"
          aria-label="Search the timeline"
          maxLength={MOST_CHARACTERS}
          value={text}
          onChange={searchFor}
        >
          <Search />
          <Input className="input" placeholder="Search actions and screens" dir="auto" />
          {text && <Button variant="quiet" size="small" icon={X} />}
        </SearchField>
        <Button icon={ListFilter} aria-expanded={open} onPress={() => setOpen(!open)}>
          Filters
          {count > 0 && <span className="filter-count">{count}</span>}
        </Button>
      </div>
      {open && <FilterFields sessions={sessions} />}
    </search>
  );
}
