import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { findProgram } from '../../../system/find-program';

/** A desktop app is often started without the PATH of the person's terminal. */
function folders(env: NodeJS.ProcessEnv): string[] {
  const home = env.HOME ?? homedir();
  const tools = (sdk: string | undefined): string[] => (sdk ? [join(sdk, 'platform-tools')] : []);
  return [
    ...[env.ANDROID_HOME, env.ANDROID_SDK_ROOT].flatMap(tools),
    ...(env.PATH ?? '').split(delimiter),
    ...[join(home, 'Library/Android/sdk'), join(home, 'Android/Sdk')].flatMap(tools),
    ...tools(env.LOCALAPPDATA && join(env.LOCALAPPDATA, 'Android/Sdk')),
    '/opt/homebrew/bin',
    '/usr/local/bin',
    ...['/usr/lib/android-sdk', '/opt/android-sdk'].flatMap(tools),
  ];
}

export function findAdb(env: NodeJS.ProcessEnv = process.env): string | undefined {
  return findProgram('adb', folders(env));
}
