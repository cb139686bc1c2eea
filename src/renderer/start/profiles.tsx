import type { ReactNode } from 'react';
import type { ProfileEntry } from '../../shared/profile';
import { Choice } from '../ui/fields';
import { Section } from '../ui/page';
import { ProfileSummary } from '../ui/profile-summary';
import { Badge, Loading, Notice } from '../ui/status';

interface Props {
  profiles: ProfileEntry[] | undefined;
  error: string | undefined;
  chosen: string | undefined;
  onChoose(id: string): void;
}

export function Profiles({ profiles, error, chosen, onChoose }: Props): ReactNode {
  return (
    <Section title="Profile">
      {error ? (
        <Notice tone="danger" title="The profiles could not be read">
          {error}
        </Notice>
      ) : (
        <div className="panel choices" role="radiogroup" aria-label="Profile">
          {!profiles && <Loading>Reading profiles…</Loading>}
          {profiles?.map(({ id, name, summary, problem }) => (
            <Choice
              key={id}
              type="radio"
              group="profile"
              label={name}
              badges={problem && <Badge tone="danger">Broken</Badge>}
              checked={id === chosen}
              disabled={problem !== undefined}
              onChange={() => onChoose(id)}
            >
              {problem ? <p className="start-problem">{problem}</p> : <ProfileSummary summary={summary} />}
            </Choice>
          ))}
        </div>
      )}
    </Section>
  );
}
