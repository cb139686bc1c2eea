import { writeFile } from 'node:fs/promises';
import { shell } from 'electron';
import type { App } from '../../../shared/device';
import { messageOf, PlainError } from '../../../shared/errors';
import type { ImportedProfile, Profile } from '../../../shared/profile';
import type { policyRequests } from '../../../shared/requests/policies';
import type { Handlers } from '../../../shared/requests/request';
import { isSensitive } from '../../policy/apps';
import { importProfile } from '../../policy/profiles/import';
import { readDocumentText } from '../../system/json-document';
import type { Desk } from '../desk';
import { askWhatToOpen, askWhereToSave } from './file-dialogs';
import { ProfileFiles } from './profile-files';

function appsOf({ host: { supervisor, devices } }: Desk, deviceId: string): Promise<App[]> {
  const session = supervisor.overview().sessions.find(({ device }) => device.id === deviceId);
  return session ? supervisor.session(session.id).apps() : devices.apps(deviceId);
}

async function chooseAndImport(desk: Desk, device: string | undefined): Promise<ImportedProfile | undefined> {
  const file = await askWhatToOpen(desk.window, {
    title: 'Import a profile, a mirroir permissions.json or an android-agent-mcp config',
    filters: [{ name: 'JSON', extensions: ['json', 'jsonc'] }],
    properties: ['openFile', 'showHiddenFiles'],
  });
  if (!file) return undefined;
  const text = readDocumentText(file, 'profile');
  const imported = importProfile(text, file);
  if (imported.from !== 'mirroir' || !device) return imported;
  // Only mirroir knows apps by name. Without the phone's list the result is stricter, and its notes say how.
  return importProfile(text, file, await appsOf(desk, device).catch(() => []));
}

async function chooseAndExport({ window }: Desk, profile: Profile): Promise<string | undefined> {
  const stem = profile.name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join('-') ?? 'profile';
  const filePath = await askWhereToSave(window, 'Profile', `${stem.toLowerCase()}.json`);
  if (!filePath) return undefined;
  await writeFile(filePath, `${JSON.stringify(profile, undefined, 2)}\n`).catch((error) => {
    throw new PlainError(`The profile could not be exported: ${messageOf(error)}`);
  });
  return filePath;
}

export function policyHandlers(desk: Desk): Handlers<typeof policyRequests> {
  const { home, host, reader, window } = desk;
  const files = new ProfileFiles(home, host.profiles);
  return {
    openProfile: ({ id }) => files.open(id),
    saveProfile: ({ profile, over }) => files.save(profile, over),
    deleteProfile: ({ id }) => host.profiles.remove(id),
    revealProfile: ({ id }) => shell.showItemInFolder(files.pathOf(id)),
    importProfile: ({ device }) => chooseAndImport(desk, device),
    exportProfile: (profile) => chooseAndExport(desk, profile),
    chooseInstallFolder: () =>
      askWhatToOpen(window, {
        title: 'Choose a folder that apps may be installed from',
        properties: ['openDirectory'],
      }),
    phoneApps: async ({ device }) =>
      (await appsOf(desk, device)).map(({ id, name }) => ({ id, name, sensitive: isSensitive(id) })),
    pastSessions: async () => (await reader.sessions()).filter(({ actions, erased }) => actions > 0 && !erased),
    whatIf: async ({ profile, session }) => {
      const { forecast } = await import('./forecast');
      return forecast(profile, await reader.cases(session));
    },
  };
}
