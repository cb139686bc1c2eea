import type { Phone } from './adb/phone';
import { sh } from './adb/quote';
import { HELPER } from './tree/helper';

/** What the driver can change, and the switches that a stray tap in Settings would. */
const SETTINGS = {
  global: ['stay_on_while_plugged_in', 'wifi_on', 'mobile_data', 'bluetooth_on', 'airplane_mode_on'],
  system: ['screen_off_timeout', 'accelerometer_rotation', 'user_rotation'],
  secure: ['enabled_accessibility_services', 'default_input_method'],
};

export async function readFootprint(phone: Phone, signal: AbortSignal): Promise<Map<string, string>> {
  const commands = [
    ...Object.entries(SETTINGS).flatMap(([table, keys]) =>
      keys.map((key) => [`the setting ${key}`, sh`settings get ${table} ${key}`] as const),
    ),
    ["Chaperone's files in /data/local/tmp", sh`echo /data/local/tmp/chaperone-*`],
    ['the snapshot helper', sh`pm path ${HELPER}`],
  ] as const;
  const footprint = new Map<string, string>();
  for (const [name, command] of commands) footprint.set(name, (await phone.read(command, signal)).stdout);
  return footprint;
}
