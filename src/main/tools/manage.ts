import { z } from 'zod';
import { type DeviceSettings, NETWORKS, ORIENTATIONS, type PackageFacts } from '../../shared/device';
import type { Packages } from '../devices/device';
import type { Hand, Move } from '../gate/step';
import type { ToolContext } from '../session/tool-context';
import { findApp } from './app-names';
import { readInstallFile } from './install-file';
import { badArguments, defineTool } from './tool';
import { cannot, requireCapability } from './wording';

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
    requireCapability(context, 'settings');
    if ((latitude === undefined) !== (longitude === undefined))
      throw badArguments('give latitude and longitude together');
    const location = latitude !== undefined && longitude !== undefined ? { latitude, longitude } : undefined;
    const settings: DeviceSettings = { orientation, location, network };
    const changes = [
      orientation && `the orientation to ${orientation}`,
      location && `the location to ${latitude}, ${longitude}`,
      network && `the network to ${network.replace('_', ' ')}`,
    ].filter((change) => change !== undefined);
    if (changes.length === 0) throw badArguments('give at least one setting');
    return context.perform({
      needs: 'picture',
      plan({ device }) {
        device.check?.({ kind: 'settings', settings });
        return {
          deed: { kind: 'set-device', settings },
          summary: `Set ${new Intl.ListFormat('en').format(changes)}`,
          offScreen: !orientation,
          run: (hand) =>
            hand.change(
              (phone, signal) => phone.settings?.change(settings, signal) ?? Promise.reject(cannot('settings')),
            ),
        };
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
    requireCapability(context, 'packages');
    if (action === 'install') {
      if (!path) throw badArguments('install needs path');
      return context.perform(install(context, path));
    }
    if (!wanted) throw badArguments(`${action} needs app`);
    if ((action === 'grant' || action === 'revoke') !== (permission !== ''))
      throw badArguments(`${action} ${permission ? 'takes no' : 'needs'} permission`);
    return context.perform({
      needs: 'picture',
      async plan({ device, profile, signal }) {
        device.check?.({ kind: 'manage', action, permission });
        const { id, name } = findApp(await device.apps(signal), wanted, profile);
        const summaries = {
          uninstall: `Uninstall ${name}`,
          clear_data: `Erase all the data of ${name}`,
          grant: `Give ${name} the permission ${permission}`,
          revoke: `Take the permission ${permission} from ${name}`,
        };
        return {
          deed: { kind: 'manage-app', action, app: id, permission: permission || undefined },
          summary: summaries[action],
          details: [{ label: 'App', value: id }],
          run: (hand) =>
            withPackages(hand, (packages, stop) => {
              if (action === 'uninstall') return packages.uninstall(id, stop);
              return action === 'clear_data'
                ? packages.clearData(id, stop)
                : packages.setPermission(id, permission, action === 'grant', stop);
            }),
        };
      },
    });
  },
});

function withPackages(hand: Hand, act: (packages: Packages, signal: AbortSignal) => Promise<void>): Promise<void> {
  return hand.change((device, signal) =>
    device.packages ? act(device.packages, signal) : Promise.reject(cannot('packages')),
  );
}

function install(context: ToolContext, path: string): Move {
  let read: { file: Buffer; facts: PackageFacts } | undefined;
  return {
    needs: 'picture',
    async plan({ profile }) {
      if (!read) {
        const file = await readInstallFile(path, profile);
        read = { file, facts: await (context.inspectPackage?.(file) ?? Promise.reject(cannot('packages'))) };
      }
      const { file, facts } = read;
      return {
        deed: { kind: 'manage-app', action: 'install', app: facts.app },
        summary: `Install ${facts.app}`,
        details: [
          { label: 'Package', value: facts.app },
          { label: 'Version', value: facts.version },
          { label: 'Permissions', value: facts.permissions.join('\n') || 'None' },
          { label: 'SHA-256', value: facts.sha256 },
        ],
        warnings: context.installWarning ? [context.installWarning] : [],
        offScreen: true,
        async run(hand) {
          await withPackages(hand, (packages, signal) => packages.install(file, signal));
          return { quoted: `${facts.app} ${facts.version}, SHA-256 ${facts.sha256}` };
        },
      };
    },
  };
}

export const MANAGE_TOOLS = [setDevice, manageApp];
