import { type ReactNode, useState } from 'react';
import type { AppChoice, ListedApp } from '../../shared/app-access';
import { fold } from '../../shared/fold';
import type { Decision } from '../../shared/verdict';
import { chaperone } from '../bridge';
import { DecisionSwitch } from '../policies/decision-switch';
import { useApp } from '../store';
import { Field, Select } from '../ui/fields';
import { useQuery } from '../ui/hooks';
import { Section } from '../ui/page';
import { Badge, Notice } from '../ui/status';
import { attempt } from '../ui/toasts';
import { Name } from '../ui/untrusted';
import './app-access.css';

const CHOICES: Record<Decision, AppChoice | undefined> = { allow: 'allowed', ask: undefined, deny: 'blocked' };
const DECISION_OF: Record<AppChoice, Decision> = { allowed: 'allow', blocked: 'deny' };

function Row({ app, onChoose }: { app: ListedApp; onChoose(choice: AppChoice | undefined): void }): ReactNode {
  return (
    <li className="row">
      <div className="grow">
        <strong>
          <Name>{app.name}</Name>
        </strong>
        <p className="muted small truncate">{app.id}</p>
        {app.warning && !app.blockedByProfile && <p className="muted small">{app.warning}</p>}
      </div>
      {app.blockedByProfile && <Badge>Blocked by the profile</Badge>}
      <DecisionSwitch
        label={`${app.name} (${app.id})`}
        denyLabel="Block"
        value={app.choice ? DECISION_OF[app.choice] : 'ask'}
        onChange={(decision) => onChoose(CHOICES[decision])}
      />
    </li>
  );
}

export function AppAccessSettings(): ReactNode {
  // Answering a card can allow an app, and a session brings its phone's whole list.
  const live = useApp(({ overview }) =>
    [...overview.sessions.map(({ id, profile }) => id + profile.hash), overview.cards.length].join(),
  );
  const phones = useQuery(() => chaperone.appAccess(), [live]);
  const [picked, setPicked] = useState<string>();
  const [query, setQuery] = useState('');
  const phone = phones.value?.find(({ hardwareId }) => hardwareId === picked) ?? phones.value?.[0];
  const apps = (phone?.apps ?? [])
    .filter(({ id, name }) => fold(`${name} ${id}`).includes(fold(query)))
    .sort((a, b) => a.name.localeCompare(b.name));
  return (
    <Section
      title="Apps that agents may see"
      description="You are asked about an app the first time that an agent would see it. A change here holds at once."
    >
      {phones.error && <Notice tone="danger">{phones.error}</Notice>}
      {phones.value?.length === 0 && <p className="panel padded muted">Start a session to list its phone's apps.</p>}
      {phones.value && phone && (
        <div className="panel app-access">
          <div className="row">
            <Select
              label="Phone"
              hideLabel
              value={phone.hardwareId}
              options={phones.value.map(({ hardwareId, model }) => ({
                value: hardwareId,
                label: `${model} (${hardwareId})`,
              }))}
              onChange={setPicked}
            />
            <Field label="Find an app" hideLabel placeholder="Find an app" value={query} onChange={setQuery} />
          </div>
          <ul aria-label="Apps">
            {apps.map((app) => (
              <Row
                key={`${phone.hardwareId} ${app.id}`}
                app={app}
                onChoose={(choice) =>
                  attempt(
                    chaperone.chooseApp({ hardwareId: phone.hardwareId, app: app.id, choice }).finally(phones.reload),
                  )
                }
              />
            ))}
          </ul>
          {apps.length === 0 && <p className="muted">No app matches.</p>}
          {!phone.inSession && <p className="muted small">Start a session on this phone to list all its apps.</p>}
        </div>
      )}
    </Section>
  );
}
