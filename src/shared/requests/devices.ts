import { z } from 'zod';
import { appChoiceSchema, type PhoneAccess } from '../app-access';
import type { DeviceList } from '../device';
import type { SelfTestReport } from '../selftest';
import { takes } from './request';

const address = z.string().trim().min(1).max(300);

export const deviceRequests = {
  listDevices: takes(z.void()).gives<DeviceList>(),
  /** Opens one fixed page in the browser: the window never names an address. */
  openAdbDownload: takes(z.void()).gives(),
  /** Opens a file picker: the window never names a program to run. */
  chooseAdb: takes(z.void()).gives(),
  pairDevice: takes(z.strictObject({ address, code: z.string().trim().min(1).max(20) })).gives(),
  connectDevice: takes(z.strictObject({ address })).gives(),
  addWda: takes(z.strictObject({ address })).gives(),
  removeDevice: takes(z.strictObject({ id: z.string() })).gives(),
  /** Its steps come as notices. It ends early, with an error, on `cancelSelfTest`. */
  selfTest: takes(z.strictObject({ device: z.string(), installHelper: z.boolean() })).gives<SelfTestReport>(),
  cancelSelfTest: takes(z.void()).gives(),
  selfTestResults: takes(z.void()).gives<{ deviceId: string; ok: boolean }[]>(),
  knownPhones: takes(z.void()).gives<{ hardwareId: string; model: string; unattended: boolean }[]>(),
  appAccess: takes(z.void()).gives<PhoneAccess[]>(),
  /** With no choice, the person is asked about the app again. */
  chooseApp: takes(
    z.strictObject({ hardwareId: z.string(), app: z.string().min(1).max(255), choice: appChoiceSchema.optional() }),
  ).gives(),
  setUnattended: takes(z.strictObject({ hardwareId: z.string(), unattended: z.boolean() })).gives(),
};
