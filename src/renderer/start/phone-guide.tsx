import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DeviceEntry } from '../../shared/device';
import { MAKERS_SWITCHES, USB_DEBUGGING_STEPS } from '../../shared/doctor';
import { useApp } from '../store';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Notice, Spinner } from '../ui/status';
import { AdbButtons } from './adb-buttons';

function Stage({ title, done, children }: { title: string; done: boolean; children: ReactNode }): ReactNode {
  return (
    <li className="guide-stage" data-done={done || undefined}>
      <span className="guide-mark">{done && <Check aria-label="Done" />}</span>
      <div className="grow">
        <h3>{title}</h3>
        <div className="guide-text">{children}</div>
      </div>
    </li>
  );
}

function Arrival({ phone, onChoose }: { phone: DeviceEntry; onChoose(id: string): void }): ReactNode {
  if (phone.state !== 'ready') {
    return (
      <Notice tone="warning" title={`The phone is here, but adb says “${phone.state}”`}>
        {phone.fix}
      </Notice>
    );
  }
  const choose = (
    <Button variant="primary" onPress={() => onChoose(phone.id)}>
      Use this phone
    </Button>
  );
  return (
    <Notice tone="good" title={`${phone.model} is ready`} actions={choose}>
      {phone.detail}
    </Notice>
  );
}

/** From no adb to a ready phone. Each stage ticks itself off. */
export function PhoneGuide({ onChoose, onClose }: { onChoose(id: string): void; onClose(): void }): ReactNode {
  const list = useApp((state) => state.devices);
  const adb = list?.problems.find(({ backend }) => backend === 'Android');
  const phones = list?.devices.filter(({ platform, simulated }) => platform === 'android' && !simulated) ?? [];
  const [unlock, enable, plugIn] = USB_DEBUGGING_STEPS;
  return (
    <Dialog title="Set up an Android phone" onClose={onClose}>
      <ol className="guide">
        <Stage title="Get adb, Google’s program for talking to phones" done={!adb}>
          <p role="status">{adb ? `${adb.problem} ${adb.fix}` : 'It is installed and running.'}</p>
          {adb && <AdbButtons />}
        </Stage>
        <Stage title="Turn on USB debugging" done={phones.length > 0}>
          <p>{unlock}</p>
          <p>{enable}</p>
          <p className="small">
            It lets a computer that you accept control the phone. You can turn it off at any time.
          </p>
          {MAKERS_SWITCHES.map((text) => (
            <p key={text} className="small">
              {text}
            </p>
          ))}
        </Stage>
        <Stage title="Plug the phone in" done={phones.some(({ state }) => state === 'ready')}>
          <p>{plugIn}</p>
          {!adb && phones.length === 0 && (
            <p className="row">
              <Spinner /> Waiting for a phone…
            </p>
          )}
        </Stage>
      </ol>
      {phones.map((phone) => (
        <Arrival key={phone.id} phone={phone} onChoose={onChoose} />
      ))}
    </Dialog>
  );
}
