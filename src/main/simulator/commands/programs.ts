import { appProcess } from '../scrcpy/server';
import { Exit, withVerbs } from '../shell/call';
import type { Programs } from '../shell/shell';
import { am, monkey } from './am';
import { uiautomator } from './automation';
import { screencap } from './capture';
import { dumpsys } from './dumpsys';
import { input } from './input';
import { logcat } from './logcat';
import { pm } from './pm';
import { screenrecord } from './screenrecord';
import { appops, getprop, locale, location, settings, svc, wm } from './settings';
import { UNIX_TOOLS } from './unix';

const cmd = withVerbs(
  { activity: am, appops, input, locale, location, package: pm, settings, window: wm },
  (service) => new Exit(20, `cmd: Can't find service: ${service}`),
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
    settings,
    svc,
    uiautomator,
    wm,
  }),
);
