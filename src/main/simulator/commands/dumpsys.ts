import { Exit, lines, type Program, withVerbs } from '../shell/call';
import type { Android } from '../system/android';
import { activityOf } from '../system/windows';
import { panelsOf } from './capture';
import { activityRecord, componentOf, dumpWindows, resumedApp } from './window-dump';

function logsOf({ faults }: Android): string | false {
  return faults.has('long-dumps') && `Dec 30 09:30:00 LoaderTask ${'loaded an item, '.repeat(64)}\n`.repeat(4200);
}

function launcherDump(android: Android, asked: string): string {
  const { launcher, panel } = android.windowManager;
  const { id } = launcher.facts;
  const activity = activityOf(android, launcher);
  if (![id, `${id}/${activity}`, componentOf(id, activity)].includes(asked)) {
    return lines(`Bad activity command, or no activities match: ${asked}`, 'Use -h for help.');
  }
  const { recents, api } = android.build;
  const overview = panel === 'recents' && recents !== 'window';
  const state = api < 30 ? `Ordinal-${overview ? 2 : 0}` : overview ? 'Overview' : 'Normal';
  return lines(
    `  ACTIVITY ${componentOf(id, activity)}`,
    recents !== 'views' && `    StateManager:\n    \tmState:${state}`,
    logsOf(android),
  );
}

const activity: Program = ({ android, args: [section = 'activities'] }) => {
  if (section !== 'activities') return launcherDump(android, section);
  const record = activityRecord(android, resumedApp(android));
  return lines(
    'ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)',
    'Display #0 (activities from top to bottom):',
    android.build.api < 31 ? `    mResumedActivity: ${record}` : `    topResumedActivity=${record}`,
    `    * Hist  #0: ${record}`,
    '',
    `  ResumedActivity: ${record}`,
  );
};

const display: Program = ({ android }) => {
  const { size, rotation } = android.display;
  const panels = panelsOf(android).map(({ id, lit }) => ({
    id,
    lit,
    state: lit && android.windowManager.awake ? 'ON' : 'OFF',
  }));
  const viewports = panels.map(
    ({ id, lit, state }) =>
      `DisplayViewport{type=INTERNAL, valid=true, isActive=${state === 'ON'}, displayId=${lit ? 0 : 1}, uniqueId='local:${id}', orientation=${rotation}, logicalFrame=Rect(0, 0 - ${size.width}, ${size.height})}`,
  );
  return lines(
    'DISPLAY MANAGER (dumpsys display)',
    `  mViewports=[${viewports.join(', ')}]`,
    '',
    `Display Devices: size=${panels.length}`,
    ...panels.flatMap(({ id, state }) => [
      `  DisplayDeviceInfo{"Built-in Screen": uniqueId="local:${id}", ${size.width} x ${size.height}, modeId 1, touch INTERNAL, rotation 0, type INTERNAL, state ${state}, committedState ${state}}`,
      `    mUniqueId=local:${id}`,
      `    mPhysicalDisplayId=${id}`,
      `    mState=${state}`,
    ]),
  );
};

const packageDump: Program = ({ android, args: [id = ''] }) => {
  const found = android.packages.get(id);
  if (!found) return lines(`Unable to find package: ${id}`);
  return lines(
    'Packages:',
    `  Package [${id}] (5e1c3a7):`,
    `    appId=${found.uid}`,
    `    versionCode=${found.versionCode} minSdk=23 targetSdk=34`,
    `    versionName=${found.versionName}`,
    '      runtime permissions:',
    ...[...found.permissions].map(([name, granted]) => `        ${name}: granted=${granted}`),
  );
};

const dropbox: Program = ({ android, args }) => {
  const tag = args.find((arg) => !arg.startsWith('-'));
  const { reports } = android.log;
  const entries = reports
    .filter((report) => !tag || report.tag === tag)
    .map(({ time, tag: kind, text }) => {
      const head = `${time.toISOString().slice(0, 19).replace('T', ' ')} ${kind} (text, ${Buffer.byteLength(text)} bytes)`;
      return args.includes('--print') ? `${'='.repeat(40)}\n${head}\n${text}\n` : head;
    });
  return lines(
    `Drop box contents: ${reports.length} entries`,
    'Max entries: 1000',
    tag && `Searching for: ${tag}`,
    '',
    ...(entries.length > 0 ? entries : ['(No entries found.)']),
  );
};

const notification: Program = ({ android }) =>
  lines(
    'Current Notification Manager state:',
    ...(android.faults.has('toast')
      ? [
          '  Toast Queue:',
          '    TextToastRecord{5f2c1d0 4821:com.example.bank/u0a123 isSystemToast=false text=Paid duration=0}',
        ]
      : []),
    '  Notification List:',
    ...android.windowManager.notifications.map(
      ({ app }, id) => `    NotificationRecord(0x0${id}: pkg=${app.facts.id} user=UserHandle{0} id=${id} tag=null)`,
    ),
    logsOf(android),
  );

export const dumpsys = withVerbs(
  {
    window: dumpWindows,
    activity,
    display,
    dropbox,
    notification,
    package: packageDump,
    SurfaceFlinger: ({ android }) =>
      lines(
        ...panelsOf(android).map(
          ({ id }, port) => `Display ${id} (HWC display ${port}): port=${port} pnpId=GGL displayName="Panel"`,
        ),
      ),
  },
  (service) => new Exit(0, `Can't find service: ${service}`),
);
