import { readApk } from '../../devices/android/apps/apk';
import { type Call, Exit, javaFailure, lines, type Program, readOptions } from '../shell/call';
import { absolute } from '../shell/files';
import { INSTALL_PERMISSIONS } from '../system/packages';
import { forceStop } from './am';

export function refuse({ out }: Call, reason: string): never {
  out(lines(`Failure [${reason}]`));
  throw new Exit(1);
}

function fileAt({ android }: Call, verb: string, path = ''): Buffer {
  const file = android.files.get(absolute(path));
  if (!file) throw javaFailure(verb, `IllegalArgumentException: Error: Can't open file: ${path}`);
  return file;
}

async function installAll(call: Call, files: Buffer[]): Promise<string> {
  const { android } = call;
  if (android.faults.has('no-install')) refuse(call, 'INSTALL_FAILED_USER_RESTRICTED: Install canceled by user');
  const apks = await Promise.all(files.map(async (apk) => ({ apk, ...(await readApk(apk)) }))).catch(() =>
    refuse(call, 'INSTALL_PARSE_FAILED_NOT_APK: Failed to parse base.apk'),
  );
  const invalid = (why: string): never => refuse(call, `INSTALL_FAILED_INVALID_APK: ${why}`);
  const base = apks.find(({ split }) => !split) ?? invalid('Full install must include a base package');
  const { apk, app, version, versionCode, permissions } = base;
  for (const each of apks) {
    if (apks.some((other) => other !== each && other.split === each.split))
      invalid(`Split ${each.split ?? null} was defined multiple times`);
    if (each.app !== app) invalid(`package ${each.app} inconsistent with ${app}`);
    if (each.versionCode !== versionCode) invalid(`version code ${each.versionCode} inconsistent with ${versionCode}`);
  }
  const old = android.packages.get(app);
  if (old && versionCode < old.versionCode) {
    refuse(
      call,
      `INSTALL_FAILED_VERSION_DOWNGRADE: Downgrade detected: Update version code ${versionCode} is older than current ${old.versionCode}`,
    );
  }
  if (old && old.signer !== 'developer') {
    refuse(
      call,
      `INSTALL_FAILED_UPDATE_INCOMPATIBLE: Existing package ${app} signatures do not match newer version; ignoring!`,
    );
  }
  forceStop(android, app);
  const granted = permissions
    .filter((name) => !INSTALL_PERMISSIONS.includes(name))
    .map((name) => [name, old?.permissions.get(name) ?? false] as const);
  android.packages.add(app, {
    apk,
    splits: apks.flatMap(({ split }) => split ?? []),
    system: false,
    signer: 'developer',
    versionCode,
    versionName: version,
    permissions: new Map(granted),
  });
  android.display.invalidate();
  return lines('Success');
}

function sessionOf({ android }: Call, verb: string, id = ''): Map<string, Buffer> {
  const session = android.packages.sessions.get(id);
  if (!session) throw javaFailure(verb, `SecurityException: Caller has no access to session ${id}`);
  return session;
}

/** A commit ends its session, whatever comes of it. */
function endSession(call: Call, verb: string): Buffer[] {
  const [id = ''] = call.args;
  const files = [...sessionOf(call, verb, id).values()];
  call.android.packages.sessions.delete(id);
  return files;
}

export const INSTALL_VERBS: Record<string, Program> = {
  install(call) {
    const [path] = readOptions(call.args, '-r -t', '--user').operands;
    return installAll(call, [fileAt(call, 'install', path)]);
  },
  'install-create'({ android, args }) {
    readOptions(args, '-r -t', '--user -S');
    const id = String(1_000_000 + android.nextPid());
    android.packages.sessions.set(id, new Map());
    return lines(`Success: created install session [${id}]`);
  },
  'install-write'(call) {
    const [id, name = '', path] = readOptions(call.args, '', '-S').operands;
    const session = sessionOf(call, 'install-write', id);
    if (!/^[^/]+$/.test(name)) throw javaFailure('install-write', `IllegalArgumentException: Invalid name: ${name}`);
    const file = fileAt(call, 'install-write', path);
    session.set(name, file);
    return lines(`Success: streamed ${file.length} bytes`);
  },
  'install-commit': (call) => installAll(call, endSession(call, 'install-commit')),
  'install-abandon'(call) {
    endSession(call, 'install-abandon');
    return lines('Success');
  },
};
