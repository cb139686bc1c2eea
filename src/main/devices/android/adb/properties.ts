import type { DeviceClient } from '@devicefarmer/adbkit';
import { sh } from './quote';
import { runShell } from './shell';

export interface PhoneFacts {
  model: string;
  release: string;
  api: number;
  serialNumber?: string;
  /** Set on an emulator. Older ones do not name their virtual device. */
  emulator?: { avd?: string };
  /**
   * The same for one phone over any connection. A serial is not: addresses and emulator ports get reused.
   * A phone whose serial number others may share is known only on its one connection.
   */
  identity: string;
}

const IDENTITY = ['ro.serialno', 'ro.product.model', 'ro.boot.qemu.avd_name', 'ro.kernel.qemu.avd_name'];
const SHARED_SERIAL_NUMBER = /^(0*|unknown|0?123456789\w*|emulator.*|cuttlefish.*)$/i;

function parseFacts(getprop: string, serial: string): PhoneFacts {
  const values = new Map([...getprop.matchAll(/^\[([^\]\n]+)\]: \[(.*)\]$/gm)].map(([, key, value]) => [key, value]));
  const api = Number(values.get('ro.build.version.sdk'));
  if (!api) throw new Error('the phone did not say which Android it runs');
  const isEmulator = values.get('ro.kernel.qemu') === '1' || values.get('ro.boot.qemu') === '1';
  const avd = values.get('ro.boot.qemu.avd_name') || values.get('ro.kernel.qemu.avd_name');
  const sharesSerialNumber = isEmulator || SHARED_SERIAL_NUMBER.test(values.get('ro.serialno') ?? '');
  return {
    model: values.get('ro.product.model') || 'Android phone',
    release: values.get('ro.build.version.release') ?? '',
    api,
    serialNumber: values.get('ro.serialno') || undefined,
    emulator: isEmulator ? { avd } : undefined,
    identity: JSON.stringify([...IDENTITY.map((key) => values.get(key)), sharesSerialNumber && serial]),
  };
}

export async function readFacts(phone: DeviceClient): Promise<PhoneFacts> {
  return parseFacts((await runShell(phone, sh`getprop`)).stdout, phone.serial);
}
