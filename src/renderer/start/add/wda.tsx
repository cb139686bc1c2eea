import type { ReactNode } from 'react';
import { WDA_WARNING } from '../../../shared/wda';
import { chaperone } from '../../bridge';
import { Field } from '../../ui/fields';
import { Notice } from '../../ui/status';
import { toast } from '../../ui/toasts';
import { Step } from './step';

export function WdaForm({ onAdded }: { onAdded(): void }): ReactNode {
  async function add(read: (field: string) => string): Promise<void> {
    await chaperone.addWda({ address: read('address') });
    toast('The phone is added.');
    onAdded();
  }

  return (
    <>
      <p>An iPhone on USB and a booted simulator show by themselves. Add one here that is somewhere else.</p>
      <Step
        title="Where WebDriverAgent answers"
        description="For live video on a port other than 9100, end the address with ?mjpeg=PORT."
        verb="Add"
        submit={add}
      >
        <Field name="address" label="Address" placeholder="http://127.0.0.1:8100" isRequired />
      </Step>
      <Notice tone="warning" title="Keep that port private">
        {WDA_WARNING}
      </Notice>
    </>
  );
}
