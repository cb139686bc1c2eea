import { CircleDot, History, Import, Workflow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { flowName, type ListedFlow, type Proposal } from '../../shared/flow';
import { chaperone } from '../bridge';
import { useApp, useSession } from '../store';
import { Button } from '../ui/button';
import { useQuery, useTask } from '../ui/hooks';
import { ListDetail, type ListItem } from '../ui/list-detail';
import { Page } from '../ui/page';
import { Badge, Empty, Loading, Notice } from '../ui/status';
import { attempt } from '../ui/toasts';
import { DraftDialog } from './draft-dialog';
import { summaryOf } from './flow-body';
import { FlowDetail } from './flow-detail';

import { ProposalDetail } from './proposal-detail';
import { RangeDialog } from './range-dialog';
import { type Editing, SourceDialog } from './source-dialog';
import { choose, startDemonstration, useFlows } from './state';
import './flows.css';

const keyOf = (flow: ListedFlow | Proposal): string => ('id' in flow ? flow.id : flow.name);

function listItem(flow: ListedFlow | Proposal): ListItem {
  const badges = flow.problem && <Badge tone="danger">Broken</Badge>;
  return { key: keyOf(flow), name: flow.name, summary: summaryOf(flow), badges };
}

function NoFlows({ canRecord }: { canRecord: boolean }): ReactNode {
  return (
    <div className="flows-empty panel">
      <Empty icon={Workflow} title="Show it once, replay it safely">
        Each step is judged and recorded like an agent’s. {canRecord ? 'Record' : 'Start a session to record'} one on
        the mirror, make one from the timeline, or import a Maestro file.
      </Empty>
    </div>
  );
}

export function FlowsView(): ReactNode {
  const session = useSession();
  const recordVersion = useApp((state) => state.recordVersion);
  const { chosen, draft } = useFlows();
  // Every proposal adds a step to the record, so the list reloads when the record changes.
  const { value, error, reload } = useQuery(() => chaperone.listFlows(), [recordVersion]);
  const [editing, setEditing] = useState<Editing>();
  const [ranging, setRanging] = useState(false);
  const starting = useTask();
  const all = [...(value?.proposals ?? []), ...(value?.flows ?? [])];
  const shown = all.find((flow) => keyOf(flow) === chosen) ?? all[0];
  const proposal = value?.proposals.find((each) => each === shown);

  function changed(name?: string): void {
    if (name) choose(flowName(name));
    reload();
  }

  async function importFile(): Promise<void> {
    const file = await chaperone.importFlow();
    if (file) setEditing({ title: 'Import a flow', ...file });
  }

  const actions = (
    <>
      <Button icon={Import} onPress={() => attempt(importFile())}>
        Import…
      </Button>
      <Button icon={History} onPress={() => setRanging(true)}>
        From the timeline…
      </Button>
      <Button
        icon={CircleDot}
        isDisabled={!session}
        isPending={starting.pending}
        onPress={() => session && starting.run(() => startDemonstration(session.id))}
      >
        Record a flow
      </Button>
    </>
  );
  return (
    <Page title="Flows" description="A flow repeats a task with no model." actions={actions} fill>
      {(error ?? starting.error) && <Notice tone="danger">{error ?? starting.error}</Notice>}
      {!value && !error && <Loading>Reading flows…</Loading>}
      {value && !shown && <NoFlows canRecord={session !== undefined} />}
      {value && shown && (
        <ListDetail
          label="Flows"
          groups={{ 'Waiting for review': value.proposals.map(listItem), Saved: value.flows.map(listItem) }}
          chosen={keyOf(shown)}
          onChoose={choose}
        >
          <section key={keyOf(shown)} className="sheet panel" aria-label="Flow">
            {proposal ? (
              <ProposalDetail proposal={proposal} onEdit={setEditing} onChanged={changed} />
            ) : (
              <FlowDetail flow={shown} onEdit={setEditing} onChanged={reload} />
            )}
          </section>
        </ListDetail>
      )}
      {editing && <SourceDialog editing={editing} onSaved={changed} onClose={() => setEditing(undefined)} />}
      {ranging && <RangeDialog onClose={() => setRanging(false)} />}
      {draft && <DraftDialog key={draft.id} draft={draft} onSaved={changed} />}
    </Page>
  );
}
