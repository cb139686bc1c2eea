import { z } from 'zod';
import { type DeviceSettings, NETWORKS, ORIENTATIONS } from '../../shared/device';
import type { Step } from '../gate/step';
import type { Action } from '../policy/action';
import type { ToolContext } from '../session/tool-context';
import { findApp } from './app-names';
import { readInstallFile } from './install-file';
import { badArguments, defineTool } from './tool';

const setDevice = defineTool({
  name: 'set_device',
  inRules: 'Change device settings',
  description: 'Set the orientation, location or network. Each is put back when the session ends.',
  effect: 'manage',
  input: {
    orientation: z.enum(ORIENTATIONS).optional(),
    latitude: z.number().min(-90).max(90).optional(),
    longitude: z.number().min(-180).max(180).optional(),
    network: z.enum(NETWORKS).optional(),
  },
  async handle({ orientation, latitude, longitude, network }, context) {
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
    'Install (from path), uninstall, clear the data of an app, or grant or revoke a permission. The profile lists the folders and permissions allowed.',
  effect: 'manage',
  input: {
    action: z.enum(['install', 'uninstall', 'clear_data', 'grant', 'revoke']),
    app: z.string().min(1).max(255).optional(),
    path: z.string().min(1).max(4096).optional().describe('Absolute path on this computer'),
    permission: z
      .string()
      .regex(/^\w[\w.-]{0,254}$/, 'must be a name such as android.permission.CAMERA')
      .optional(),
  },
  async handle({ action, app: wanted, path, permission = '' }, context) {
    context.require('packages');
    if (action === 'install') {
      if (!path) throw badArguments('install needs path');
      return context.perform(install(context, path));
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
      const file = await readInstallFile(path, profile);
      const facts = await context.require('packages').inspect(file);
      action = { kind: 'manage-app', action: 'install', app: facts.app, file, facts };
      return action;
    },
    reply: () => ({ quoted: action && `${action.app} ${action.facts.version}, SHA-256 ${action.facts.sha256}` }),
  };
}

export const MANAGE_TOOLS = [setDevice, manageApp];
