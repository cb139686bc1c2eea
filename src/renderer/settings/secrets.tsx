import { KeyRound, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ListedSecret } from '../../shared/requests/secrets';
import { chaperone } from '../bridge';
import { SavedAppWarnings } from '../policies/app-check';
import { Button, IconButton } from '../ui/button';
import { Confirm } from '../ui/confirm';
import { useQuery } from '../ui/hooks';
import { Section } from '../ui/page';
import { Badge, Notice } from '../ui/status';
import { SecretDialog } from './secret-dialog';

function NoKeychain(): ReactNode {
  return (
    <Notice tone="warning" title="This computer has no keychain, or it is locked, so Chaperone will not store secrets">
      On Linux, install and unlock GNOME Keyring or KWallet, then open Chaperone again. Until then, an agent can hand
      you the phone so that you sign in yourself.
    </Notice>
  );
}

function SecretRow(props: { secret: ListedSecret; keychain: boolean; onChanged(): void }): ReactNode {
  const { secret, keychain, onChanged } = props;
  const { name, apps, anyField } = secret;
  const [doing, setDoing] = useState<'replace' | 'remove'>();
  const close = (): void => setDoing(undefined);
  return (
    <li className="row">
      <KeyRound className="muted" />
      <div className="grow untrusted">
        <h3>{name}</h3>
        <p className="muted small">Only in {apps.join(', ')}</p>
        <SavedAppWarnings entries={apps} effect="allows" />
      </div>
      {anyField ? <Badge tone="warning">Any field</Badge> : <Badge>Password fields only</Badge>}
      {keychain && (
        <Button size="small" aria-label={`Replace ${name}`} onPress={() => setDoing('replace')}>
          Replace…
        </Button>
      )}
      <IconButton label={`Remove ${name}`} icon={Trash2} onPress={() => setDoing('remove')} />
      {doing === 'replace' && <SecretDialog replaces={secret} taken={[]} onSaved={onChanged} onClose={close} />}
      {doing === 'remove' && (
        <Confirm
          title="Remove this secret?"
          action="Remove"
          onConfirm={() => chaperone.removeSecret({ name }).then(onChanged)}
          onClose={close}
        >
          Agents will no longer be able to enter “{name}”, and its value cannot be brought back.
        </Confirm>
      )}
    </li>
  );
}

export function SecretsSettings(): ReactNode {
  const vault = useQuery(() => chaperone.listSecrets(), []);
  const [adding, setAdding] = useState(false);
  const { keychain, secrets = [] } = vault.value ?? {};
  return (
    <Section
      title="Secrets"
      description="Passwords, kept under the system’s keychain, that an agent can enter by name without ever seeing them."
      actions={
        keychain && (
          <Button size="small" icon={Plus} onPress={() => setAdding(true)}>
            Add a secret
          </Button>
        )
      }
    >
      {vault.error && <Notice tone="danger">{vault.error}</Notice>}
      {keychain === false && <NoKeychain />}
      {keychain && secrets.length === 0 && <p className="panel padded muted">No secret is stored.</p>}
      {secrets.length > 0 && (
        <ul className="panel rows">
          {secrets.map((secret) => (
            <SecretRow key={secret.name} secret={secret} keychain={keychain === true} onChanged={vault.reload} />
          ))}
        </ul>
      )}
      {adding && (
        <SecretDialog taken={secrets.map(({ name }) => name)} onSaved={vault.reload} onClose={() => setAdding(false)} />
      )}
    </Section>
  );
}
