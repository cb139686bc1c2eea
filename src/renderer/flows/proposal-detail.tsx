import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRef } from 'react';
import type { Proposal } from '../../shared/flow';
import { chaperone } from '../bridge';
import { Claim } from '../cards/claim';
import { Facts } from '../cards/facts';
import { GuardedButton } from '../cards/guarded-button';
import { SessionButton } from '../timeline/session-button';
import { Byline } from '../ui/agent-name';
import { Button, IconButton } from '../ui/button';
import { dayAndTime } from '../ui/format';
import { Notice } from '../ui/status';
import { attempt } from '../ui/toasts';
import { FlowHead, FlowSteps } from './flow-body';
import type { Editing } from './source-dialog';

interface Props {
  proposal: Proposal;
  onEdit(editing: Editing): void;
  onChanged(name?: string): void;
}

/** Shows all that an agent would later be shown of it: its name, its parameters and its steps. */
export function ProposalDetail({ proposal, onEdit, onChanged }: Props): ReactNode {
  const { id, name, source, outline, claim } = proposal;
  const place = useRef<HTMLSpanElement>(null);
  const accept = (): void => attempt(chaperone.saveFlow({ name, source, proposal: id }).then(() => onChanged(name)));
  const reject = (): void => attempt(chaperone.rejectFlow({ proposal: id }).then(() => onChanged()));

  return (
    <>
      <FlowHead flow={proposal}>
        <IconButton
          label="Edit…"
          icon={Pencil}
          onPress={() => onEdit({ title: 'Edit and accept', name, source, proposal: id })}
        />
        <Button onPress={reject}>Reject</Button>
        {/* The next proposal appears under the same pointer, so a double click must not accept it. */}
        <span ref={place} data-tone="accent">
          <GuardedButton card={place} ready onPress={accept}>
            Accept
          </GuardedButton>
        </span>
      </FlowHead>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div className="flow-body sheet-body" tabIndex={0}>
        <Notice tone="warning" title="No agent can see or run this until you accept it">
          Text on a phone can talk an agent into things, so read every step.
        </Notice>
        <div className="row">
          <div className="grow">
            <Byline agent={proposal.agent} keyPreview={proposal.key}>
              {dayAndTime(proposal.at)}
            </Byline>
          </div>
          <SessionButton session={proposal.session} />
        </div>
        {claim && <Claim>{claim}</Claim>}
        <Facts
          facts={outline?.parameters.map((each) => ({ label: each.name, value: each.preset ?? '' })) ?? []}
          exact
        />
        <FlowSteps flow={proposal} />
      </div>
    </>
  );
}
