import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BANK, CHAT } from './iphone';

export const UDID = '00008110-000A1B2C3D4E801E';
export const SIMULATOR = '5A1B0C9D-1111-4222-8333-444455556666';

const APPS = [
  { id: CHAT, name: 'Chat', executable: 'Chat' },
  { id: BANK, name: 'Bank', executable: 'Bank' },
  { id: 'com.apple.Hidden', name: 'Hidden', executable: 'Hidden', hidden: true },
];
/** Newer versions of simctl say so with a key of its own, and give the app no tag. */
const UNTAGGED = { id: 'com.apple.Untagged', name: 'Untagged', executable: 'Untagged', isHidden: 1 };
const pathOf = (executable) =>
  `/Devices/${SIMULATOR}/data/Containers/Bundle/Application/${executable}-1/${executable}.app`;

export function crashReport(app, simulator = SIMULATOR) {
  const body = { coalitionName: `com.apple.CoreSimulator.SimDevice.${simulator}`, exception: { type: 'EXC_CRASH' } };
  return `${JSON.stringify({ bundleID: app, bug_type: '309' })}\n${JSON.stringify(body, null, 2)}`;
}

/** A shell script that knows exactly these command lines, and notes each call and its environment. */
function standIn(folder, name, cases) {
  const bin = join(folder, 'bin');
  const calls = join(folder, `${name}.calls`);
  mkdirSync(bin, { recursive: true });
  const branches = Object.entries(cases).map(([pattern, { prints = '', runs = '' }], index) => {
    writeFileSync(join(folder, `${name}.${index}`), prints);
    return `${pattern}) cat '${folder}/${name}.${index}'; ${runs || ':'};;`;
  });
  const script = ['#!/bin/sh', `echo "$*" >> '${calls}'`, `env > '${folder}/${name}.env'`, 'case "$*" in', ...branches];
  writeFileSync(join(bin, name), [...script, '*) echo "Invalid arguments: $*" >&2; exit 1;;', 'esac\n'].join('\n'), {
    mode: 0o755,
  });
  return () => (existsSync(calls) ? readFileSync(calls, 'utf8').trim().split('\n') : []);
}

/** `beforeListing` is a line of shell that runs before the devices are printed. */
export function standInXcrun(folder, pid, beforeListing = ':') {
  const device = (udid, name, state) => ({ udid, name, state, isAvailable: true });
  const devices = {
    'com.apple.CoreSimulator.SimRuntime.iOS-18-2': [
      device(SIMULATOR, 'iPhone 16', 'Booted'),
      device('0FF', 'iPhone SE', 'Shutdown'),
    ],
    'com.apple.CoreSimulator.SimRuntime.watchOS-11-2': [device('WA7C', 'Apple Watch', 'Booted')],
  };
  const app = ({ id, name, executable, hidden, isHidden = 0 }) =>
    `    "${id}" =     {\n        ApplicationType = User;\n        CFBundleDisplayName = ${name === 'Chat' ? '"Ch\\U00e4t"' : name};\n        CFBundleExecutable = ${executable};\n        CFBundleIdentifier = "${id}";\n        CFBundleVersion = 1;\n        GroupContainers =         {\n        };\n        IsHidden = ${isHidden};\n        Path = "${pathOf(executable)}";\n        SBAppTags =         (\n${hidden ? '            hidden\n' : ''}        );\n    };\n`;
  const event = (processImagePath, messageType, eventMessage, subsystem = '') =>
    JSON.stringify({
      timestamp: '2026-01-31 09:30:00.000000+0000',
      processImagePath,
      messageType,
      eventMessage,
      subsystem,
    });
  const log = [
    event(`${pathOf('Chat')}/Chat`, 'Default', 'chat opened'),
    event(`${pathOf('Chat')}/Chat`, 'Default', 'typing hunter2', 'com.apple.dt.xctest'),
    event(`${pathOf('Bank')}/PlugIns/Widget.appex/Widget`, 'Error', 'balance is 1204'),
    event('/RuntimeRoot/usr/libexec/locationd', 'Error', 'no fix'),
    '{"count":4,"finished":1}\n',
  ];
  return standIn(folder, 'xcrun', {
    '"simctl list devices -j"': { runs: `${beforeListing}; echo '${JSON.stringify({ devices })}'` },
    [`"simctl spawn ${SIMULATOR} launchctl list"`]: {
      prints: `PID\tStatus\tLabel\n-\t0\tcom.apple.idle\n${pid}\t0\tUIKitApplication:${CHAT}[a1b2][rb-legacy]\n`,
    },
    [`"simctl listapps ${SIMULATOR}"`]: { prints: `{\n${[...APPS, UNTAGGED].map(app).join('')}}\n` },
    [`"simctl spawn ${SIMULATOR} log show --last 2m --style ndjson --info"`]: { prints: log.join('\n') },
    [`"simctl location ${SIMULATOR} set "*,*|"simctl location ${SIMULATOR} clear"`]: {},
    [`"simctl install ${SIMULATOR} /"*.app`]: { runs: `cp -Rp "$4" '${folder}/installed.app'` },
    [['[jJ][pP][gG]', 'png', 'mov', 'vcf'].map((type) => `"simctl addmedia ${SIMULATOR} /"*.${type}`).join('|')]: {
      runs: `cp "$4" '${folder}'`,
    },
    [`"simctl spawn ${SIMULATOR} notifyutil -g com.apple.BiometricKit.enrollmentChanged"`]: {
      runs: `test ! -e '${folder}/enrolled'; echo "$6 $?"`,
    },
    [`"simctl spawn ${SIMULATOR} notifyutil -p com.apple.BiometricKit_Sim."*match`]: {},
    [`"simctl uninstall ${SIMULATOR} ${CHAT}"|"simctl privacy ${SIMULATOR} "*" photos-add ${CHAT}"`]: {},
    [`"simctl uninstall ${SIMULATOR} com.example.slow"`]: { runs: 'exec sleep 30' },
  });
}

