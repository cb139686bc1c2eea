import type { ListedApp, PhoneAccess } from '../../shared/app-access';
import type { App } from '../../shared/device';
import { isBlocked, warningAbout } from '../policy/apps';
import type { AppChoices } from './app-choices';
import type { Session } from './session';

/** `known` adds the apps that have no icon, and stands in if the phone is away. */
async function appsIn(session: Session, known: App[]): Promise<ListedApp[]> {
  const apps = new Map([...known, ...(await session.apps().catch(() => []))].map(({ id, name }) => [id, name]));
  const { profile } = session;
  const { access } = profile;
  const ifAllowed = { ...profile, access: access && { ...access, choiceOn: () => 'allowed' as const } };
  return [...apps].map(([id, name]) => ({
    id,
    name,
    choice: access?.choiceOn(id),
    blockedByProfile: isBlocked(ifAllowed, id),
    warning: warningAbout(profile, id),
  }));
}

/** The person's list of apps: for the phones that have a session, and then the others on which they made a choice. */
export async function listAppAccess(sessions: Session[], choices: AppChoices): Promise<PhoneAccess[]> {
  const stored = choices.list();
  const running = await Promise.all(
    // Emulators share a serial number, and so one list.
    [...Map.groupBy(sessions, ({ hardwareId }) => hardwareId)].map(async ([hardwareId, sharing]) => {
      const known = stored.find((phone) => phone.hardwareId === hardwareId)?.apps ?? [];
      const lists = await Promise.all(sharing.map((session) => appsIn(session, known)));
      const apps = [...new Map(lists.flat().map((app) => [app.id, app])).values()];
      const model = [...new Set(sharing.map(({ entry }) => entry.model))].join(', ');
      return { hardwareId, model, inSession: true, apps };
    }),
  );
  const others = stored.filter(({ hardwareId }) => !running.some((phone) => phone.hardwareId === hardwareId));
  return [...running, ...others.map((phone) => ({ ...phone, inSession: false }))];
}
