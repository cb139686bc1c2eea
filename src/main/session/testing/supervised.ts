import { Supervisor } from '../supervisor';
import { CHAT, FakeDevice } from './fake-device';
import { MemoryRecord, memoryLedger } from './rig';

/** A real supervisor, whose fake devices and records in memory are kept by device id. */
export function supervised(
  appChoices = { on: () => new Map([[CHAT, 'allowed']]) },
  { hardwareId = undefined, simulated = true } = {},
) {
  const devices = {};
  const records = {};
  const supervisor = new Supervisor({
    home: '',
    async openDevice(id) {
      devices[id] = Object.assign(new FakeDevice(), { hardwareId: hardwareId ?? id });
      Object.assign(devices[id].entry, { id, model: `Phone ${id}`, simulated });
      return devices[id];
    },
    beginRecord({ device }) {
      records[device.id] = Object.assign(new MemoryRecord(), { id: `session-${device.id}` });
      return records[device.id];
    },
    inFlight: new Set(),
    ledger: memoryLedger(),
    secrets: { secrets: () => [] },
    phones: [{ remember() {} }],
    selfTests: { avoidedOn: () => [] },
    appChoices,
  });
  const start = (deviceId, profile) => supervisor.start({ deviceId, profile, mode: 'window' });
  return { supervisor, devices, records, start };
}