export function standInGoIos(folder) {
  const on = ` --udid=${UDID}"`;
  const app = ({ id, name, executable, hidden }) => ({
    CFBundleIdentifier: id,
    CFBundleName: name,
    CFBundleExecutable: executable,
    ApplicationType: hidden ? 'Hidden' : 'User',
  });
  const line = (process, level, text) =>
    `${JSON.stringify({ msg: `Jan 31 09:30:00 Test-iPhone ${process}[512] <${level}>: ${text}` })}\n`;
  const log = [
    line('Chat(UIKitCore)', 'Notice', 'chat opened'),
    line('WebDriverAgentRunner-Runner', 'Notice', 'typing hunter2'),
    line('BankWidget', 'Error', 'balance is 1204'),
  ];
  const complaints = [
    { level: 'WARN', msg: 'go-ios agent is not running.' },
    { level: 'ERROR', msg: 'failed uninstalling', err: 'device is locked' },
  ];
  const report = 'Chat-2026-01-31-093000.ips';
  writeFileSync(join(folder, report), crashReport(CHAT));
  return standIn(folder, 'ios', {
    [`"apps --all${on}`]: { prints: JSON.stringify(APPS.map(app)) },
    [`"syslog${on}`]: { prints: log.join(''), runs: 'exec sleep 30' },
    [`"crash ls *.ips${on}`]: {
      prints: JSON.stringify({ files: [`Retired/${report}`, 'Retired/-rf.ips'], length: 2 }),
    },
    [`"crash cp ${report} "*"${on}`]: { runs: `cp '${folder}/${report}' "$4"` },
    [`"install --path="*".ipa${on}`]: { runs: `cp "\${2#--path=}" '${folder}/installed.ipa'` },
    [`"pasteboard set${on}`]: { runs: `cat > '${folder}/pasteboard'` },
    [`"pasteboard get${on}`]: { runs: `cat '${folder}/pasteboard'; echo` },
    [`"uninstall ${BANK}${on}`]: {
      runs: `printf '%s\\n' ${complaints.map((each) => `'${JSON.stringify(each)}'`).join(' ')} >&2; exit 1`,
    },
    [`"setlocation --lat="*" --lon="*"${on}|"resetlocation${on}|"uninstall ${CHAT}${on}`]: {},
  });
}
