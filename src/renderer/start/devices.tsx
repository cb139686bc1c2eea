import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { BackendProblem, DeviceEntry, DeviceList } from '../../shared/device';
import { chaperone } from '../bridge';
import { Button } from '../ui/button';
import { Choice } from '../ui/fields';
import { Section } from '../ui/page';
import { Badge, Loading, Notice } from '../ui/status';
import { attempt } from '../ui/toasts';
import { AdbButtons } from './adb-buttons';
import { AddDialog } from './add/add-dialog';
import { PhoneGuide } from './phone-guide';

function DeviceBadges({ device: { simulated, state }, inUse }: { device: DeviceEntry; inUse: boolean }): ReactNode {
  return (
    <>
      {simulated && <Badge>Simulated</Badge>}
      {inUse && <Badge tone="accent">In a session</Badge>}
      {!inUse && state !== 'ready' && <Badge tone="warning">{state.charAt(0).toUpperCase() + state.slice(1)}</Badge>}
    </>
  );
}

function RemoveButton({ device: { id, model } }: { device: DeviceEntry }): ReactNode {
  const remove = (): void => attempt(chaperone.removeDevice({ id }));
  return (
    <div className="start-remove">
      <Button size="small" aria-label={`Remove ${model}`} onPress={remove}>
        Remove
      </Button>
    </div>
  );
}

function Problem({ problem: { backend, problem, fix } }: { problem: BackendProblem }): ReactNode {
  return (
    <Notice tone="warning" title={problem}>
      <div className="start-fix small">
        {fix}
        {backend === 'Android' && <AdbButtons />}
      </div>
    </Notice>
  );
}

interface Props {
  list: DeviceList | undefined;
  /** The ids of those that have a session. */
  inUse: string[];
  chosen: string | undefined;
  onChoose(id: string): void;
}

export function Devices({ list, inUse, chosen, onChoose }: Props): ReactNode {
  const [adding, setAdding] = useState(false);
  const [guiding, setGuiding] = useState(false);
  const onlyDemo = list?.devices.every(({ id }) => id === 'demo');
  // On a first run, the setup guide covers a missing adb, so it is not shown as an error.
  const problems = list?.problems.filter(({ backend }) => backend !== 'Android' || !onlyDemo);
  const chooseGuided = (id: string): void => {
    onChoose(id);
    setGuiding(false);
  };
  const add = (
    <Button size="small" icon={Plus} onPress={() => setAdding(true)}>
      Add a device
    </Button>
  );
  return (
    <Section title="Phone" actions={add}>
      <div className="panel choices" role="radiogroup" aria-label="Phone">
        {!list && <Loading>Looking for phones…</Loading>}
        {list?.devices.map((device) => (
          <Choice
            key={device.id}
            type="radio"
            group="device"
            label={device.model}
            badges={<DeviceBadges device={device} inUse={inUse.includes(device.id)} />}
            checked={device.id === chosen}
            disabled={device.state !== 'ready' || inUse.includes(device.id)}
            onChange={() => onChoose(device.id)}
          >
            {device.id === 'demo' || device.id === device.model ? device.detail : `${device.detail} · ${device.id}`}
            {device.fix && <p className="start-problem">{device.fix}</p>}
            {device.removable && <RemoveButton device={device} />}
          </Choice>
        ))}
        {onlyDemo && (
          <div className="start-hint row">
            <p className="grow muted small">
              {list?.problems.find(({ backend }) => backend === 'Android')?.problem ??
                'Your own phone shows here once its USB debugging is on.'}
            </p>
            <Button size="small" onPress={() => setGuiding(true)}>
              Set up my phone…
            </Button>
          </div>
        )}
      </div>
      {problems?.map((problem) => (
        <Problem key={problem.backend} problem={problem} />
      ))}
      {guiding && <PhoneGuide onChoose={chooseGuided} onClose={() => setGuiding(false)} />}
      {adding && <AddDialog onClose={() => setAdding(false)} />}
    </Section>
  );
}
