import { writeFile } from 'node:fs/promises';
import { shell } from 'electron';
import type { App } from '../../../shared/device';
import { messageOf, PlainError } from '../../../shared/errors';
import type { ImportedProfile, Profile } from '../../../shared/profile';
import type { policyRequests } from '../../../shared/requests/policies';
import type { Handlers } from '../../../shared/requests/request';
import { importProfile } from '../../policy/profiles/import';
import { ruleWarnings } from '../../policy/profiles/rule-warnings';
import { isSensitive } from '../../policy/sensitive-apps';
import { readDocumentText } from '../../system/json-document';
import type { Services } from '../services';
import { askWhatToOpen, askWhereToSave } from './file-dialogs';
import { matchApps } from './match-apps';
import { ProfileFiles } from './profile-files';
import { compareVerdicts } from './what-if';

function appsOf({ host: { supervisor, devices } }: Services, deviceId: string): Promise<App[]> {
  const session = supervisor.overview().sessions.find(({ device }) => device.id === deviceId);
  return session ? supervisor.session(session.id).apps() : devices.apps(deviceId);
}

async function chooseAndImport(services: Services, device: string | undefined): Promise<ImportedProfile | undefined> {
  const file = await askWhatToOpen(services.window, {
    title: 'Import a profile, a mirroir permissions.json or an android-agent-mcp config',
    filters: [{ name: 'JSON', extensions: ['json', 'jsonc'] }],
    properties: ['openFile', 'showHiddenFiles'],
  });
  if (!file) return undefined;
  const text = readDocumentText(file, 'profile');
  const imported = importProfile(text, file);
  if (imported.from !== 'mirroir' || !device) return imported;
  // Only mirroir knows apps by name. Without the phone's list the result is stricter, and its notes say how.
  return importProfile(text, file, await appsOf(services, device).catch(() => []));
}

async function chooseAndExport({ window }: Services, profile: Profile): Promise<string | undefined> {
  const stem = profile.name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join('-') ?? 'profile';
  const filePath = await askWhereToSave(window, 'Profile', `${stem.toLowerCase()}.json`);
  if (!filePath) return undefined;
  await writeFile(filePath, `${JSON.stringify(profile, undefined, 2)}\n`).catch((error) => {
    throw new PlainError(`The profile could not be exported: ${messageOf(error)}`);
  });
  return filePath;
}

export function policyHandlers(services: Services): Handlers<typeof policyRequests> {
  const { home, host, reader, window } = services;
  const files = new ProfileFiles(home, host.profiles);
  return {
    openProfile: ({ id }) => files.open(id),
    saveProfile: ({ profile, over }) => files.save(profile, over),
    deleteProfile: ({ id }) => host.profiles.remove(id),
    revealProfile: ({ id }) => shell.showItemInFolder(files.pathOf(id)),
    importProfile: ({ device }) => chooseAndImport(services, device),
    exportProfile: (profile) => chooseAndExport(services, profile),
    chooseInstallFolder: () =>
      askWhatToOpen(window, {
        title: 'Choose a folder that apps may be installed from',
        properties: ['openDirectory'],
      }),
    phoneApps: async ({ device }) =>
      (await appsOf(services, device)).map(({ id, name }) => ({ id, name, sensitive: isSensitive(id) })),
    matchApps: ({ entries, apps }) => matchApps(entries, apps),
    ruleWarnings,
    pastSessions: async () => (await reader.sessions()).filter(({ actions, erased }) => actions > 0 && !erased),
    whatIf: async ({ profile, session }) => compareVerdicts(profile, await reader.cases(session)),
  };
}
