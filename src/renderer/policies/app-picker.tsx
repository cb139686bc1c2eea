import { SearchX } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { DeviceEntry } from '../../shared/device';
import { fold } from '../../shared/fold';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Choice, Field, Select } from '../ui/fields';
import { Badge, Empty, Loading, Notice } from '../ui/status';
import { Untrusted } from '../ui/untrusted';
import { readApps, usePhoneApps, useReadyPhones } from './phone-apps';

interface Picking {
  picked: string[];
  onChange(picked: string[]): void;
}

function Apps({ phone, search, picked, onChange }: Picking & { phone: DeviceEntry; search: string }): ReactNode {
  const { apps, error } = usePhoneApps().find((listed) => listed.phone.id === phone.id) ?? {};
  // biome-ignore lint/correctness/useExhaustiveDependencies: every update of the devices brings a new object for the phone
  useEffect(() => void readApps(phone), [phone.id]);
  if (error) {
    return (
      <Notice
        tone="danger"
        title="The apps could not be listed"
        actions={<Button onPress={() => readApps(phone)}>Try again</Button>}
      >
        {error}
      </Notice>
    );
  }
  const found = apps?.filter(({ id, name }) => fold(`${name} ${id}`).includes(search));
  return (
    <div className="panel choices app-choices">
      {!found && <Loading>Reading the phone’s apps…</Loading>}
      {found?.length === 0 && <Empty icon={SearchX} title="No app matches" />}
      {found?.map(({ id, name, sensitive }) => (
        <Choice
          key={id}
          type="checkbox"
          label={name}
          badges={sensitive && <Badge tone="warning">Blocked by default</Badge>}
          checked={picked.includes(id)}
          onChange={(checked) => onChange(checked ? [...picked, id] : picked.filter((other) => other !== id))}
        >
          <Untrusted>{id}</Untrusted>
        </Choice>
      ))}
    </div>
  );
}

export function AppPicker({ title, onClose, ...picking }: Picking & { title: string; onClose(): void }): ReactNode {
  const phones = useReadyPhones();
  const [wanted, setWanted] = useState(phones[0]?.id);
  const [search, setSearch] = useState('');
  const phone = phones.find(({ id }) => id === wanted) ?? phones[0];
  const options = phones.map(({ id, model, simulated }) => ({
    value: id,
    label: simulated ? `${model} (simulated)` : model,
  }));
  return (
    <Dialog title={title} onClose={onClose}>
      {phone ? (
        <>
          <div className="picker-head">
            <Field label="Search apps" hideLabel placeholder="Search" autoFocus value={search} onChange={setSearch} />
            <Select label="Phone" hideLabel value={phone.id} options={options} onChange={setWanted} />
          </div>
          <Apps phone={phone} search={fold(search)} {...picking} />
        </>
      ) : (
        <Notice>No phone is ready. Attach one, or type the app’s id.</Notice>
      )}
      <div className="dialog-actions">
        <Button variant="primary" onPress={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
