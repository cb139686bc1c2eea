import { NotebookPen, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../shared/counted';
import type { Proposal } from '../../shared/notes';
import { chaperone } from '../bridge';
import { useApp } from '../store';
import { Button } from '../ui/button';
import { Confirm } from '../ui/confirm';
import { useQuery } from '../ui/hooks';
import { Page, Section } from '../ui/page';
import { Empty, Loading, Notice } from '../ui/status';
import { AppNotes } from './app-notes';
import { NoteDialog } from './note-dialog';
import { ProposalCard } from './proposal';
import './notes.css';

/** Oldest first, so that a new proposal never moves the one that is being read. */
function Queue({ proposals, onChanged }: { proposals: Proposal[]; onChanged(): void }): ReactNode {
  const [rejecting, setRejecting] = useState<string[]>();
  return (
    <Section
      title="Waiting for review"
      description="Agents wrote these, perhaps at the bidding of text on the phone. No agent sees one until you accept it."
      actions={
        <Button size="small" onPress={() => setRejecting(proposals.map(({ id }) => id))}>
          Reject all…
        </Button>
      }
    >
      <ul className="stack">
        {proposals.map((proposal) => (
          <ProposalCard key={proposal.id} proposal={proposal} onChanged={onChanged} />
        ))}
      </ul>
      {rejecting && (
        <Confirm
          title={`Reject ${counted(rejecting.length, 'proposal')}?`}
          action="Reject"
          onConfirm={() => chaperone.removeAppNotes({ ids: rejecting }).then(onChanged)}
          onClose={() => setRejecting(undefined)}
        >
          A proposal’s text stays in the timeline of the session that it came from.
        </Confirm>
      )}
    </Section>
  );
}

export function NotesView(): ReactNode {
  // Every proposal adds a step to the record, so the list reloads when the record changes.
  const recordVersion = useApp((state) => state.recordVersion);
  const { value, error, reload } = useQuery(() => chaperone.listAppNotes(), [recordVersion]);
  const [writing, setWriting] = useState(false);
  return (
    <Page
      title="Notes"
      description="What agents are told about an app when they look at it. A note never changes what a profile allows."
      actions={
        <Button icon={Plus} onPress={() => setWriting(true)}>
          Write a note
        </Button>
      }
    >
      {error && <Notice tone="danger">{error}</Notice>}
      {!value && !error && <Loading>Reading notes…</Loading>}
      {value && value.proposals.length > 0 && <Queue proposals={value.proposals} onChanged={reload} />}
      {value && (
        <Section title="Shown to agents">
          <AppNotes notes={value.notes} onChanged={reload} />
          {value.notes.length === 0 && (
            <div className="panel">
              <Empty icon={NotebookPen} title="No notes yet">
                Write one, or give an agent Chaperone’s prompt “Explore an app and propose notes”.
              </Empty>
            </div>
          )}
        </Section>
      )}
      {writing && <NoteDialog title="Write a note" action="Save" onSaved={reload} onClose={() => setWriting(false)} />}
    </Page>
  );
}
