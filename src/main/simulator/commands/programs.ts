import { appProcess } from '../scrcpy/server';
import { Exit, since, withVerbs } from '../shell/call';
import type { Programs } from '../shell/shell';
import { am, monkey } from './am';
import { uiautomator } from './automation';
import { screencap } from './capture';
import { dumpsys } from './dumpsys';
import { input } from './input';
import { logcat } from './logcat';
import { pm } from './pm';
import { screenrecord } from './screenrecord';
import { appops, connectivity, getprop, locale, location, setprop, settings, svc, uimode, wm } from './settings';
import { UNIX_TOOLS } from './unix';

const noService = (service: string): Exit => new Exit(20, `cmd: Can't find service: ${service}`);
const NO_COMMANDS = new Exit(255, 'No shell command implementation.');

const cmd = withVerbs(
  {
    connectivity,
    locale: since(33, locale, noService('locale')),
    location: since(31, location, NO_COMMANDS),
    package: pm,
    uimode,
  },
  noService,
);

/** All that is in the phone's `/system/bin`. */
export const PROGRAMS: Programs = new Map(
  Object.entries({
    ...UNIX_TOOLS,
    am,
    app_process: appProcess,
    appops,
    cmd,
    dumpsys,
    getprop,
    input,
    logcat,
    monkey,
    pm,
    screencap,
    screenrecord,
    setprop,
    settings,
    svc,
    uiautomator,
    wm,
  }),
);
