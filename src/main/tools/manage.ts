import { z } from 'zod';
import { type DeviceSettings, NETWORKS, ORIENTATIONS } from '../../shared/device';
import type { Step } from '../gate/step';
import type { Action, ActionOf } from '../policy/action';
import { appBehindPrompt } from '../policy/fingerprint';
import type { ToolContext } from '../session/tool-context';
import { sha256Of } from '../system/sha256';
import { findApp } from './app-names';
import { readLocalApp, readLocalFile } from './local-files';
import { badArguments, defineTool } from './tool';

const setDevice = defineTool({
  name: 'set_device',
  inRules: 'Change device settings',
  description:
    'Set the orientation, location or network until the session ends, or answer a fingerprint prompt on an emulator or simulator.',
  effect: 'manage',
  input: {
    orientation: z.enum(ORIENTATIONS).optional(),
    latitude: z.number().min(-90).max(90).optional(),
    longitude: z.number().min(-180).max(180).optional(),
    network: z.enum(NETWORKS).optional(),
    fingerprint: z.enum(['match', 'no_match']).optional(),
  },
  async handle({ orientation, latitude, longitude, network, fingerprint }, context) {
    if (fingerprint) {
      if ((orientation ?? latitude ?? longitude ?? network) !== undefined) throw badArguments('give fingerprint alone');
      context.require('fingerprint');
      const matches = fingerprint === 'match';
      return context.perform({
        needs: 'current',
        resolve: ({ observation }) => ({ kind: 'fingerprint', matches, app: appBehindPrompt(observation.screen) }),
      });
    }
    context.require('settings');
    if ((latitude === undefined) !== (longitude === undefined))
      throw badArguments('give latitude and longitude together');
    const location = latitude !== undefined && longitude !== undefined ? { latitude, longitude } : undefined;
    const settings: DeviceSettings = { orientation, location, network };
    if (!orientation && !location && !network) throw badArguments('give at least one setting');
    return context.perform({
      needs: 'picture',
      resolve() {
        context.device.check?.({ kind: 'settings', settings });
        return { kind: 'set-device', settings };
      },
    });
  },
});

const manageApp = defineTool({
  name: 'manage_app',
  inRules: 'Install or manage apps',
  description:
    'Install (path: a package, .apks or folder of splits), uninstall, clear the data of an app, grant or revoke a permission, or add_file (path) to the gallery or Downloads. The profile lists the folders and permissions allowed.',
  effect: 'manage',
  input: {
    action: z.enum(['install', 'uninstall', 'clear_data', 'grant', 'revoke', 'add_file']),
    app: z.string().min(1).max(255).optional(),
    path: z.string().min(1).max(4096).optional().describe('Absolute path on this computer'),
    permission: z
      .string()
      .regex(/^\w[\w.-]{0,254}$/, 'must be a name such as android.permission.CAMERA')
      .optional(),
  },
  async handle({ action, app: wanted, path, permission = '' }, context) {
    context.require(action === 'add_file' ? 'files' : 'packages');
    if (action === 'install' || action === 'add_file') {
      if (!path) throw badArguments(`${action} needs path`);
      return context.perform((action === 'install' ? install : addFile)(context, path));
    }
    if (!wanted) throw badArguments(`${action} needs app`);
    if ((action === 'grant' || action === 'revoke') !== (permission !== ''))
      throw badArguments(`${action} ${permission ? 'takes no' : 'needs'} permission`);
    return context.perform({
      needs: 'picture',
      async resolve({ profile }) {
        context.device.check?.({ kind: 'manage', action, permission });
        const app = findApp(await context.apps(), wanted, profile).id;
        return { kind: 'manage-app', action, app, permission: permission || undefined };
      },
    });
  },
});

/** The file is read once, so the bytes on the card are the bytes that go to the phone. */
function install(context: ToolContext, path: string): Step {
  let action: Extract<Action, { action: 'install' }> | undefined;
  return {
    needs: 'picture',
    async resolve({ profile }) {
      if (action) return action;
      const given = await readLocalApp(path, profile);
      const { facts, files } = await context.require('packages').inspect(given, context.signal);
      action = { kind: 'manage-app', action: 'install', app: facts.app, files, facts };
      return action;
    },
    reply: () => ({ quoted: action && `${action.app} ${action.facts.version}, SHA-256 ${action.facts.sha256}` }),
  };
}

/** As for an install, the file is read once. */
function addFile(context: ToolContext, path: string): Step {
  let action: ActionOf<'add-file'> | undefined;
  return {
    needs: 'picture',
    async resolve({ profile }) {
      if (action) return action;
      const file = await readLocalFile(path, profile);
      const place = context.require('files').placeFor(file.name);
      action = { kind: 'add-file', file, place, sha256: await sha256Of(file.bytes) };
      return action;
    },
  };
}

export const MANAGE_TOOLS = [setDevice, manageApp];
