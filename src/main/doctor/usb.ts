import { accessSync, constants, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Check, MAKERS_SWITCHES, USB_DEBUGGING_STEPS } from '../../shared/doctor';

/** The class, subclass and protocol of adb's USB interface. */
const ADB_INTERFACE = 'ff/42/01';
/** Before 73-seat-late.rules, which acts on the `uaccess` tag. */
const RULES_FILE = '/etc/udev/rules.d/51-chaperone.rules';

interface UsbPhone {
  port: string;
  name: string;
  vendor: string;
  node: string;
  debugging: boolean;
}

function attribute(folder: string, name: string): string {
  return existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8').trim() : '';
}

/** What the kernel lists that speaks adb, or MTP, which a phone offers whether or not debugging is on. */
function usbPhones(root: string): UsbPhone[] {
  const bus = join(root, 'sys/bus/usb/devices');
  const entries = existsSync(bus) ? readdirSync(bus) : [];
  return entries.flatMap((port) => {
    const interfaces = entries.filter((entry) => entry.startsWith(`${port}:`)).map((entry) => join(bus, entry));
    const kindOf = (folder: string): string =>
      ['Class', 'SubClass', 'Protocol'].map((part) => attribute(folder, `bInterface${part}`)).join('/');
    const debugging = interfaces.some((folder) => kindOf(folder) === ADB_INTERFACE);
    if (!debugging && !interfaces.some((folder) => attribute(folder, 'interface') === 'MTP')) return [];
    const own = (name: string): string => attribute(join(bus, port), name);
    const node = join(root, 'dev/bus/usb', own('busnum').padStart(3, '0'), own('devnum').padStart(3, '0'));
    return { port, name: own('product') || 'USB device', vendor: own('idVendor'), node, debugging };
  });
}

function mayOpen(node: string): boolean {
  try {
    accessSync(node, constants.R_OK | constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function troubleWith({ port, name, vendor, node, debugging }: UsbPhone): Check[] {
  const about = { id: `usb:${port}`, title: name };
  if (!debugging) {
    const fix = [...USB_DEBUGGING_STEPS, ...MAKERS_SWITCHES].join('\n');
    return [{ ...about, status: 'warning', finding: 'It is plugged in, but does not offer USB debugging.', fix }];
  }
  if (mayOpen(node)) return [];
  const rule = `SUBSYSTEM=="usb", ATTR{idVendor}=="${vendor}", TAG+="uaccess"`;
  return [
    {
      ...about,
      status: 'failed',
      finding: `No udev rule lets you open it at ${node}.`,
      fix: 'Add a rule for its maker, then plug it in again.',
      command: `echo '${rule}' | sudo tee -a ${RULES_FILE} && sudo udevadm control --reload`,
    },
  ];
}

/** Linux only. It sees what adb cannot: a phone with debugging off, and why one may not be opened. */
export function checkUsb(root: string): Check[] {
  const phones = usbPhones(root);
  const troubles = phones.flatMap(troubleWith);
  if (troubles.length > 0) return troubles;
  const finding = phones.length > 0 ? 'You may open each phone on USB.' : 'No phone is on USB to try them with.';
  return [{ id: 'udev', title: 'udev rules', status: 'ok', finding }];
}
