import { QrCode, TabletSmartphone } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CompanionStatus, ListedDevice } from '../../shared/requests/companion';
import { chaperone } from '../bridge';
import { Button } from '../ui/button';
import { Confirm } from '../ui/confirm';
import { Choice } from '../ui/fields';
import { dayAndTime } from '../ui/format';
import { useNow, useQuery } from '../ui/hooks';
import { Section } from '../ui/page';
import { Badge, Notice } from '../ui/status';
import { attempt } from '../ui/toasts';
import { Untrusted } from '../ui/untrusted';
import { CompanionAddress } from './companion-address';
import { PairingDialog } from './pairing-dialog';
import './companion.css';

const REFRESH_MS = 500;

function whyUnusable(device: ListedDevice, { origin }: CompanionStatus): string | undefined {
  if (!device.confirmed) return 'Only for chaperone serve';
  return origin && origin !== device.origin ? 'Paired at another address' : undefined;
}

function DeviceRow(props: { device: ListedDevice; status: CompanionStatus; onChanged(): void }): ReactNode {
  const { id, name, origin, pairedAt } = props.device;
  const unusable = whyUnusable(props.device, props.status);
  const [revoking, setRevoking] = useState(false);
  return (
    <li className="row">
      <TabletSmartphone className="muted" />
      <div className="grow untrusted">
        <h3>
          <Untrusted>{name}</Untrusted>
        </h3>
        <p className="muted small">
          Paired {dayAndTime(pairedAt)} · {new URL(origin).host} · {id}
        </p>
      </div>
      {unusable && <Badge tone="warning">{unusable}</Badge>}
      <Button size="small" aria-label={`Revoke ${name}`} onPress={() => setRevoking(true)}>
        Revoke
      </Button>
      {revoking && (
        <Confirm
          title="Revoke this device?"
          action="Revoke"
          onConfirm={() => chaperone.revokeDevice({ id }).then(props.onChanged)}
          onClose={() => setRevoking(false)}
        >
          “<Untrusted>{name}</Untrusted>” will see and answer nothing more, unless you pair it again.
        </Confirm>
      )}
    </li>
  );
}

export function CompanionSettings(): ReactNode {
  const tick = Math.floor(useNow(REFRESH_MS) / REFRESH_MS);
  const { value: status, reload } = useQuery(() => chaperone.companionStatus(), [tick]);
  const [pairing, setPairing] = useState(false);
  if (!status) return null;
  return (
    <Section
      title="Answer from another device"
      description="A page for your own phone or tablet that shows the cards, with Pause and Stop. You approve with its passkey."
      actions={
        status.origin && (
          <Button size="small" icon={QrCode} onPress={() => setPairing(true)}>
            Pair a device
          </Button>
        )
      }
    >
      {status.problem && <Notice tone="danger">{status.problem}</Notice>}
      <div className="panel rows">
        <Choice
          type="checkbox"
          label="Serve the companion page"
          checked={status.on}
          onChange={(on) => attempt(chaperone.setCompanion({ on }).finally(reload))}
        >
          It listens on this computer only. Other devices reach it through your own Tailscale or HTTPS proxy.
        </Choice>
        {status.on && <CompanionAddress status={status} onChanged={reload} />}
      </div>
      {status.devices.length > 0 && (
        <ul className="panel rows" aria-label="Paired devices">
          {status.devices.map((device) => (
            <DeviceRow key={device.id} device={device} status={status} onChanged={reload} />
          ))}
        </ul>
      )}
      {pairing && <PairingDialog status={status} onClose={() => setPairing(false)} />}
    </Section>
  );
}
