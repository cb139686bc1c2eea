import type { Check } from '../../shared/doctor';
import { ProfileStore } from '../policy/profiles/profile-store';

export function checkProfiles(home: string): Check[] {
  const profiles = new ProfileStore(home).list();
  const broken = profiles.flatMap(({ id, name, problem }): Check[] => {
    const finding = 'This profile cannot be read, so no session can use it.';
    return problem
      ? [{ id: `profile:${id}`, title: name, status: 'warning', finding, fix: problem, help: 'policies' }]
      : [];
  });
  const finding = `All ${profiles.length} can be read.`;
  return broken.length > 0 ? broken : [{ id: 'profiles', title: 'Profiles', status: 'ok', finding }];
}
