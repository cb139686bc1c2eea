import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { findProgram } from '../../../system/find-program';

export interface IosTools {
  /** The path of `xcrun`. */
  simctl?: string;
  /** The path of go-ios's `ios`. */
  goIos?: string;
}

const APPLE_XCRUN = '/usr/bin/xcrun';
const SIMULATOR_FRAMEWORK = '/Library/Developer/PrivateFrameworks/CoreSimulator.framework';

/** The programs that this computer has. None is run to find out. */
export function iosTools(env: NodeJS.ProcessEnv = process.env): IosTools {
  // A desktop app is often started without the PATH of the person's terminal.
  const usual = ['/opt/homebrew/bin', '/usr/local/bin', join(env.HOME ?? homedir(), 'go/bin')];
  const folders = [...(env.PATH ?? '').split(delimiter), ...usual];
  const xcrun = findProgram('xcrun', folders);
  // Every Mac has xcrun. Without Xcode, running it opens a dialog that offers to install the tools.
  const isStub = xcrun === APPLE_XCRUN && !existsSync(SIMULATOR_FRAMEWORK);
  return { simctl: isStub ? undefined : xcrun, goIos: findProgram('ios', folders) };
}
