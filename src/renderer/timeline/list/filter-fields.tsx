import type { ReactNode } from 'react';
import { STATUSES } from '../../../shared/record';
import type { SessionSummary } from '../../../shared/timeline';
import { EFFECTS } from '../../../shared/verdict';
import { chaperone } from '../../bridge';
import { pastSessionLabel } from '../../session/names';
import { EFFECT_WORDS } from '../../ui/effects';
import { STATUS_LOOKS } from '../../ui/entry-status';
import { Field, Select } from '../../ui/fields';
import { useLive } from '../../ui/use-live';
import type { Filters } from '../filters';
import { filterBy, useBundleId, useTimeline } from '../state';
import { PROFILE_DECISIONS } from '../wording';

type Choices = [value: string, label: string][];

function Filter({
  name,
  label,
  choices,
}: {
  name: Exclude<keyof Filters, 'task'>;
  label: string;
  choices: Choices;
}): ReactNode {
  const value = useTimeline((state) => state.filters[name] ?? '');
  const all: Choices = [['', `Any ${label.toLowerCase()}`], ...choices];
  return (
    <div className="filter" data-name={name} data-set={value ? true : undefined}>
      <Select
        label={label}
        hideLabel
        value={value}
        options={all.map(([choice, text]) => ({ value: choice, label: text }))}
        onChange={(next) => filterBy({ [name]: next || undefined })}
      />
    </div>
  );
}

function Day({ name, label }: { name: 'firstDay' | 'lastDay'; label: string }): ReactNode {
  const value = useTimeline((state) => state.filters[name] ?? '');
  return (
    <div className="filter" data-set={value ? true : undefined}>
      <Field type="date" label={label} value={value} onChange={(day) => filterBy({ [name]: day || undefined })} />
    </div>
  );
}

const plain = (values: string[] = []): Choices => values.map((value) => [value, value]);

export function FilterFields({ sessions }: { sessions: SessionSummary[] }): ReactNode {
  const bundle = useBundleId();
  const facets = useLive('facets', () => chaperone.timelineFacets({ bundle })).value;
  return (
    <fieldset className="filters" aria-label="Filters">
      <Filter
        name="session"
        label="Session"
        choices={sessions.map((session) => [session.id, pastSessionLabel(session)])}
      />
      <Filter name="agent" label="Agent" choices={plain(facets?.agents)} />
      <Filter name="app" label="App" choices={plain(facets?.apps)} />
      <Filter name="tool" label="Tool" choices={plain(facets?.tools)} />
      <Filter name="effect" label="Risk" choices={EFFECTS.map((effect) => [effect, EFFECT_WORDS[effect].label])} />
      <Filter name="decision" label="Decision" choices={Object.entries(PROFILE_DECISIONS)} />
      <Filter name="status" label="Outcome" choices={STATUSES.map((status) => [status, STATUS_LOOKS[status].text])} />
      <Day name="firstDay" label="From" />
      <Day name="lastDay" label="To" />
    </fieldset>
  );
}
