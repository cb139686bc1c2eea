import { type Call, Exit, javaFailure, lines, type Program, readOptions, withVerbs } from '../shell/call';
import { INSTALL_PERMISSIONS } from '../system/packages';
import { forceStop } from './am';
import { INSTALL_VERBS, refuse } from './install';
import { entriesOf, type Intent, readIntent, resolveIntent } from './intents';

const MATCH = 'priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=true';

const operandsOf = ({ args }: Call): string[] => readOptions(args, '', '--user').operands;

const packages: Program = ({ android, args }) => {
  const { given, operands } = readOptions(args, '-3 -U', '--user');
  if (android.faults.has('secure-folder') && !given.has('--user')) {
    throw javaFailure('list', 'SecurityException: Shell does not have permission to access user 150');
  }
  const listed = [...android.packages.values()].filter(
    ({ id, system }) => id.includes(operands[0] ?? '') && !(system && given.has('-3')),
  );
  return lines(...listed.map(({ id, uid }) => `package:${id}${given.has('-U') ? ` uid:${uid}` : ''}`));
};

function handlersOf({ android }: Call, what: string | undefined, component: string): string[] {
  const handlers = [...android.packages.values()].filter(({ handles }) => handles.includes(what ?? ''));
  return handlers.map(({ id }) => `${id}/${component}`);
}

function listFound(found: string[], { given }: Intent, kind: 'Activity' | 'Service', plural: string): string {
  if (found.length === 0) return lines(`No ${plural} found`);
  if (given.has('--components')) return lines(...found);
  const describe = (entry: string): string => {
    const [app, name] = entry.split('/');
    return given.has('--brief') ? entry : `${kind}Info:\n      name=${name}\n      packageName=${app}`;
  };
  return lines(
    `${found.length} ${plural} found:`,
    ...found.map((entry, at) => `  ${kind} #${at}:\n    ${MATCH}\n    ${describe(entry)}`),
  );
}

const queryActivities: Program = (call) => {
  const intent = readIntent(call.args, '--brief --components');
  const byScheme = handlersOf(call, intent.data?.split(':')[0], '.LinkActivity');
  return listFound(
    [...resolveIntent(call.android, intent).flatMap((app) => entriesOf(call.android, app)), ...byScheme],
    intent,
    'Activity',
    'activities',
  );
};

const queryServices: Program = (call) => {
  if (call.android.faults.has('no-service-queries')) throw new Exit(255, 'Unknown command: query-services');
  const intent = readIntent(call.args, '--brief --components');
  return listFound(handlersOf(call, intent.action, '.MainService'), intent, 'Service', 'services');
};

const resolveActivity: Program = ({ android, args }) => {
  const intent = readIntent(args, '--brief --components');
  const [entry, other] = resolveIntent(android, intent).flatMap((app) => entriesOf(android, app));
  if (!entry) return lines('No activity found');
  return lines(
    !intent.given.has('--components') && MATCH,
    other ? 'android/com.android.internal.app.ResolverActivity' : entry,
  );
};

const uninstall: Program = (call) => {
  const { android } = call;
  const [id = ''] = operandsOf(call);
  const found = android.packages.get(id);
  const forOneUser = call.args.includes('--user');
  if (!found && forOneUser) refuse(call, 'not installed for 0');
  // For one user, even a part of the system goes.
  if (!found || (found.system && !forOneUser)) refuse(call, 'DELETE_FAILED_INTERNAL_ERROR');
  forceStop(android, id);
  android.windowManager.app(id)?.clearData();
  android.packages.delete(id);
  android.display.invalidate();
  return lines('Success');
};

const clear: Program = (call) => {
  const [id = ''] = operandsOf(call);
  const permissions = call.android.packages.get(id)?.permissions;
  if (!permissions) throw new Exit(1, 'Failed');
  for (const name of permissions.keys()) permissions.set(name, false);
  call.android.windowManager.app(id)?.clearData();
  forceStop(call.android, id);
  return lines('Success');
};

function setPermission(verb: 'grant' | 'revoke'): Program {
  return (call) => {
    const [id = '', name = ''] = operandsOf(call);
    const permissions = call.android.packages.get(id)?.permissions;
    if (!permissions) throw javaFailure(verb, `IllegalArgumentException: Unknown package: ${id}`);
    if (!name.startsWith('android.permission.'))
      throw javaFailure(verb, `IllegalArgumentException: Unknown permission: ${name}`);
    if (INSTALL_PERMISSIONS.includes(name)) {
      throw javaFailure(
        verb,
        `SecurityException: Permission ${name} requested by ${id} is not a changeable permission type`,
      );
    }
    if (!permissions.has(name))
      throw javaFailure(verb, `SecurityException: Package ${id} has not requested permission ${name}`);
    const { faults, windowManager } = call.android;
    if (faults.has('fixed-permissions')) return '';
    const app = windowManager.app(id);
    // Android ends an app that loses a permission.
    if (app && verb === 'revoke' && permissions.get(name)) windowManager.stop(app);
    permissions.set(name, verb === 'grant');
    return '';
  };
}

const path: Program = (call) => {
  const [id = ''] = operandsOf(call);
  if (!call.android.packages.has(id)) throw new Exit(1);
  return lines(`package:/data/app/${id}/base.apk`);
};

export const pm = withVerbs({
  list: withVerbs({
    packages,
    features: () => lines('feature:android.hardware.touchscreen', 'feature:android.hardware.wifi'),
  }),
  'query-activities': queryActivities,
  'query-services': queryServices,
  'resolve-activity': resolveActivity,
  ...INSTALL_VERBS,
  uninstall,
  clear,
  grant: setPermission('grant'),
  revoke: setPermission('revoke'),
  path,
});
