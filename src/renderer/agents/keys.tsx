import { KeyRound, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ListedKey } from '../../shared/keys';
import type { ProfileEntry } from '../../shared/profile';
import { chaperone } from '../bridge';
import { AgentName } from '../ui/agent-name';
import { Button } from '../ui/button';
import { Confirm } from '../ui/confirm';
import { dayOf } from '../ui/format';
import { useQuery } from '../ui/hooks';
import { Section } from '../ui/page';
import { Badge, Notice } from '../ui/status';
import { Untrusted } from '../ui/untrusted';
import { NewKey } from './new-key';
import { refresh, useAccess } from './use-agents';

function KeyRow({ listed, profiles }: { listed: ListedKey; profiles: ProfileEntry[] | undefined }): ReactNode {
  const { name, preview, devices, ceiling, createdAt } = listed;
  const [revoking, setRevoking] = useState(false);
  const profile = profiles?.find(({ id }) => id === ceiling);
  const isBroken = ceiling && profiles && (!profile || profile.problem);
  return (
    <li className="row">
      <KeyRound className="muted" />
      <div className="grow">
        <h3>
          <AgentName name={name} keyPreview={preview} withStanding />
        </h3>
        <p className="muted small">
          {devices ? <Untrusted>{`Only ${devices.map(({ model }) => model).join(', ')}`}</Untrusted> : 'Any device'} ·{' '}
          {ceiling ? (
            <>
              Ceiling: <bdi>{profile?.name ?? ceiling}</bdi>
            </>
          ) : (
            'No ceiling'
          )}{' '}
          · Made {dayOf(createdAt)}
        </p>
      </div>
      {isBroken && <Badge tone="danger">Its ceiling is {profile ? 'broken' : 'missing'}: all is denied</Badge>}
      <Button size="small" aria-label={`Revoke: ${name}`} onPress={() => setRevoking(true)}>
        Revoke
      </Button>
      {revoking && (
        <Confirm
          title="Revoke this key?"
          action="Revoke"
          onConfirm={() => chaperone.revokeKey({ preview }).then(refresh)}
          onClose={() => setRevoking(false)}
        >
          Any agent that uses “<bdi>{name}</bdi>” is cut off at once, and its open requests are void.
        </Confirm>
      )}
    </li>
  );
}

export function AgentKeys(): ReactNode {
  const { value: access, error } = useAccess();
  const profiles = useQuery(() => chaperone.listProfiles(), []).value;
  const [adding, setAdding] = useState(false);
  return (
    <Section
      title="Keys"
      description="A key proves which agent is calling, and can hold it to certain phones and a stricter profile."
      actions={
        access && (
          <Button size="small" icon={Plus} onPress={() => setAdding(true)}>
            New key
          </Button>
        )
      }
    >
      {error && (
        <Notice tone="danger" title="No agent can connect">
          {error}
        </Notice>
      )}
      {access?.keys.length === 0 && <p className="panel padded muted">There is no key yet.</p>}
      {access && access.keys.length > 0 && (
        <ul className="panel rows">
          {access.keys.map((listed) => (
            <KeyRow key={listed.preview} listed={listed} profiles={profiles} />
          ))}
        </ul>
      )}
      {adding && <NewKey onClose={() => setAdding(false)} />}
    </Section>
  );
}
